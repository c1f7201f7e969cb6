"""Why this? The health, routine and recent-choice reasons, from the numbers that chose a dish."""

from collections.abc import Iterator

from foodsite.accounts.health.profile import CIRCUMSTANCES, CONDITIONS
from foodsite.accounts.models import Eater
from foodsite.catalogue.tokens import attributes
from foodsite.foods.foodtable import load_table
from foodsite.recipes.wording import NUTRIENT_NAMES, amount, listed
from planner import learning
from planner.assessment import Measure, day_measures, intake
from planner.plan import PLURALS, MealKey, dishes_of, meals_on
from planner.solver.menu import PERISHABLE_DAYS
from planner.traits import is_perishable
from planner.weeks import Week

_REASONS_FOR = {name: label.lower() for name, label in (CONDITIONS | CIRCUMSTANCES).items()} | {
    "insulin": "insulin or a sulfonylurea",
    "low_carb": "a low-carb diet",
    "you": "your own figure",
}


def health_reasons(week: Week, key: MealKey) -> list[str]:
    household, reasons = week.account.household, []
    for eater in household:
        if eater.targets and week.plan[key].feeds(eater.pk):
            whose = f"{eater.name}: " if len(household) > 1 else ""
            reasons += [whose + reason for reason in _for_eater(week, key, eater)]
    return reasons


def _for_eater(week: Week, key: MealKey, eater: Eater) -> Iterator[str]:
    assert eater.targets
    measures = day_measures(meals_on(week.plan, key.date), eater.pk, eater.targets, week.recipes)
    energy = intake([week.plan[key]], eater.pk, "kcal", week.recipes).total
    share = energy / eater.targets.kcal
    yield f"It gives {amount('kcal', energy)}, {share:.0%} of the day’s energy."
    personal = [m for m in measures if m.who != "everyone" and m.slot in ("", key.slot)]
    for measure in personal or [m for m in measures if m.nutrient in ("sodium_mg", "fibre_g")]:
        yield _contribution(week, key, eater, measure)


def _contribution(week: Week, key: MealKey, eater: Eater, measure: Measure) -> str:
    given = intake([week.plan[key]], eater.pk, measure.nutrient, week.recipes)
    noun = NUTRIENT_NAMES[measure.nutrient][0].lower()
    lead = f"For {_REASONS_FOR[measure.who]}, it" if measure.who in _REASONS_FOR else "It"
    if given.unknown:
        return f"{lead} could not be checked: its {noun} is not known."
    about = "about " if given.estimated else ""
    has = f"{lead} has {about}{amount(measure.nutrient, given.total)} {noun}"
    if measure.slot:
        return f"{has}; a {'snack' if key.slot == 'snack' else 'meal'} should have {measure.goal}."
    bound = measure.high if measure.high is not None else measure.low
    if measure.high is None:
        word = "aim" if measure.aim else "minimum"
    else:
        word = "advised maximum" if measure.aim else "limit"
    part = f", {given.total / bound:.0%} of the day’s {word}" if bound else ""
    return f"{has}{part}."


def choice_reasons(week: Week, key: MealKey) -> list[str]:
    dish = week.plan[key].dishes[0]
    recipe, plural, reasons = week.recipes[dish.recipe_id], PLURALS[key.slot], []
    own = [weight for weight in week.weights if weight.slot == key.slot]
    shelf = week.taste.shelf
    (position,) = shelf.positions([recipe.pk])
    for weight in own:
        if weight.kind == "filter" and position >= 0:
            criteria = learning.criteria_of(weight)
            if criteria.matches(shelf)[position]:
                reasons.append(f"It matches your recent filter: {criteria}.")
    disliked = [weight for weight in own if weight.kind in ("exclude", "change")]
    has = attributes(recipe)
    units = week.account.units
    if lacks := learning.strongest_names([w for w in disliked if w.subject not in has], units):
        reasons.append(f"You turned down {plural} {listed(lacks, 'or')}, and this is not one.")
    if shares := learning.strongest_names([w for w in disliked if w.subject in has], units):
        reasons.append(
            f"You turned down {plural} {listed(shares, 'or')}. It fitted best all the same."
        )
    return reasons


def routine_reasons(week: Week, key: MealKey) -> list[str]:
    dish = week.plan[key].dishes[0]
    if dish.placed:
        return ["You put it here yourself."]
    if dish.leftover_of:
        return [f"It is left over from {dish.leftover_of}, so there is nothing to cook."]
    reasons = []
    if later := [str(k) for k, other in dishes_of(week.plan) if other.leftover_of == key]:
        reasons.append(f"It keeps well, so one pot also covers {listed(later)}.")
    if week.routine.use_up_perishables and (shared := _shared_perishables(week, key)):
        reasons.append(f"It shares {listed(shared[:3])} with nearby meals, so less goes to waste.")
    if dish.why.get("saves_water"):
        reasons.append("Its water footprint counted too, as you asked for lighter on water.")
    return reasons


def _shared_perishables(week: Week, key: MealKey) -> list[str]:
    nearby = {
        food
        for other, meal in week.plan.items()
        if meal.main and 0 < abs((other.date - key.date).days) <= PERISHABLE_DAYS
        for food in week.recipes[meal.main.recipe_id].food_grams
        if meal.main.recipe_id != week.plan[key].dishes[0].recipe_id
    }
    foods, own = load_table().foods, week.recipes[week.plan[key].dishes[0].recipe_id].food_grams
    shared = [foods[name] for name in own if name in nearby and name in foods]
    return [food.name_in(week.account.units) for food in shared if is_perishable(food)]
