"""Judges a plan. It shares no code with the planner or with the product's health rules.

A plan maps (date, slot) to a Meal, and `eaters` maps an id to an Eater.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from tests.planner.checker_limits import Eater, day_misses, week_misses
from tests.planner.checker_words import accuses

SLOTS = ("breakfast", "lunch", "snack", "dinner")
NAMED_AS = {
    "kcal": "energy", "protein_g": "protein", "fat_g": "fat", "sat_fat_g": "saturated fat",
    "carb_g": "carbohydrate", "free_sugar_g": "free sugar", "fibre_g": "fibre",
    "sodium_mg": "sodium", "calcium_mg": "calcium", "potassium_mg": "potassium",
    "phosphorus_mg": "phosphorus", "cholesterol_mg": "cholesterol", "red_meat_g": "red meat",
}  # fmt: skip


class Fault(NamedTuple):
    kind: str
    detail: str


@dataclass(eq=False)
class Recipe:
    """From `allergens` on, these are the stored row's facts, which the JSON does not give."""

    id: object
    title: str
    lines: list
    nutrients: dict
    allergens: list = field(default_factory=list)
    diets: list | None = None
    flags: list = field(default_factory=list)
    traces: list = field(default_factory=list)
    recognised: bool = True
    abridged: bool = False
    course: str = ""
    tags: list = field(default_factory=list)
    minutes: int | None = None


@dataclass
class Dish:
    recipe: Recipe
    portions: dict
    side: bool = False
    leftover_of: tuple | None = field(default=None, compare=False)
    placed: bool = False


@dataclass
class Meal:
    dishes: list = field(default_factory=list)
    kept: bool = False
    skipped: bool = False
    absent: list = field(default_factory=list)

    def feeds(self, eater_id):
        return not self.skipped and eater_id not in self.absent

    def plates(self, eater_id):
        return [(d.recipe, d.portions[eater_id]) for d in self.dishes if eater_id in d.portions]

    @property
    def recipes(self):
        return [dish.recipe for dish in self.dishes]


def dishes(plan):
    return [(key, dish) for key, meal in plan.items() for dish in meal.dishes]


def barred_flags(eater, slot):
    rules = (
        (eater.has("cardiovascular"), {"processed_meat"}),
        (eater.has_cancer, {"processed_meat", "alcoholic_drink", "raw_animal"}),
        (eater.has("dental") and slot == "snack", {"sweetened"}),
        (eater.has("pregnancy"), {"raw_animal", "liver", "alcohol"}),
        (eater.is_under_five, {"whole_nuts", "raw_animal"}),
    )
    return {"potassium_salt"}.union(*(flags for applies, flags in rules if applies))


def bar_faults(recipe, slot, eaters, allow_abridged=False):
    """Why this household must not be offered this recipe."""
    found = set()
    for eater in eaters.values():
        diets = [diet for diet in eater.diets if diet != "low_carb"]  # that one limits the day
        found |= {("allergen", name) for name in eater.allergens if name in recipe.allergens}
        found |= {("avoided food", name) for name in eater.avoided if name in recipe.traces}
        found |= {("barred food", flag) for flag in barred_flags(eater, slot) & set(recipe.flags)}
        if recipe.diets is not None and recipe.recognised:  # otherwise it claims no diet
            found |= {("diet", diet) for diet in diets if diet not in recipe.diets}
        if not recipe.recognised and (eater.allergens or eater.avoided or diets):
            found.add(("not checked", "a line"))
        if recipe.abridged and eater.allergens and not allow_abridged:
            found.add(("abridged", "its list"))
        found |= {
            ("ingredient word", f"{name}: {line}")
            for name in (*eater.allergens, *diets)
            for line in recipe.lines
            if accuses(name, line)
        }
    return [Fault(kind, f"{recipe.title} ({name})") for kind, name in sorted(found)]


def plate_faults(plan, eaters):
    """Those who eat, and only they, have half to double a serving. A child may have less."""
    for key, dish in dishes(plan):
        if set(dish.portions) != set(filter(plan[key].feeds, eaters)):
            yield Fault("wrong eaters", f"{key} {dish.recipe.title}: {dish.portions}")
        for eater_id, servings in dish.portions.items():
            least = 0.5 if eaters[eater_id].is_adult else 0.25
            if not least <= servings <= 2:
                yield Fault("portion", f"{key} {dish.recipe.title}: {servings}")
        if not dish.placed and not dish.side and dish.recipe.course == "sauce":
            yield Fault("not a meal", f"{key} {dish.recipe.title}")


