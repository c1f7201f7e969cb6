"""Diets and the facts about a whole recipe that health rules act on."""

from collections.abc import Mapping, Sequence

from foodsite.foods.food import Food
from foodsite.foods.lexicon import word_set
from foodsite.foods.lines import Reading
from foodsite.foods.prose import Prose

_BARRED = {
    "vegetarian": frozenset({"meat", "seafood"}),
    "vegan": frozenset({"meat", "seafood", "animal"}),
    "pescatarian": frozenset({"meat"}),
    "no_pork": frozenset({"pork"}),
    "no_alcohol": frozenset({"alcohol"}),
}
_FROM_FOODS = frozenset(
    {"processed_meat", "alcohol", "liver", "whole_nuts", "potassium_salt", "rice"}
)
_HEATING, _RAW_DISHES, _RAW_EGG_DISHES, _UNDERCOOKED = (
    word_set("prose", name) for name in ("heating", "raw_dishes", "raw_egg_dishes", "undercooked")
)
_READY_TO_EAT = frozenset({"cooked", "canned", "smoked", "roasted", "dried"})
_READY_WORDS = frozenset({"cooked", "canned", "boiled", "smoked", "roast", "rotisserie", "dried",
                          "deli", "pickled", "imitation", "century", "substitute"})  # fmt: skip
_SOFT_EGG = frozenset({"poach", "poached", "soft", "coddled"})
_PUTS_IN = frozenset({"add", "beat", "whisk", "fold", "stir", "mix", "crack", "whip", "blend"})
LOW_CARB_SHARE = 0.26
SWEETENED_GRAMS = 2.0  # of free sugar a serving: half a teaspoon


def diets(food_flags: frozenset[str], per_serving: Mapping[str, float | None]) -> frozenset[str]:
    suited = [diet for diet, barred in _BARRED.items() if barred.isdisjoint(food_flags)]
    kcal, carb = per_serving["kcal"], per_serving["carb_g"]
    if kcal and carb is not None and 4 * carb < LOW_CARB_SHARE * kcal:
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
    if "raw" in food_flags or _is_raw(readings, prose):
        flags.add("raw_animal")
    if "alcohol" in flags and (course == "drink" or _is_mostly_drink(used)):
        flags.add("alcoholic_drink")
    if (free_sugar_g or 0) >= SWEETENED_GRAMS or any(map(_is_sweetener, used)):
        flags.add("sweetened")
    return frozenset(flags)


def _is_sweetener(food: Food) -> bool:
    return food.family == "sugar" and not food.free_sugar


def _is_mostly_drink(used: Sequence[Food]) -> bool:
    drinks = sum(food.typical for food in used if food.group in ("beverage", "water"))
    strong = any(food.group == "beverage" and "alcohol" in food.flags for food in used)
    return strong and drinks > 0.7 * sum(food.typical for food in used)


def _needs_cooking(food: Food, reading: Reading) -> bool:
    return (
        food.group in ("egg", "meat", "seafood")
        and food.aisle in ("meat", "fish", "dairy", "frozen", "produce")
        and food.family not in ("cured_meat", "stock", "animal_fat")
        and _READY_TO_EAT.isdisjoint(reading.states)
        and _READY_WORDS.isdisjoint(food.key.split())
        and _READY_WORDS.isdisjoint(reading.words)
    )


def _is_raw(readings: Sequence[Reading], prose: Prose) -> bool:
    """Whether meat, fish or egg may reach the plate raw or underdone. Doubt counts as yes."""
    fresh = [
        (food, reading)
        for reading in readings
        for food in reading.foods
        if food.group in ("egg", "meat", "seafood", "dairy")
    ]
    if any(_is_sold_to_eat_raw(food, reading) for food, reading in fresh):
        return True
    groups = {food.group for food, reading in fresh if _needs_cooking(food, reading)}
    if not groups:
        return False
    steps = set(prose.steps)
    if not _RAW_DISHES.isdisjoint(prose.title) and groups != {"egg"}:
        return True
    if _is_left_underdone(prose.steps, steps) or not _UNDERCOOKED.isdisjoint(prose.title):
        return True
    if prose.steps and _HEATING.isdisjoint(steps):
        return True
    return "egg" in groups and _has_raw_egg(prose, steps)


def _is_sold_to_eat_raw(food: Food, reading: Reading) -> bool:
    words = reading.words
    if food.group == "dairy":
        return "raw" in words or "unpasteurized" in words or "unpasteurised" in words
    return "sushi" in words or "sashimi" in words or "runny" in words


def _is_left_underdone(words: list[str], present: set[str]) -> bool:
    if _UNDERCOOKED.isdisjoint(present):
        return False
    return any(
        word in _UNDERCOOKED
        and {"not", "no", "never", "longer", "nothing"}.isdisjoint(words[max(0, at - 4) : at])
        and words[at + 1 : at + 2] != ["honey"]
        for at, word in enumerate(words)
    )


def _has_raw_egg(prose: Prose, present: set[str]) -> bool:
    words = prose.steps
    if not _RAW_EGG_DISHES.isdisjoint(prose.title) and not {"71", "160", "74"} & present:
        return True
    if not _SOFT_EGG.isdisjoint(prose.title) and "egg" in prose.title and "firm" not in present:
        return True
    # Egg that goes in after the last use of heat, as in a mousse or a frosting.
    for at in range(len(words) - 1, -1, -1):
        if words[at] in _HEATING:
            return False
        if words[at] in ("egg", "yolk") and not _PUTS_IN.isdisjoint(words[max(0, at - 5) : at]):
            return not {"set", "firm"} & set(words[at:])
    return False
