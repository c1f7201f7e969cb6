"""Plan a week, and arrange it by hand: place, pin, move, skip, shift, and who eats."""

from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from foodsite.catalogue.suitability import conflicts, describe, shelf_of
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recipes.wording import listed
from foodsite.recommend.data import Kind
from planner.actions.edit import Edit, Refused
from planner.consent import barred_dishes, consent
from planner.models import Pin
from planner.plan import MealKey, Plan, PlannedDish, PlannedMeal
from planner.planning import blank_meal, load_recipes
from planner.solver.day import Freedom, Wish
from planner.solver.week import ANEW, THIS_MAIN, left_alone
from planner.weeks import Week, coming_weeks

_AROUND_THIS_MAIN = Wish(Freedom.SIDE, at_most=Freedom.SIDE)


def plan_week(edit: Edit, *, again: bool = False) -> str:
    """Fill what is unplanned; with `again`, also choose anew all that is not kept."""
    week = edit.week
    if week.last < week.today:
        raise Refused("That week is over.")
    plan, wishes, notes = _with_blanks(week)
    if again:
        unlocked = [key for key in week.coming() if not plan[key].kept]
        unlocked = [key for key in unlocked if not _is_already_cooked(plan[key], week)]
        week.just_seen = {dish.recipe_id for key in unlocked for dish in plan[key].dishes[:1]}
        plan |= {key: replace(plan[key], dishes=[]) for key in unlocked}
        wishes |= dict.fromkeys(unlocked, ANEW)
    edit.solve(plan, wishes)
    return " ".join(["Your week is planned.", *notes])


def _is_already_cooked(meal: PlannedMeal, week: Week) -> bool:
    return bool(meal.main and meal.main.leftover_of and meal.main.leftover_of.date < week.today)


def _with_blanks(week: Week) -> tuple[Plan, dict[MealKey, Wish], list[str]]:
    """The plan with a meal for every unplanned slot, weekly favourites in place."""
    plan, wishes, notes = dict(week.plan), {}, []
    rows = Pin.objects.filter(account_id=week.account.pk, recipe__retired=False)
    pins = {(pin.weekday, pin.slot): pin.recipe_id for pin in rows}
    if pins:
        week.recipes |= load_recipes(pins.values())
    for key in week.unplanned():
        plan[key], wishes[key] = blank_meal(week.routine, key), ANEW
        if (pk := pins.get((key.date.weekday(), key.slot))) is None:
            continue
        recipe = week.recipes[pk]
        if barring := conflicts(shelf_of([recipe]), week.account.bars(), key.slot)[0]:
            notes.append(
                f"We left out your favourite {recipe.title}. {describe(barring[0], recipe)}."
            )
        else:
            plan[key], wishes[key] = _holding(plan[key], pk, []), _AROUND_THIS_MAIN
    return plan, wishes, notes


def _holding(meal: PlannedMeal, recipe_id: int, accepted: list[str]) -> PlannedMeal:
    dish = PlannedDish(recipe_id, placed=True, why={"accepted": accepted})
    return replace(meal, dishes=[dish], kept=True, skipped=False)


def place(edit: Edit, key: MealKey, recipe: Recipe, week: Week | None = None) -> str:
    week = week or edit.week
    there = week.plan.get(key)
    if there and there.main and there.main.recipe_id == recipe.pk and there.kept:
        return f"{recipe.title} is {key}."
    if there and there.kept:
        raise Refused(f"You have kept {key}. Unlock it first.")
    week.recipes[recipe.pk] = recipe
    plan, wishes, _ = _with_blanks(week)
    barring = conflicts(shelf_of([recipe]), week.account.bars(), key.slot)[0]
    meal = plan.get(key) or PlannedMeal()
    if not any(eater.pk not in meal.absent for eater in week.account.household):
        meal = replace(meal, absent=[])
    plan[key] = _holding(meal, recipe.pk, consent(barring, week.account.bars()))
    edit.solve(plan, wishes | {key: _AROUND_THIS_MAIN}, week)
    warnings = [f"Take care: {describe(bar, recipe)}." for bar in barring]
    return " ".join([f"{recipe.title} is {key}, and the day is planned around it.", *warnings])


def pin(edit: Edit, key: MealKey) -> str:
    week, meal = edit.week, edit.week.plan[key]
    if meal.main is None:
        raise Refused("Nothing is planned there.")
    recipe = week.recipes[meal.main.recipe_id]
    if barring := week.conflicts([key])[key, recipe.pk]:
        raise Refused(f"We cannot plan this every week. {describe(barring[0], recipe)}.")
    Pin.objects.update_or_create(
        account_id=edit.account.pk,
        weekday=key.date.weekday(),
        slot=key.slot,
        defaults={"recipe": recipe},
    )
    edit.save(week.plan | {key: replace(meal, kept=True)})
    for later in coming_weeks(edit.account, besides=week, date__gt=week.last):
        same = MealKey(later.first + (key.date - week.first), key.slot)
        if same in later.plan and not (later.plan[same].kept or later.plan[same].skipped):
            place(edit, same, recipe, later)
    edit.undoable = False
    return f"{recipe.title} will be your {key.slot} every {key.date:%A}."


