"""A recipe's title, headings and steps as lists of words."""

import string
from collections.abc import Iterable
from dataclasses import dataclass

from foodsite.foods.results import RecipeText
from foodsite.foods.words import clean, stem

STOP = ","  # stands for every mark that ends a clause

_STOPS = ".,;:()!?"
_WIDE_MARKS = str.maketrans(dict.fromkeys("–—‑“”®™°", " ") | {"’": ""})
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
    return list(map(stem, text.encode(errors="replace").translate(_MARKS, b"'").decode().split()))
