"""Numbers, units and plurals as a cook writes them."""

import math
from typing import Literal

from foodsite.foods.units import GRAMS, METRIC, MILLILITRES

Units = Literal["original", "metric", "us"]

_FRACTIONS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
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


def show_number(value: float, unit: str | None = None) -> str:
    """Two figures or so for metric units, kitchen fractions for the rest; never zero."""
    if unit in METRIC:
        if value >= 100:
            step = 5 if value < 500 else 10 if value < 850 else 25
            return str(step * round(value / step))
        places = 2 if unit in ("kg", "l") else 0 if value >= 10 else 1
        return f"{max(round(value, places), 0.1):g}"
    if value >= 20:
        return str(round(value))
    nearest = max(_nearest(value), 1 / 8)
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
