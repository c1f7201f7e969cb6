"""The words of a line that are not foods, read from lexicon.toml."""

from collections.abc import Iterator, Set
from enum import Enum, auto
from pathlib import Path

import rtoml

from foodsite.foods.food import Food
from foodsite.foods.words import tokens

Words = tuple[str, ...]


class Kind(Enum):
    FOOD = auto()
    UNKNOWN = auto()
    NUMBER = auto()
    PLAIN = auto()
    JOINER = auto()
    UNIT = auto()
    SIZE = auto()
    STATE = auto()
    NOTE = auto()
    PART = auto()
    SHAPE = auto()
    LINK = auto()
    IMPLIES = auto()


_LEXICON = rtoml.load(Path(__file__).parent / "lexicon.toml")


def _phrases(text: str) -> Iterator[Words]:
    """Entries are separated by spaces, and the words of one entry by hyphens."""
    return (tokens(phrase) or (phrase,) for phrase in text.split())


def word_set(section: str, name: str) -> frozenset[str]:
    return frozenset(word for phrase in _phrases(_LEXICON[section][name]) for word in phrase)


def family_set(section: str, name: str) -> frozenset[str]:
    return frozenset(_LEXICON[section][name].split())


def word_sets(section: str) -> dict[str, frozenset[str]]:
    return {name: word_set(section, name) for name in _LEXICON[section]}


def word_map(section: str) -> dict[str, str]:
    """Each word of a section, with the name of the entry that holds it."""
    return {word: name for name, words in word_sets(section).items() for word in words}


def phrase_map(section: str) -> dict[str, list[tuple[Words, Words]]]:
    """By its last word, each phrase of a section and the name of the entry that holds it."""
    found: dict[str, list[tuple[Words, Words]]] = {}
    for name, text in _LEXICON[section].items():
        for phrase in _phrases(text):
            found.setdefault(phrase[-1], []).append((phrase, tokens(name)))
    return found


def entries(section: str) -> Iterator[tuple[str, dict[str, frozenset[str]]]]:
    """The entries of a section that has several lists for each food."""
    for name, entry in _LEXICON[section].items():
        yield name, {field: frozenset(text.split()) for field, text in entry.items()}


def is_of(food: Food, kinds: Set[str]) -> bool:
    """Kinds are families, groups in the plural, or the last word of a food's key."""
    return not kinds.isdisjoint((food.family, f"{food.group}s", food.key.rpartition(" ")[2]))


def _meanings() -> dict[Words, tuple[Kind, str]]:
    meanings: dict[Words, tuple[Kind, str]] = {}
    for kind in Kind.PLAIN, *(kind for kind in Kind if kind is not Kind.PLAIN):
        for value, text in _LEXICON.get(kind.name.lower(), {}).items():
            meanings |= dict.fromkeys(_phrases(text), (kind, value))
    return meanings


MEANINGS = _meanings()


def _class_words() -> dict[str, set[str]]:
    fitting: dict[str, set[str]] = {}
    for words, kinds in _LEXICON["class_words"].items():
        for word in tokens(words):
            fitting.setdefault(word, set()).update(kinds.split())
    return fitting


CLASS_WORDS = _class_words()


def describes(word: str, food: Food) -> bool:
    """Whether a word only says what kind of thing this food is, as "cheese" does of cheddar."""
    kinds = CLASS_WORDS.get(word, ())
    return food.family in kinds or f"{food.group}s" in kinds
