"""Whether meat, fish or egg may reach the plate raw or underdone. Doubt counts as yes."""

import re
from collections.abc import Sequence

from foodsite.foods.food import Food
from foodsite.foods.lexicon import word_set
from foodsite.foods.lines import Reading
from foodsite.foods.prose import STOP, Prose

_HEATING = word_set("prose", "heating") | word_set("prose", "heated")
_HOT_THINGS = word_set("prose", "hot_things")
_COOKING_THROUGH = word_set("prose", "cooking_through")
_RAW_DISHES = word_set("prose", "raw_dishes")
_RAW_EGG_DISHES = word_set("prose", "raw_egg_dishes")
_UNDERCOOKED = word_set("prose", "undercooked")
_LEFT_UNDERDONE = word_set("prose", "left_underdone")
_READY_TO_EAT = frozenset({"cooked", "canned", "smoked", "roasted", "dried"})
_READY_WORDS = frozenset({"cooked", "canned", "boiled", "smoked", "roast", "rotisserie", "dried",
                          "deli", "pickled", "imitation", "century", "substitute"})  # fmt: skip
_SOFT_EGG = frozenset({"poach", "poached", "soft", "coddled"})
_PUTS_IN = frozenset({"add", "beat", "whisk", "fold", "stir", "mix", "crack", "whip", "blend"})
_PROBING = word_set("prose", "probing")
_DEGREES = re.compile(r"([0-9]{2,3}) ?(?:[cf]|degree)\b")
_SAFE_DEGREES = frozenset({"63", "71", "74", "75", "145", "160", "165"})
_CHILLING = frozenset({"chill", "fridge", "refrigerate", "refrigerator", "freeze", "freezer"})
_DENYING = frozenset({"not", "no", "never", "longer", "nothing", "if", "isnt"})
_STAYS = frozenset({"still", "leaving", "leave", "leaf", "keeping", "remain", "stay"})
_INSIDES = frozenset({"yolk", "centre", "center", "middle", "inside"})
_BEFORE_A_NOUN = frozenset({"the", "with", "on", "onto", "of", "over", "add", "some", "a"})
_NOT_AN_OBJECT = frozenset({STOP, "for", "until", "at", "in", "on", "about", "uncovered"})
_NEXT_ACT = frozenset({STOP, "then", "and", "with", "add", "top", "over", "serve", "before"})
_CLASSES = {"meat": {"meat"}, "seafood": {"fish", "seafood"}, "egg": {"egg", "yolk"}}
_NOT_ITS_NAME = frozenset({"ground", "white", "black", "red", "sea", "whole", "of", "fresh"})


def may_be_raw(readings: Sequence[Reading], prose: Prose, has_raw_food: bool) -> bool:
    """`has_raw_food`: some food that the recipe lists or mentions is sold to be eaten raw."""
    pairs = [(food, reading) for reading in readings for food in reading.foods]
    if has_raw_food:
        cured = [pair for pair in pairs if "raw" in pair[0].flags]
        if not cured or not all(_is_cooked_through(*pair, prose.steps) for pair in cured):
            return True
    if any(_is_meant_raw(*pair) for pair in pairs):
        return True
    fresh = [pair for pair in pairs if _needs_cooking(*pair)]
    groups = {food.group for food, _ in fresh}
    if not groups:
        return False
    if not _RAW_DISHES.isdisjoint(prose.title) and (groups != {"egg"} or "raw" in prose.title):
        return True
    steps = prose.steps
    if _is_left_underdone(steps) or not _UNDERCOOKED.isdisjoint(prose.title):
        return True
    if groups != {"egg"} and _is_probed_cool(steps):
        return True
    last_heat = next((at for at in reversed(range(len(steps))) if _is_heat(steps, at)), -1)
    if steps and (last_heat < 0 or any(_comes_after(*pair, steps, last_heat) for pair in fresh)):
        return True
    if not steps and groups == {"egg"} and _is_a_cocktail([food for food, _ in pairs]):
        return True
    return "egg" in groups and _has_raw_egg(prose, last_heat)


def _needs_cooking(food: Food, reading: Reading) -> bool:
    return (
        food.group in ("egg", "meat", "seafood")
        and food.aisle in ("meat", "fish", "dairy", "frozen", "produce")
        and food.family not in ("cured_meat", "stock", "animal_fat")
        and _READY_TO_EAT.isdisjoint(reading.states)
        and _READY_WORDS.isdisjoint(food.key.split())
        and _READY_WORDS.isdisjoint(reading.words)
    )