def skip(edit: Edit, key: MealKey, skipped: bool) -> str:
    meal = edit.week.plan[key]
    if meal.kept:
        raise Refused("You have kept this. Unlock it first.")
    absent = meal.absent if skipped else []
    edit.solve(edit.week.plan | {key: PlannedMeal(skipped=skipped, absent=absent)}, {key: ANEW})
    if skipped:
        return "Enjoy it. That meal keeps its usual share of the day’s targets."
    return f"{key} is planned again."


def seat(edit: Edit, key: MealKey, eating: set[int], *, every_week: bool) -> str:
    week, household = edit.week, edit.account.household
    absent = [eater.pk for eater in household if eater.pk not in eating]
    if len(absent) == len(household):
        raise Refused("If nobody eats at home, choose “Eating out”.")
    if every_week:
        week.routine.usually_absent[f"{key.date.weekday()}:{key.slot}"] = absent
        week.routine.save()
        edit.undoable = False
    meal = replace(week.plan[key], absent=absent)
    edit.solve(week.plan | {key: meal}, {key: left_alone(meal)})
    return f"{key} is for {listed([eater.name for eater in household if eater.pk in eating])}."


def destinations(week: Week, key: MealKey) -> list[MealKey]:
    """Where a meal may move to: the same kind of slot, not kept, not past."""
    slots = ("lunch", "dinner") if key.slot in ("lunch", "dinner") else (key.slot,)
    return [k for k in week.coming() if k != key and k.slot in slots and not week.plan[k].kept]


def move(edit: Edit, key: MealKey, to: MealKey) -> str:
    if to not in destinations(edit.week, key):
        raise Refused("It cannot move there.")
    plan = _moved(edit.week.plan, {key: to, to: key})
    edit.solve(plan, {k: THIS_MAIN if plan[k].dishes else ANEW for k in (key, to)})
    return f"{key} and {to} have changed places."


def shift(edit: Edit, key: MealKey) -> str:
    """This meal was not cooked: it and those after it come a day later. Kept ones stay put."""
    week = edit.week
    if key.date < week.today:
        _check_it_still_suits(week, key)
    starts = [key]
    if key.slot == "dinner" and week.routine.cook_less:  # lunches are its leftovers
        starts.append(MealKey(key.date + timedelta(days=1), "lunch"))
    moves: dict[MealKey, MealKey] = {}
    for start in starts:
        line = [
            k
            for k, meal in week.plan.items()
            if k.slot == start.slot
            and k.date >= start.date
            and meal.dishes
            and (k == key or not meal.kept)
        ]
        moves |= dict(pairwise(line))
    if key not in moves:
        raise Refused("No later meal this week is free to move. Choose “Eating out” instead.")
    plan = _moved(week.plan, moves)
    wishes = dict.fromkeys(moves.values(), THIS_MAIN)
    for vacated in moves.keys() - moves.values():
        plan[vacated] = PlannedMeal(skipped=vacated == key, absent=week.plan[vacated].absent)
        if vacated.date >= week.today:
            wishes[vacated] = ANEW
    edit.solve(plan, wishes)
    return f"It is now {moves[key]}, and the rest follow."


def _check_it_still_suits(week: Week, key: MealKey) -> None:
    """Past meals are left as they were when an allergy or an exclusion is added."""
    ids = [dish.recipe_id for dish in week.plan[key].dishes]
    excluded = Interaction.objects.filter(
        person_id=week.account.person_id, kind=Kind.EXCLUDED, recipe__in=ids
    )
    if barred_dishes(week, [key]) or excluded.exists():
        raise Refused("That meal no longer suits your household, so it cannot be planned again.")


def _moved(plan: Plan, moves: dict[MealKey, MealKey]) -> Plan:
    """Who eats belongs to the day and stays; leftovers follow their pot."""
    moved = plan | {new: replace(plan[old], absent=plan[new].absent) for old, new in moves.items()}

    def following(dish: PlannedDish) -> PlannedDish:
        return replace(
            dish, leftover_of=dish.leftover_of and moves.get(dish.leftover_of, dish.leftover_of)
        )

    return {
        key: replace(meal, dishes=[*map(following, meal.dishes)]) for key, meal in moved.items()
    }
