"""A recipe's title, headings and steps as lists of words."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from foodsite.foods.lexicon import MEANINGS, phrase_map, word_set
from foodsite.foods.results import RecipeText
from foodsite.foods.words import Memo, clean, stem

STOP = ","  # stands for every mark that ends a clause

_STOPS = ".,;:()!?"
_NEGATING = word_set("prose", "negating")
_UNDOING = word_set("prose", "undoing")
_RESPELLED = sorted(word_set("prose", "respelled"))
_HINTS = phrase_map("prose_implies").keys() | phrase_map("title_implies").keys()
_PICTURES = {word: f" {word} " for word in _HINTS if len(word) == 1 and not word.isascii()}
_ELISION = re.compile("['’](?<=[dlDL].)(?=[aeiouhAEIOUHœ])")  # dell'uovo, d'arachide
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


def clause_before(words: list[str], start: int) -> list[str]:
    """The few words of the same clause that lead up to this place."""
    clause = words[max(0, start - 6) : start]
    while STOP in clause:
        clause = clause[clause.index(STOP) + 1 :]
    return clause


def is_denied(clause: list[str]) -> bool:
    """ "No nuts" is, but not "never without nuts" or "if you have no nuts"."""
    return not _NEGATING.isdisjoint(clause[-1:]) and _UNDOING.isdisjoint(clause[:-1])


def _words(text: str) -> list[str]:
    """A quicker reading than a line gets, since steps are long and only their words matter."""
    if "'" in text or "’" in text:
        text = _ELISION.sub(" ", text)
    text = text.replace("-like", " shaped").replace("-less", " free")
    if not text.isascii() or "&" in text:
        text = clean(text).replace("&", " and ").translate(_WIDE_MARKS)
    for mark in _STOPS:
        text = text.replace(mark, " \0 ")
    return list(map(_read, text.encode(errors="replace").translate(_MARKS, b"'").decode().split()))


def _respell(token: str) -> str:
    bare = token.lstrip(string.digits)
    word = stem(bare if len(bare) > 3 else token)  # "2eggs"
    if (word,) in MEANINGS or word in _HINTS:
        return word
    near = (known for known in _RESPELLED if known[:2] == word[:2] and len(word) > 4)
    return next((known for known in near if OSA.distance(known, word) <= 1), word)


_read = Memo(_respell).__getitem__
