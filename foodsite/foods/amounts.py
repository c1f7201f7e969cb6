"""An ingredient line as a cook reads it: scaled, and in their units."""

import math
from fractions import Fraction

from foodsite.foods.analysis import cached_reading
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.lines import MAX_LINE_LENGTH
from foodsite.foods.phrases import Measure, Sentence, read_sentence
from foodsite.foods.units import CENTIMETRES, CONTAINERS, EXACT, METRIC, MILLILITRES, NO_AMOUNT
from foodsite.foods.wording import Units, convert, inflect, rounded, show_number, unit_word
from foodsite.foods.words import TOKEN, clean, tokens

_SPOONS = ("tsp", "tbsp")
_PINCH, _PINCH_ML = "a pinch", MILLILITRES["tsp"] / 10
_PACKS = frozenset({"can", "tin", "jar", "package", "packet", "pack"})
_STARTS_AN_AMOUNT = ("or", "plus", "and", "with")
_ABBREVIATIONS = frozenset({"tsp", "tbsp", "tbs", "lbs", "pkg", "floz"})
_USUAL = {"tsp": (0, 6), "tbsp": (1, 12), "cup": (0.24, math.inf)}  # how many of each reads well


def show_line(
    text: str, factor: float = 1, units: Units = "original", table: FoodTable | None = None
) -> str:
    """The line with its amounts multiplied and, if asked, converted. Pack and cut sizes stay."""
    unchanged = factor == 1 and units == "original"
    if unchanged or len(text) > MAX_LINE_LENGTH or cached_reading(text, table).line.heading:
        return text
    shown = clean(text)
    sentence = read_sentence(shown, (table or load_table()).names)
    spans = [match.span() for match in TOKEN.finditer(shown)]
    edits = {}
    for measure in _scalable(sentence):
        start, end = spans[measure.start][0], spans[measure.end - 1][1]
        if _is_one_pack(sentence, measure):
            edits[start, start] = f"{show_number(factor)} × " * (factor != 1)
            continue
        unit_text = shown[spans[measure.number_end - 1][1] : end]
        if new := _show_measure(measure, factor, units, unit_text):
            bare = new == _PINCH and measure.start == 0 and not shown[end:].startswith(" of ")
            edits[start, end] = f"{new} of" if bare else new
        if new and not measure.unit and (noun := _counted_noun(sentence, measure)) is not None:
            count = rounded((measure.quantity_max or measure.quantity) * factor)
            edits[spans[noun]] = inflect(sentence.raw[noun], count)
    for (start, end), new in sorted(edits.items(), reverse=True):
        shown = shown[:start] + new + shown[end:]
    return shown if edits else text


def _scalable(sentence: Sentence) -> list[Measure]:
    """The measures that say how much, as against how large each piece or pack is."""
    found: list[Measure] = []
    named = False
    for phrase in sentence.phrases:
        if phrase.joiner in _STARTS_AN_AMOUNT and not phrase.bracketed:
            named = False
        each = any(term.value == "each" for _, term in phrase.others)
        for measure in phrase.measures:
            after_food = named or any(place < measure.start for place, _ in phrase.names)
            article = sentence.words[measure.start] in ("a", "an") and measure.start > 0
            if measure.unit in NO_AMOUNT or (article and not measure.unit):
                continue
            if found and (each or _is_a_size(sentence, measure, found[-1], after_food)):
                continue
            if found or not (after_food and measure.unit in CENTIMETRES):
                found.append(measure)
        named = named or bool(phrase.names)
    return found


def _is_a_size(sentence: Sentence, measure: Measure, previous: Measure, after_food: bool) -> bool:
    if measure.unit in CENTIMETRES:
        return True
    if measure.unit not in EXACT:
        before = set(sentence.words[max(0, measure.start - 2) : measure.start])
        restates = measure.joiner == "(" or before & {"about", "of", "from"}
        return bool(before & {"into", "in"}) or (after_food and not restates)
    if previous.unit in EXACT or measure.joiner in _STARTS_AN_AMOUNT:
        return False
    packed = previous.unit in CONTAINERS or not _PACKS.isdisjoint(sentence.words)
    return packed or (not after_food and previous.unit is None)


def _is_one_pack(sentence: Sentence, measure: Measure) -> bool:
    """Twice a "400 g tin" is two of them, not a larger tin."""
    following = sentence.words[measure.end : measure.end + 1]
    return measure.start == 0 and measure.unit in EXACT and not _PACKS.isdisjoint(following)


def _counted_noun(sentence: Sentence, measure: Measure) -> int | None:
    """The word that a bare number counts, if it is plain which."""
    for phrase in sentence.phrases:
        for place, term in phrase.others:
            if place >= measure.end and (term.value in CONTAINERS or term.value == "clove"):
                return place
        for place, name in phrase.names[-1:]:
            if place >= measure.end:
                food, noun = name.food, name.words[-1]
                english = noun in tokens(f"{food.key} {food.uk}") or noun in food.weights
                return place + len(name.words) - 1 if english and food.weights else None
    return None


def _show_measure(measure: Measure, factor: float, units: Units, unit_text: str) -> str | None:
    """None where the measure would read as it already does."""
    unit = new_unit = measure.unit
    ends = [value * factor for value in (measure.quantity, measure.quantity_max) if value]
    if not ends:
        return None
    if unit in MILLILITRES and ends[-1] * MILLILITRES[unit] < _PINCH_ML:
        return _PINCH
    if unit in ("pinch", "dash", "drop"):
        ends = [max(1, round(value)) for value in ends]
    if unit in EXACT:
        own = "metric" if unit in METRIC else "us"
        system = own if units == "original" or unit in _SPOONS else units
        if system != own or (factor != 1 and not _reads_well(ends[0], unit)):
            scale, new_unit = convert(ends[0], unit, system)
            ends = [value * scale for value in ends]
        if unit in _SPOONS and new_unit == "cup" and units != "us":
            new_unit, ends = "tbsp", [value * 16 for value in ends]
    if factor == 1 and new_unit == unit:
        return None
    ends = [rounded(value, new_unit) for value in ends]
    numbers = "–".join(dict.fromkeys(show_number(value, new_unit) for value in ends))
    if new_unit != unit and new_unit:
        return f"{numbers} {unit_word(new_unit, ends[-1])}"
    *lead, word = unit_text.split(" ")
    spelled_out = len(word) > 2 and word.isalpha() and word.lower() not in _ABBREVIATIONS
    return numbers + " ".join([*lead, inflect(word, ends[-1]) if spelled_out else word])


def _reads_well(quantity: float, unit: str) -> bool:
    if unit in METRIC:
        return 1 <= quantity < 1000
    least, most = _USUAL.get(unit, (0.5, math.inf))
    near = abs(quantity - Fraction(quantity).limit_denominator(4)) <= 0.04 * quantity
    return least <= quantity < most and (near or unit == "tsp")
