"""A recipe's title, headings and steps as lists of words."""

import string
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from foodsite.foods.lexicon import word_map, word_set
from foodsite.foods.results import RecipeText
from foodsite.foods.words import Memo, clean, stem

STOP = ","  # stands for every mark that ends a clause

_STOPS = ".,;:()!?"
_RESPELLED = sorted(word_set("prose", "respelled"))
_PICTURES = {word: f" {word} " for word in word_map("prose_implies") if not word.isalpha()}
_WIDE_MARKS = str.maketrans(dict.fromkeys("–—‑“”®™°•…‘", " ") | {"’": ""} | _PICTURES)
_MARKS = bytes.maketrans(b"\0" + string.punctuation.encode(), b"," + b" " * len(string.punctuation))


@dataclass(slots=True)
class Prose:
    title: list[str]
    steps: list[str]
    headings: list[list[str]]


def read_prose(recipe: RecipeText, headings: Iterable[str]) -> Prose:
    steps = _words(" . ".join(recipe.steps))
    return Prose(_words(recipe.title), steps, list(map(_words, headings)))


def _words(text: str) -> list[str]:
    """A quicker reading than a line gets, since steps are long and only their words matter."""
    if not text.isascii() or "&" in text:
        text = clean(text).translate(_WIDE_MARKS)
    for mark in _STOPS:
        text = text.replace(mark, " \0 ")
    return list(map(_read, text.encode(errors="replace").translate(_MARKS, b"'").decode().split()))


def _respell(token: str) -> str:
    word = stem(token)
    near = (known for known in _RESPELLED if known[:2] == word[:2] and len(word) > 4)
    return next((known for known in near if OSA.distance(known, word) <= 1), word)


_read = Memo(_respell).__getitem__
