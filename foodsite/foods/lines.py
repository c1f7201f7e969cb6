"""One ingredient line, read whole."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.identify import Identified, identify
from foodsite.foods.items import Item, read_items
from foodsite.foods.lexicon import Words
from foodsite.foods.phrases import Sentence, read_sentence
from foodsite.foods.results import Line
from foodsite.foods.suggest import foods_spelled_like
from foodsite.foods.weighing import Amount, combine
from foodsite.foods.words import clean

MAX_LINE_LENGTH = 500

_HEADING = re.compile(
    r"(?:#+ |for the (?!.*(?:serv|garnish|top\b)))[^\d,:(]{1,50}:?$|[^\d:]{1,60}:$|[-=*_ ]*$"
    r"|(?:special )?equipment\b|\W*ingredient[si]?\W*$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?:for|to) [^\d:,]{1,40}: ", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\W*(?:available|sold|found|can be found) (?:at|in|from) ", re.IGNORECASE)
_NONE: frozenset[str] = frozenset()


@dataclass(slots=True)
class Reading:
    line: Line
    items: tuple[Item, ...] = ()  # what goes in the pot
    foods: tuple[Food, ...] = ()  # every food named or implied, alternatives too
    guesses: tuple[Food, ...] = ()  # foods that an unknown word may be a misspelling of
    words: Words = ()
    names: tuple[Words, ...] = ()  # the words that name its foods
    notes: frozenset[str] = _NONE
    states: frozenset[str] = _NONE
    prose: str = ""  # a heading or label, to be read as a step is
    flavours: tuple[Food, ...] = ()  # plants within its names, which count as traces


def read_line(text: str, table: FoodTable) -> Reading:
    if len(text) > MAX_LINE_LENGTH:
        doubt = f"The line is longer than {MAX_LINE_LENGTH} characters."
        return Reading(Line(text, doubt=doubt), prose=text[: 10 * MAX_LINE_LENGTH])
    cleaned, label = clean(text), ""
    if _HEADING.match(cleaned):
        return Reading(Line(text, recognised=True, heading=True), prose=cleaned)
    if labelled := _LABEL.match(cleaned):
        cleaned, label = cleaned[labelled.end() :], labelled.group()
    sentence = read_sentence(cleaned, table.names)
    found = identify(sentence, table.names)
    items = read_items(sentence, found, table.names) if found.heads else []
    if not items and not found.doubts and _FOOTNOTE.match(cleaned):
        return Reading(Line(text, recognised=True, heading=True))
    foods = dict.fromkeys([*found.foods, *(item.food for item in items)])
    guesses = [food for word in found.unknown[:8] for food in foods_spelled_like(word, table)]
    names = [name for phrase in sentence.phrases for _, name in phrase.names]
    return Reading(
        _line(text, items, found, _bare_amount(sentence) if not items else None),
        tuple(items),
        tuple(foods),
        tuple(guesses),
        sentence.words,
        tuple(name.words for name in names),
        frozenset(found.notes),
        found.heads[0].states if found.heads else _NONE,
        label,
        tuple(food for name in names if name.words[1:] for food in table.names.flavours(name)),
    )


def _bare_amount(sentence: Sentence) -> Amount | None:
    """The amount of a line whose food is unknown."""
    measures = [measure for phrase in sentence.phrases for measure in phrase.measures]
    return combine(measures, [], None, _NONE) if measures and measures[0].start <= 1 else None


def _line(text: str, items: list[Item], found: Identified, amount: Amount | None) -> Line:
    grams = None
    if items:
        amount = items[0].amount
        if items[0].grams is not None:
            grams = round(sum(map(_stated_grams, items)), 3)
    doubt = _quoted(found.doubts) if found.doubts else "" if items else "No food was found."
    return Line(
        text,
        items[0].food.key if items else None,
        amount.quantity if amount else None,
        amount.quantity_max if amount else None,
        amount.unit if amount else None,
        grams,
        not doubt,
        False,
        "optional" in found.notes,
        doubt,
    )


def _stated_grams(item: Item) -> float:
    """The grams of "juice of 1 lemon" are those of the juice."""
    return (item.grams if item.food is item.bought else item.eaten) or 0


def _quoted(doubts: Iterable[str]) -> str:
    return "Not understood: " + ", ".join(f"“{doubt}”" for doubt in dict.fromkeys(doubts)) + "."
