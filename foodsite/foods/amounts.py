"""Amounts for people to read: a line scaled for the recipe page, and what to buy."""

from fractions import Fraction

from foodsite.foods.analysis import cached_reading
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.lines import MAX_LINE_LENGTH
from foodsite.foods.phrases import Measure, Sentence, read_sentence
from foodsite.foods.purchases import Purchase, add_purchases, line_purchases
from foodsite.foods.suggest import suggest_foods
from foodsite.foods.units import CENTIMETRES, EXACT, GRAMS, METRIC, MILLILITRES
from foodsite.foods.wording import Units, convert, plural, show_number, singular, unit_word
from foodsite.foods.words import TOKEN, clean

__all__ = ["Purchase", "add_purchases", "line_purchases", "show_line", "suggest_foods"]

_SPOONS = ("tsp", "tbsp")
_PINCH_ML = MILLILITRES["tsp"] / 10


def show_line(
    text: str, factor: float = 1, units: Units = "original", table: FoodTable | None = None
) -> str:
    """The line with its amounts multiplied and, if asked, converted. Pack and cut sizes stay."""
    if (factor == 1 and units == "original") or len(text) > MAX_LINE_LENGTH:
        return text
    reading = cached_reading(text, table)
    if reading.line.heading:
        return text
    shown = clean(text)
    sentence = read_sentence(shown, (table or load_table()).names)
    spans = [match.span() for match in TOKEN.finditer(shown)]
    edits = []
    for measure in _scalable(sentence):
        start, end = spans[measure.start][0], spans[measure.end - 1][1]
        unit_text = shown[spans[measure.number_end - 1][1] : end]
        new = _show_measure(measure, factor, units, unit_text)
        if new is None:
            continue
        if new == "a pinch" and shown[end : end + 1] == " " and shown[end + 1 : end + 4] != "of ":
            new += " of" if measure.start == 0 else ""
        edits.append((start, end, new))
        if measure.unit is None and (noun := _counted_noun(sentence, measure)) is not None:
            inflect = (
                plural if (measure.quantity_max or measure.quantity) * factor > 1.05 else singular
            )
            edits.append((*spans[noun], inflect(sentence.raw[noun])))
    for start, end, new in sorted(edits, reverse=True):
        shown = shown[:start] + new + shown[end:]
    return shown if edits else text


def _scalable(sentence: Sentence) -> list[Measure]:
    """The measures that say how much, as against how large each piece or pack is."""
    found: list[Measure] = []
    named = False
    for phrase in sentence.phrases:
        values = {term.value for _, term in phrase.others}
        if phrase.joiner in ("or", "plus", "and") and not phrase.bracketed:
            named = False
        for measure in phrase.measures:
            after_food = named or any(place < measure.start for place, _ in phrase.names)
            if not found or not _is_a_size(sentence, measure, found[-1], after_food, values):
                vague = sentence.words[measure.start] in ("a", "an") and measure.start
                if measure.unit not in ("percent", "other") and not (vague and not measure.unit):
                    found.append(measure)
        named = named or bool(phrase.names)
    return found


def _is_a_size(
    sentence: Sentence, measure: Measure, previous: Measure, after_food: bool, values: set[str]
) -> bool:
    if measure.unit in CENTIMETRES or "each" in values:
        return True
    before = sentence.words[max(0, measure.start - 2) : measure.start]
    if not measure.unit or measure.unit == "piece":
        return (
            "into" in before
            or "in" in before
            or (
                after_food
                and measure.joiner != "("
                and "about" not in before
                and "of" not in before
                and "from" not in before
            )
        )
    packed = previous.unit in ("can", "jar", "package", "bottle", "envelope")
    if (
        previous.unit not in EXACT
        and measure.unit in EXACT
        and measure.joiner not in ("or", "plus", "and", "with")
    ):
        in_pack = not {"can", "tin", "jar", "package"}.isdisjoint(sentence.words)
        return packed or in_pack or (not after_food and previous.unit is None)
    return False


def _counted_noun(sentence: Sentence, measure: Measure) -> int | None:
    """The word that a bare number counts, if it is plain which."""
    for phrase in sentence.phrases:
        if phrase.end <= measure.start:
            continue
        for place, term in phrase.others:
            if place >= measure.end and term.value in ("can", "jar", "package", "clove", "fillet"):
                return place
        if phrase.names:
            place, name = phrase.names[-1]
            english = name.words[-1] in name.food.key or name.words[-1] in name.food.uk
            counted = "piece" in name.food.weights or name.words[-1] in name.food.weights
            return (
                place + len(name.words) - 1
                if english and counted and place >= measure.end
                else None
            )
    return None


def _show_measure(measure: Measure, factor: float, units: Units, unit_text: str) -> str | None:
    """None where the measure would read as it already does."""
    unit = measure.unit
    ends = [value * factor for value in (measure.quantity, measure.quantity_max) if value]
    if not ends:
        return None
    if unit in MILLILITRES and ends[-1] * MILLILITRES[unit] < _PINCH_ML:
        return "a pinch"
    if unit == "pinch":
        ends = [max(1, round(value)) for value in ends]
    new_unit = unit
    if unit in EXACT:
        system = units if units != "original" else "metric" if unit in METRIC else "us"
        foreign = (unit in METRIC) != (system == "metric") and unit not in _SPOONS
        if foreign or (factor != 1 and not _reads_well(ends[0], unit)):
            within = "us" if unit in _SPOONS else system
            scale, new_unit = convert(ends[0], unit, within)
            ends = [value * scale for value in ends]
    if factor == 1 and new_unit == unit:
        return None
    numbers = "–".join(dict.fromkeys(show_number(value, new_unit) for value in ends))
    if new_unit != unit and new_unit:
        return f"{numbers} {unit_word(new_unit, ends[-1])}"
    *lead, word = unit_text.split(" ")
    if (
        len(word) > 2
        and word.lower() not in ("tsp", "tbsp", "tbs", "lbs", "pkg")
        and word.isalpha()
    ):
        word = plural(word) if ends[-1] > 1.05 else singular(word)
    return numbers + " ".join([*lead, word])


def _reads_well(quantity: float, unit: str) -> bool:
    if unit in METRIC:
        return 1 <= quantity < 1000 or (unit == "g" and quantity < 1)
    least = {"tsp": 0, "tbsp": 1, "cup": 0.24, "lb": 0.5}.get(unit, 0.5 if unit in GRAMS else 1)
    near = abs(quantity - Fraction(quantity).limit_denominator(4)) <= 0.04 * quantity
    return least <= quantity < {"tsp": 6, "tbsp": 12}.get(unit, 1e9) and (near or unit == "tsp")
