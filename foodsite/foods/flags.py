"""Diets and the facts about a whole recipe that health rules act on."""

from collections.abc import Mapping, Sequence

from foodsite.foods.food import Food
from foodsite.foods.lines import Reading
from foodsite.foods.prose import Prose
from foodsite.foods.raw import may_be_raw

_BARRED = {
    "vegetarian": frozenset({"meat", "seafood", "rennet"}),
    "vegan": frozenset({"meat", "seafood", "rennet", "animal"}),
    "pescatarian": frozenset({"meat", "rennet"}),
    "no_pork": frozenset({"pork"}),
    "no_alcohol": frozenset({"alcohol"}),
}
_FROM_FOODS = frozenset(
    {"processed_meat", "alcohol", "liver", "whole_nuts", "potassium_salt", "rice"}
)
LOW_CARB_SHARE = 0.26
SWEETENED_GRAMS = 2.0  # of free sugar a serving: half a teaspoon


def diets(
    food_flags: frozenset[str],
    per_serving: Mapping[str, float | None],
    provenance: Mapping[str, str],
) -> frozenset[str]:
    suited = [diet for diet, barred in _BARRED.items() if barred.isdisjoint(food_flags)]
    kcal, carb = per_serving["kcal"], per_serving["carb_g"]
    whole = provenance["carb_g"] != "partial"
    if whole and kcal and carb is not None and 4 * carb < LOW_CARB_SHARE * kcal:
        suited.append("low_carb")
    return frozenset(suited)


def recipe_flags(
    food_flags: frozenset[str],
    readings: Sequence[Reading],
    prose: Prose,
    course: str,
    free_sugar_g: float | None,
) -> frozenset[str]:
    flags = set(food_flags & _FROM_FOODS)
    used = [item.food for reading in readings for item in reading.items]
    if may_be_raw(readings, prose, "raw" in food_flags):
        flags.add("raw_animal")
    if "meat" in food_flags and any(map(_is_cured, readings)):
        flags.add("processed_meat")
    if "alcohol" in flags and (course == "drink" or _is_mostly_drink(used)):
        flags.add("alcoholic_drink")
    if (free_sugar_g or 0) >= SWEETENED_GRAMS or any(map(_is_sweetener, used)):
        flags.add("sweetened")
    return frozenset(flags)


def _is_cured(reading: Reading) -> bool:
    cured = "smoked" in reading.states or "cured" in reading.words
    return cured and any(food.group == "meat" for food in reading.foods)


def _is_sweetener(food: Food) -> bool:
    return food.family == "sugar" and not food.free_sugar


def _is_mostly_drink(used: Sequence[Food]) -> bool:
    drinks = sum(food.typical for food in used if food.group in ("beverage", "water"))
    strong = any(food.group == "beverage" and "alcohol" in food.flags for food in used)
    return strong and drinks > 0.7 * sum(food.typical for food in used)
