"""A line cut into phrases at its commas, brackets and joining words."""

from dataclasses import dataclass, field

from foodsite.foods.lexicon import Kind, Words
from foodsite.foods.names import Name, Names, Term
from foodsite.foods.units import EXACT
from foodsite.foods.words import TOKEN, number, stem

_VAGUE = ("2", "3")

Terms = list[tuple[int, Term]]


@dataclass(slots=True)
class Measure:
    quantity: float
    start: int  # places among the line's tokens: where it starts,
    number_end: int  # where its number or range ends,
    end: int  # and where its unit ends
    joiner: str  # what came just before it
    quantity_max: float | None = None
    unit: str | None = None
    size: str = ""


@dataclass(slots=True)
class Phrase:
    joiner: str
    bracketed: bool
    start: int
    end: int = 0
    measures: list[Measure] = field(default_factory=list)
    names: list[tuple[int, Name]] = field(default_factory=list)
    others: Terms = field(default_factory=list)  # every term that is neither of those
    also: list[Name] = field(default_factory=list)  # a second way to read its name


@dataclass(slots=True)
class Sentence:
    raw: list[str]
    words: Words
    phrases: list[Phrase]


def read_sentence(text: str, names: Names) -> Sentence:
    raw = TOKEN.findall(text)
    words = tuple(map(stem, raw))
    terms = names.terms(words)
    phrase = Phrase("", False, 0)
    phrases = [phrase]
    depth = at = 0
    while at < len(terms):
        place, term = terms[at]
        kind = term.kind
        at += 1
        if kind is Kind.FOOD and term.name:
            phrase.names.append((place, term.name))
        elif kind is Kind.JOINER:
            joiner = term.value
            depth = max(0, depth + (joiner == "(") - (joiner == ")"))
            if phrase.start == place and phrase.joiner in ("or", "plus", "not"):
                joiner = phrase.joiner  # as in "or, if you like, ..."
            phrase.end = place
            phrase = Phrase(joiner, depth > 0, place + term.length)
            phrases.append(phrase)
        elif kind is Kind.NUMBER:
            at = _read_measure(terms, at - 1, raw, phrase)
        else:
            phrase.others.append((place, term))
    phrase.end = len(words)
    return Sentence(raw, words, phrases)


def _value(terms: Terms, at: int, raw: list[str]) -> float | None:
    if at >= len(terms) or terms[at][1].kind is not Kind.NUMBER:
        return None
    place, term = terms[at]
    return float(term.value) if term.value else number(raw[place])


def _read_measure(terms: Terms, at: int, raw: list[str], phrase: Phrase) -> int:
    """Add the number or range at `at`, with its size and unit, and return where it stops."""
    start, first = terms[at]
    quantity, upper = _value(terms, at, raw) or 0.0, None
    at += 1
    if raw[start].lower() in ("a", "an") and at < len(terms) and terms[at][1].value in _VAGUE:
        return at  # "a couple", "a few"
    if at < len(terms) and terms[at][1].value in ("-", "to", "or"):
        upper = _value(terms, at + 1, raw)
        if upper is not None and quantity < upper and not _is_pack(terms, at + 2, quantity, upper):
            at += 2
        else:
            upper = None
    number_end = terms[at - 1][0] + terms[at - 1][1].length
    joiner = phrase.joiner if not phrase.measures else ""
    measure = Measure(quantity, start, number_end, number_end, joiner, upper)
    ahead = at
    while ahead < len(terms):
        place, term = terms[ahead]
        ahead += 1
        if term.kind is Kind.SIZE:
            measure.size, at = term.value, ahead
        elif term.value == "dozen":
            measure.quantity, measure.quantity_max = quantity * 12, upper and upper * 12
            measure.number_end = measure.end = place + 1
            at = ahead
        elif term.kind is Kind.UNIT:
            measure.unit = "tbsp" if raw[place] == "T" else term.value
            measure.end, at = place + term.length, ahead
            if term.name:
                phrase.others.append((place, term))
            break
        elif raw[place] == "in" and place == number_end and not first.value:
            measure.unit, measure.end, at = "inch", place + 1, ahead
            break
        elif raw[place] not in ("thin", "thick", "fat", "whole", "full", "fresh", "of", "a"):
            break
    phrase.measures.append(measure)
    return at


def _is_pack(terms: Terms, at: int, count: float, size: float) -> bool:
    """Whether "1-14 oz" is one pack of 14 oz rather than a range."""
    return size >= 5 * count >= 5 and at < len(terms) and terms[at][1].value in EXACT
