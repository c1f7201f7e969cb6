"""Lines whose words are all known, and which still leave a food untold."""

from collections.abc import Iterator

from foodsite.foods.food import Food
from foodsite.foods.lexicon import family_set, is_of, phrase_map, word_set
from foodsite.foods.phrases import Phrase, Sentence

_DISHES = phrase_map("doubtful")
_OTHER_FOOD = word_set("after_food", "other_food")
_OF_A_KIND = word_set("gaps", "of_a_kind")
_OF_A_VARIETY = word_set("gaps", "of_a_variety") | word_set("plain", "origin")
_IN_VARIETIES = family_set("gaps", "in_varieties")
_ANYTHING = family_set("gaps", "anything")
_PLAIN_FOODS = frozenset({"vegetables", "fruits", "meats", "seafoods", "legumes", "mushrooms"})


def gaps(sentence: Sentence, foods: dict[int, Food]) -> Iterator[str]:
    """The words in doubt. `foods` holds the food of each phrase that has one."""
    phrases = sentence.phrases
    if not _DISHES.keys().isdisjoint(sentence.words):
        yield from _dishes(sentence)
    if not _OTHER_FOOD.isdisjoint(sentence.words):
        yield from _renamed(sentence)
    if len(phrases) == 1:
        return
    food, beside = None, False
    for at, phrase in enumerate(phrases):
        if phrase.start == phrase.end:
            continue
        if food and not phrase.names and _leaves_a_gap(sentence, phrase, food, beside):
            yield " ".join(sentence.raw[phrase.start : phrase.end])
        food, beside = foods.get(at, food), at in foods


def _dishes(sentence: Sentence) -> Iterator[str]:
    """ "Grilled cheese" is a dish, while "vegetarian chili powder" goes on to name a food."""
    for phrase in sentence.phrases:
        for end in range(phrase.start + 1, phrase.end + 1):
            for dish, _ in _DISHES.get(sentence.words[end - 1], ()):
                start = end - len(dish)
                if sentence.words[start:end] == dish and all(
                    place + len(name.words) <= end for place, name in phrase.names
                ):
                    yield " ".join(sentence.raw[start:end])


def _renamed(sentence: Sentence) -> Iterator[str]:
    """ "Milk alternative" is not milk."""
    for phrase in sentence.phrases:
        for place, name in phrase.names:
            end = place + len(name.words)
            word, *beyond = sentence.words[end : end + 2] or ("",)
            if word in _OTHER_FOOD and beyond in ([], [","], ["("], [")"], ["or"]):
                yield " ".join(sentence.raw[place : end + 1])


def _leaves_a_gap(sentence: Sentence, phrase: Phrase, food: Food, beside: bool) -> bool:
    """A phrase with no food of its own: "and toppings", "recipe follows", "or skim"."""
    words = sentence.words[phrase.start : phrase.end]
    if "recipe" in words:
        return is_of(food, _PLAIN_FOODS)
    if phrase.joiner in ("and", "plus", "with"):
        return not _ANYTHING.isdisjoint(map(str.lower, sentence.raw[phrase.start : phrase.end]))
    if phrase.joiner != "or" or not beside:
        return False
    varied = words[-1] in _OF_A_VARIETY and not is_of(food, _IN_VARIETIES)
    return varied or words[-1] in _OF_A_KIND
