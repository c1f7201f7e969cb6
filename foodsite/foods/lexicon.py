"""The words of a line that are not foods, read from lexicon.toml."""

from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

import rtoml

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
    IMPLIES = auto()


_LEXICON = rtoml.load(Path(__file__).parent / "lexicon.toml")


def _phrases(text: str) -> Iterator[Words]:
    """Entries are separated by spaces, and the words of one entry by hyphens."""
    return (tokens(phrase) or (phrase,) for phrase in text.split())


def word_set(section: str, name: str) -> frozenset[str]:
    return frozenset(word for phrase in _phrases(_LEXICON[section][name]) for word in phrase)


def _meanings() -> dict[Words, tuple[Kind, str]]:
    meanings = {}
    for kind in Kind.PLAIN, *(kind for kind in Kind if kind is not Kind.PLAIN):
        for value, text in _LEXICON.get(kind.name.lower(), {}).items():
            meanings |= dict.fromkeys(_phrases(text), (kind, value))
    return meanings


MEANINGS = _meanings()
# A word that only says what kind of thing came before it, with the families that it fits.
CLASS_WORDS = {
    tokens(word)[0]: frozenset(families.split())
    for words, families in _LEXICON["class_words"].items()
    for word in words.split()
}
