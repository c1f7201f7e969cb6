"""Foods that a title or step names and the ingredient list does not."""

import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.lexicon import CLASS_WORDS, MEANINGS, Kind, word_set
from foodsite.foods.lines import Reading
from foodsite.foods.names import Name
from foodsite.foods.qualifiers import CLAIMS, qualify
from foodsite.foods.words import clean, stem

STOP = ","
_STOPS = ".,;:()!?"
_WIDE_MARKS = str.maketrans(dict.fromkeys("–—‑“”®™°", " ") | {"’": ""})
_MARKS = bytes.maketrans(b"\0" + string.punctuation.encode(), b"," + b" " * len(string.punctuation))
_MADE, _ALONGSIDE, _SERVING, _NEGATING, _LIKENESS, _UTENSILS, _DETERMINERS = (
    word_set("prose", name)
    for name in ("made", "alongside", "serving", "negating", "likeness", "utensils", "determiners")
)
# A title that ends in one of these names the dish being made, not something put into it.
_DISHES = frozenset({
    "sauce", "dressing", "stock", "soup", "cake", "pastry", "bread", "cracker", "sweet", "jam",
    "ice_cream", "ready_meal", "cereal", "sausage", "pickle", "syrup", "other", "meat_substitute",
    "soft_drink", "spice", "spirit", "plant_milk", "butter",
})  # fmt: skip
_TITLE_BREAKS = frozenset({STOP, "with", "in", "on", "over", "for", "and", "recipe"})
_ALSO_VERBS = frozenset({"cream", "toast", "top", "brown", "mince", "beat", "pepper", "season"})


@dataclass(slots=True)
class Prose:
    title: list[str]
    steps: list[str]
    headings: list[list[str]]


def prose_words(text: str) -> list[str]:
    """A quicker reading than a line gets, since steps are long and only their words matter."""
    if not text.isascii() or "&" in text:
        text = clean(text).translate(_WIDE_MARKS)
    for mark in _STOPS:
        text = text.replace(mark, " \0 ")
    return list(map(stem, text.encode(errors="replace").translate(_MARKS, b"'").decode().split()))


class MentionFinder:
    def __init__(self, table: FoodTable) -> None:
        self.table, self.names = table, table.names
        self.endings = frozenset(words[-1] for words in self.names.by_words)

    def unlisted(self, prose: Prose, readings: Sequence[Reading]) -> list[Food]:
        listed = {food for reading in readings for food in reading.foods}
        found: list[Food] = []
        dishes: set[Food] = set()
        for words in (prose.title, *prose.headings, prose.steps):
            for start, end, name in self._names(words, listed):
                if name.food in dishes or not _means_the_food(words, start, end):
                    continue
                if words is not prose.steps and _is_the_dish(words, end, name):
                    dishes.add(name.food)
                elif not self._is_listed(words, start, name, readings, listed):
                    found.append(self._qualified(words, start, name))
        return list(dict.fromkeys(found))

    def _names(self, words: list[str], listed: set[Food]) -> Iterator[tuple[int, int, Name]]:
        endings, term_ending_at = self.endings, self.names.term_ending_at
        start = len(words)
        for last in reversed([at for at, word in enumerate(words) if word in endings]):
            if last < start and (term := term_ending_at(words, last)):
                start = last + 1 - term.length
                if term.name and term.name.food not in listed:
                    if term.kind is Kind.FOOD or term.value == "inner":
                        yield start, last + 1, term.name

    def _qualified(self, words: list[str], start: int, name: Name) -> Food:
        for length in (2, 1):
            kind, state = MEANINGS.get(tuple(words[max(0, start - length) : start]), (None, ""))
            if kind is Kind.STATE:
                return qualify(name, frozenset({state}), self.names)[0]
        return name.food

    def _is_listed(
        self,
        words: list[str],
        start: int,
        name: Name,
        readings: Sequence[Reading],
        listed: set[Food],
    ) -> bool:
        """Whether the name is short for something in the list, as "the noodles" is."""
        wanted = name.words
        head = wanted[-1]
        for reading in readings:
            if head in reading.words and all(word in reading.words for word in wanted):
                return head != "butter" or _is_that_butter(words, start, reading)
        if len(wanted) > 1:
            return any(food.key == name.food.key or food is name.base for food in listed)
        families = CLASS_WORDS.get(head, ())
        return any(food.family in families or head in food.key.split() for food in listed)


def _is_that_butter(words: list[str], start: int, reading: Reading) -> bool:
    """Beside peanut butter, a bare "butter" is the dairy kind unless it is "the butter"."""
    return bool(reading.states & CLAIMS) or words[start - 1] == "the" or not reading.items


def _is_the_dish(title: list[str], end: int, name: Name) -> bool:
    first = 2 if title[:2] == ["for", "the"] else 0
    ends_title = end == len(title) or title[end] in _TITLE_BREAKS
    return ends_title and name.food.family in _DISHES and _TITLE_BREAKS.isdisjoint(title[first:end])


def _means_the_food(words: list[str], start: int, end: int) -> bool:
    before = words[max(0, start - 4) : start]
    previous = before[-1] if before else ","
    following = words[end] if end < len(words) else ","
    if previous in _NEGATING or previous in ("vegan", "vegetarian", "veggy", "meatless"):
        return False
    if following in _UTENSILS and words[end + 1 : end + 2] != ["range"]:
        return False
    if not _LIKENESS.isdisjoint(before[-3:]) and _TITLE_BREAKS.isdisjoint(before[-2:]):
        if "," not in before[-3:] and "like" not in before:
            return False
    if end - start > 1:
        return True
    word = words[start]
    if word in _ALSO_VERBS and previous not in _DETERMINERS - {"and"} and following != ",":
        return word == "cream" and previous not in (",", "and", "then", "to", "bowl", "mixer")
    if word in _MADE:
        clause = words[max(0, start - 6) : start]
        served = not _SERVING.isdisjoint(clause) and previous != "the"
        return served and not {"with", "on", *_ALONGSIDE}.isdisjoint(clause)
    return True
