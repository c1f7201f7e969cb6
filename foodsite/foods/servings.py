"""Grams of each food eaten in one serving."""

from collections.abc import Sequence
from dataclasses import dataclass

from foodsite.foods.food import Food
from foodsite.foods.items import Item
from foodsite.foods.lines import Reading
from foodsite.foods.prose import Prose
from foodsite.foods.results import RecipeText

# All of these are our own judgement.
_COURSE_KCAL = {
    "breakfast": 350, "main": 500, "side": 220, "snack": 200, "dessert": 330, "drink": 160,
    "sauce": 100, "other": 300,
}  # fmt: skip
_SEASONING_SALT = 0.0015  # "salt, to taste", as a share of the food's weight
_MOST_SEASONING_SALT = 0.8  # grams a serving
_FULL_SERVING = 300  # grams, to which typical amounts belong
_LARGEST_TABLE = 6  # with more servings than this, they may be biscuits or slices
_CONDIMENT = 30  # grams a serving: a food "to serve" with less than this is no side dish
_SPARING = 0.3  # share of a typical amount, for a garnish or an extra
_OIL_TAKEN_UP = 0.08  # of the weight of what is deep-fried
_DEEP_OIL = 30  # grams a serving, above which frying oil is a bath
_BRINE_SALT = 7  # grams a serving, above which salt is a brine or a crust
_BOILING_WATER = 450  # grams a serving
_LEFT_ON = 0.1  # share of a brine or of cooking water that stays with the food
_LEFT_TO_TASTE = ("spice", "oil", "water")
_FRYING = frozenset({"fry", "fried", "frying", "fryer", "fritter", "tempura", "doughnut", "confit"})
_POURED_AWAY = frozenset({"drain", "drained", "brine", "rinse", "discard", "crust"})


@dataclass(slots=True)
class Serving:
    foods: list[Food]
    grams: list[float]
    guessed: list[bool]
    has_amounts: bool
    count: float | None = None
    count_guessed: bool = False


def one_serving(recipe: RecipeText, readings: Sequence[Reading], prose: Prose) -> Serving:
    items = [
        (item, reading)
        for reading in readings
        for item in reading.items
        if "not_food" not in item.food.flags
    ]
    foods = [item.food for item, _ in items]
    guessed = [item.eaten is None for item, _ in items]
    given = recipe.servings if recipe.servings and 0.01 <= recipe.servings < 1e6 else None
    if not _has_amounts(foods, guessed):
        grams = [
            item.eaten / given if item.eaten and given else item.food.typical for item, _ in items
        ]
        return Serving(foods, grams, [True] * len(foods), False, given)
    measured = [item for item, _ in items if item.eaten is not None]
    count = given or _likely_servings(recipe, measured)
    grams = [
        _guess(item, reading, count, measured) if item.eaten is None else item.eaten / count
        for item, reading in items
    ]
    for at, (item, reading) in enumerate(items):
        if (eaten := _not_all_eaten(at, item.food, reading, foods, grams, prose)) < grams[at]:
            grams[at], guessed[at] = eaten, True
    return Serving(foods, grams, guessed, True, count, given is None)


def _has_amounts(foods: list[Food], guessed: list[bool]) -> bool:
    """Whether a third of the foods have an amount, not counting those usually left to taste."""
    measured = guessed.count(False)
    if not measured:
        return False
    pairs = zip(foods, guessed, strict=True)
    return 2 * measured >= sum(guess and food.group not in _LEFT_TO_TASTE for food, guess in pairs)


def _likely_servings(recipe: RecipeText, items: list[Item]) -> float:
    kcal = sum((item.eaten or 0) * item.food.nutrients.get("kcal", 0) / 100 for item in items)
    usual = recipe.published.get("kcal") or _COURSE_KCAL.get(recipe.course, 300)
    return max(1, round(kcal / usual))


def _guess(item: Item, reading: Reading, servings: float, measured: list[Item]) -> float:
    """Grams a serving for a line with no amount, in proportion to the rest of the serving."""
    food, notes = item.food, reading.notes
    weight = sum(other.eaten or 0 for other in measured) / servings
    again = any(
        other.food is food or other.food.family == food.family in ("salt", "oil")
        for other in measured
    )
    if food.family == "salt":
        salt = min(_SEASONING_SALT * weight, _MOST_SEASONING_SALT)
        return salt * (_SPARING if again or "optional" in notes else 1)
    if "frying" in notes and food.family in ("oil", "animal_fat", "butter"):
        return min(_OIL_TAKEN_UP / 2 * weight, 1.5 * food.typical)
    if item.amount:
        return food.typical * min(1, item.amount.middle / servings * 2)
    on_top = "serve" in notes and food.typical <= _CONDIMENT
    sparing = again or on_top or notes & {"garnish", "to_taste"} or food.group == "oil"
    scale = min(1, weight / _FULL_SERVING) if sparing or servings > _LARGEST_TABLE else 1
    return food.typical * scale * _SPARING ** (bool(sparing) + ("optional" in notes))


def _not_all_eaten(
    at: int, food: Food, reading: Reading, foods: list[Food], grams: list[float], prose: Prose
) -> float:
    """What is eaten of frying oil, brine and boiling water."""
    amount = grams[at]
    if "discarded" in reading.notes and food.family in ("salt", "water", "sugar", "vinegar"):
        return amount * _LEFT_ON
    if food.family in ("oil", "animal_fat") and amount > _DEEP_OIL:
        said = (reading.words, prose.title, prose.steps)
        if amount > 3 * _DEEP_OIL or any(not _FRYING.isdisjoint(words) for words in said):
            fried = sum(
                g for f, g in zip(foods, grams, strict=True) if f.group not in ("oil", "water")
            )
            bath = "frying" in reading.notes or "olive" not in food.key
            return max(min(_OIL_TAKEN_UP * fried, _DEEP_OIL), 7) if bath else amount
    if food.family == "salt" and amount > _BRINE_SALT:
        wet = any(
            f.family == "water" and g > _BOILING_WATER / 2
            for f, g in zip(foods, grams, strict=True)
        )
        if wet or not _POURED_AWAY.isdisjoint(prose.steps):
            return max(amount * _LEFT_ON, 2)
    if food.family == "water" and amount > _BOILING_WATER and "drain" in prose.steps:
        return amount * _LEFT_ON
    return amount
