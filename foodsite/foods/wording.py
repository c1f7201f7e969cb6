"""Numbers, units and plurals as a cook writes them."""

import math
from typing import Literal

from foodsite.foods.units import EXACT, GRAMS, METRIC, MILLILITRES

Units = Literal["original", "metric", "us"]

_FRACTIONS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_METRIC_STEPS = ((2, 0.1), (5, 0.5), (30, 1), (500, 5), (850, 10), (math.inf, 25))  # below, step
_IRREGULAR = {
    "leaf": "leaves", "loaf": "loaves", "half": "halves", "tomato": "tomatoes",
    "potato": "potatoes", "mango": "mangoes", "chilli": "chillies", "chili": "chilies",
    "cookie": "cookies", "brioche": "brioches",
}  # fmt: skip
_SINGULAR = {many: one for one, many in _IRREGULAR.items()}
_UNCOUNTED = frozenset({"fish", "salmon", "trout", "cod", "shrimp", "squid", "garlic", "choy",
                        "mackerel", "corn", "celery", "broccoli", "bread", "naan"})  # fmt: skip
# Each unit with the least amount of it that reads well, largest first.
_LADDERS = {
    ("metric", True): (("kg", 1), ("g", 0)),
    ("metric", False): (("l", 1), ("ml", 0)),
    ("us", True): (("lb", 1), ("oz", 0)),
    ("us", False): (("cup", 0.24), ("tbsp", 0.99), ("tsp", 0)),
}


def convert(quantity: float, unit: str, units: str) -> tuple[float, str]:
    """The unit of this system that suits the amount, and what to multiply the quantity by."""
    sizes = GRAMS if unit in GRAMS else MILLILITRES
    for name, least in _LADDERS[units, unit in GRAMS]:
        scale = sizes[unit] / sizes[name]
        value = quantity * scale
        written = round(value * 2) / 2 if name == "tbsp" else _nearest(value)
        awkward = units == "us" and value < 2 and abs(written - value) > 0.08 * value
        if value >= least and not (least and awkward):
            break
    return (1, unit) if name == "oz" and value < 0.2 else (scale, name)


def rounded(value: float, unit: str | None = None) -> float:
    """What a cook would weigh, measure or count out; never zero."""
    if unit in ("kg", "l"):
        return max(round(value, 2), 0.1)
    if unit in METRIC:
        step = next(step for below, step in _METRIC_STEPS if value < below)
        return max(round(step * round(value / step), 1), 0.1)
    if unit in EXACT or unit == "stick":
        return round(value) if value >= 20 else max(_nearest(value), 1 / 8)
    parts = 4 if value < 1 else 2 if value < 5 else 1
    return max(math.floor(value * parts + 0.5) / parts, 1 / 4) if value > 1 / 6 else 1 / 8


def show_number(value: float, unit: str | None = None) -> str:
    """Decimals for metric units, and kitchen fractions for the rest."""
    nearest = rounded(value, unit)
    if unit in METRIC:
        return f"{nearest:.2f}".rstrip("0").rstrip(".")
    whole = math.floor(nearest)
    part = min(_FRACTIONS, key=lambda fraction: abs(fraction - (nearest - whole)))
    return f"{whole or ''}{_FRACTIONS[part]}"


def _nearest(value: float) -> float:
    whole = math.floor(value)
    parts = [0, 1 / 2, 1] if whole > 4 else [p for p in _FRACTIONS if not whole or p != 1 / 8]
    return whole + min(parts, key=lambda part: abs(whole + part - value))


def unit_word(unit: str, quantity: float) -> str:
    abbreviated = unit in METRIC or unit in ("tsp", "tbsp", "oz", "lb", "fl oz")
    return unit if abbreviated else inflect(unit, quantity)


def inflect(word: str, quantity: float) -> str:
    return _plural(word) if quantity > 1.15 else _singular(word)


def _plural(word: str) -> str:
    if word.lower() in _IRREGULAR:
        return word[0] + _IRREGULAR[word.lower()][1:]
    if word.lower() in _UNCOUNTED or (word.endswith("s") and not word.endswith("ss")):
        return word
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("ch", "sh", "ss", "x")) else "s")


def _singular(word: str) -> str:
    if word.lower() in _SINGULAR:
        return word[0] + _SINGULAR[word.lower()][1:]
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) else word