def _is_meant_raw(food: Food, reading: Reading) -> bool:
    words = reading.words
    if food.group == "dairy":
        return "raw" in words or "unpasteurized" in words or "unpasteurised" in words
    if food.group in _CLASSES:
        soft = food.group == "egg" and not _SOFT_EGG.isdisjoint(words)
        return soft or not {"sushi", "sashimi", "runny", "rare"}.isdisjoint(words)
    return "homemade" in words and "eggs" in food.contains and not _RAW_EGG_DISHES.isdisjoint(words)


def _is_a_cocktail(foods: list[Food]) -> bool:
    spirit = any(food.family == "spirit" for food in foods)
    return spirit and not any(food.group in ("staple", "vegetable") for food in foods)


def _is_heat(words: list[str], at: int) -> bool:
    """Whether this word heats something, as "hot sauce" and "the boiled rice" do not."""
    word = words[at]
    if word not in _HEATING:
        return word in _SAFE_DEGREES and words[at + 1 : at + 2] in (["c"], ["f"])
    before, after = words[at - 1] if at else STOP, words[at + 1] if words[at + 1 :] else STOP
    if word == "hot":
        return before in _HOT_THINGS or after in _HOT_THINGS
    if word in ("brown", "golden"):
        return after not in ("sugar", "rice", "bread", "syrup", "raisin", "sauce")
    if word == "baking":
        return after not in ("powder", "soda")
    if word == "toast":
        return False
    if word.endswith("ed"):
        return before not in _BEFORE_A_NOUN
    return True


def _places(food: Food, reading: Reading, words: list[str]) -> list[int]:
    """Where the steps name a listed food."""
    own = {word for name in reading.names for word in name} | set(food.key.split())
    own = (own - _NOT_ITS_NAME) | (set() if "raw" in food.flags else _CLASSES[food.group])
    return [
        at for at, word in enumerate(words) if word in own and words[at + 1 : at + 2] != ["sauce"]
    ]


def _comes_after(food: Food, reading: Reading, words: list[str], last_heat: int) -> bool:
    """Whether the food is first named after the clause with the last heat in it."""
    places = _places(food, reading, words)
    if not places or (food.group == "egg" and _sets_in_the_pan(words[places[0] :])):
        return False
    return STOP in words[last_heat : places[0]]


def _sets_in_the_pan(words: list[str]) -> bool:
    return not {"set", "firm"}.isdisjoint(words) and _CHILLING.isdisjoint(words)


def _is_cooked_through(food: Food, reading: Reading, words: list[str]) -> bool:
    """Whether cured meat is fried, or goes into what is then baked, and none is added later."""
    places = _places(food, reading, words) if food.group == "meat" else []
    for at in range(len(words)) if places else ():
        if words[at] not in _COOKING_THROUGH:
            continue
        if at < places[-1] and _NEXT_ACT.isdisjoint(words[at : places[-1]]):
            return True
        after = words[at + 1] if words[at + 1 :] else STOP
        if at > places[-1] and (after in _NOT_AN_OBJECT or after.isdigit()):
            return True
    return False


def _is_left_underdone(words: list[str]) -> bool:
    for at, word in enumerate(words):
        if word == "easy" and words[at - 1] == "over":
            return True
        if word not in _UNDERCOOKED and word not in _LEFT_UNDERDONE:
            continue
        before, after = words[max(0, at - 4) : at], words[at + 1 : at + 4]
        if not _DENYING.isdisjoint(before) or after[:1] in (["honey"], ["mary"]):
            continue
        inside = not _INSIDES.isdisjoint(before + after) and (word != "soft" or "yolk" in before)
        if word in _UNDERCOOKED or (inside and not _STAYS.isdisjoint(before)):
            return True
    return False


def _is_probed_cool(words: list[str]) -> bool:
    """Whether the hottest that a step asks the inside to be is rare or medium."""
    degrees = [
        int(figure.group(1))
        for at, word in enumerate(words)
        if word in _PROBING
        for place in range(max(0, at - 4), min(len(words), at + 12))
        if (figure := _DEGREES.match(" ".join(words[place : place + 2])))
    ]
    celsius = [value if value < 100 else (value - 32) / 1.8 for value in degrees if value < 200]
    return 40 < max(celsius, default=0) < 59


def _has_raw_egg(prose: Prose, last_heat: int) -> bool:
    words = prose.steps
    if not _RAW_EGG_DISHES.isdisjoint(prose.title) and {"71", "160", "74"}.isdisjoint(words):
        return True
    if not _SOFT_EGG.isdisjoint(prose.title) and "egg" in prose.title and "firm" not in words:
        return True
    # Egg that goes in after the last use of heat, as in a mousse or a frosting.
    for at in range(len(words) - 1, last_heat, -1):
        if words[at] in ("egg", "yolk") and not _PUTS_IN.isdisjoint(words[max(0, at - 5) : at]):
            return not _sets_in_the_pan(words[at:])
    return False