def misses_on(plan, day, eater_id, eater):
    meals = {slot: plan[day, slot] for slot in SLOTS if (day, slot) in plan}
    eaten = {slot: meal.plates(eater_id) for slot, meal in meals.items() if meal.feeds(eater_id)}
    return day_misses(eater, eaten)


def misses_in_week(plan, eater_id, eater):
    return week_misses(eater, [plate for meal in plan.values() for plate in meal.plates(eater_id)])


def unnamed(misses, said):
    """`said` is what the product tells this eater about the day."""
    for miss in misses:
        name = NAMED_AS[miss.limit.nutrient] + (f" at {miss.slot}" if miss.slot else "")
        if not any(sentence.lower().startswith(name) for sentence in said):
            yield Fault("unnamed miss", f"{miss}; said {said}")


def leftover_faults(plan, since):
    for (day, slot), dish in dishes(plan):
        if dish.leftover_of is None or day < since:
            continue
        pot = plan[dish.leftover_of].dishes[:1] if dish.leftover_of in plan else []
        waited = (day - dish.leftover_of[0]).days
        is_later = (waited, SLOTS.index(slot)) > (0, SLOTS.index(dish.leftover_of[1]))
        where = f"{day} {slot} {dish.recipe.title}, from {dish.leftover_of}"
        if not (pot and pot[0].recipe is dish.recipe and not pot[0].leftover_of and is_later):
            yield Fault("leftover never cooked", where)
        elif waited > (1 if "rice" in dish.recipe.flags else 3):
            yield Fault("leftover too old", where)


def repeats(plan):
    """The titles of suggested mains that are cooked more than once."""
    mains = (d for _, d in dishes(plan) if not (d.side or d.placed or d.leftover_of))
    return [title for title, n in Counter(d.recipe.title for d in mains).items() if n > 1]


def moved_faults(before, after, keys, kind):
    """These meals must hold the same dishes, and the same portions if the same people eat."""
    for key in keys:
        old, new = before[key], after.get(key, Meal())
        if old.recipes != new.recipes or any(
            a.portions != b.portions and a.portions.keys() == b.portions.keys()
            for a, b in zip(old.dishes, new.dishes, strict=True)
        ):
            was, now = ([(d.recipe.title, d.portions) for d in m.dishes] for m in (old, new))
            yield Fault(kind, f"{key}: {was} became {now}")


def filter_faults(recipe, asked):
    """`asked` holds the fields of the Filter form."""
    text = " ".join([recipe.title, *recipe.tags, *recipe.lines]).lower()
    for name, wanted in asked.items():
        if name in ("any_of", "with_foods"):
            obeys = any(word in text for word in wanted.split(" or "))
        elif name == "without_foods":
            obeys = not any(wanted in line.lower().split() for line in recipe.lines)
        else:
            value = recipe.minutes if name == "most_minutes" else recipe.nutrients[name[:-4]]
            obeys = value is not None and (
                value >= wanted if "_min" in name[-4:] else value <= wanted
            )
        if not obeys:
            yield Fault("filter", f"{recipe.title}: {name} {wanted}")


def judge_answer(question, answer):
    """The faults in one line of `foodsite plan`, and how many of its days miss a limit."""
    facts = {name: question.get(name, []) for name in ("conditions", "allergens", "diets")}
    eater = Eater(own_kcal=question.get("kcal"), **facts)
    days = [date.min + timedelta(days=at) for at in range(len(answer["days"]))]
    plan = {
        (day, meal["slot"]): Meal([_dish(at, dish) for at, dish in enumerate(meal["dishes"])])
        for day, planned in zip(days, answer["days"], strict=True)
        for meal in planned["meals"]
    }
    faults, missed = list(plate_faults(plan, {0: eater})), 0
    for (_, slot), dish in dishes(plan):
        faults += bar_faults(dish.recipe, slot, {0: eater})
    for day, planned in zip(days, answer["days"], strict=True):
        misses = misses_on(plan, day, 0, eater)
        misses += misses_in_week(plan, 0, eater) if day == days[-1] else []
        faults += unnamed(misses, planned["unmet"])
        missed += bool(misses)
        if planned["unmet"] and not misses:
            faults.append(Fault("false alarm", str(planned["unmet"])))
    if not eater.conditions and not eater.diets:
        faults += [Fault("repeat", title) for title in repeats(plan)]
    return faults, missed


def _dish(at, dish):
    recipe = Recipe(dish["title"], dish["title"], dish["ingredients"], dish["per_serving"])
    return Dish(recipe, {0: dish["portions"]}, side=at > 0)
