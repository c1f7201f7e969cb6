"""From the measures in a line to one amount, and from that to grams."""

from collections.abc import Set
from dataclasses import dataclass

from foodsite.foods.food import Food
from foodsite.foods.phrases import Measure
from foodsite.foods.units import CENTIMETRES, CONTAINERS, EXACT, GRAMS, LOOSE, MILLILITRES

# Our own judgements, for foods that give no figure of their own.
_DENSITY = {"spice": 0.5, "vegetable": 0.55, "fruit": 0.65, "beverage": 1.0, "water": 1.0}
_PIECE_GRAMS = {
    "can": 400, "jar": 340, "package": 300, "bottle": 500, "envelope": 10, "bunch": 100,
    "head": 500, "clove": 3, "slice": 20, "stalk": 30, "sprig": 1, "leaf": 1, "stick": 30,
    "fillet": 150, "sheet": 20, "cube": 8, "ear": 150, "loaf": 500, "strip": 3, "wedge": 12,
}  # fmt: skip
_NEAREST_PIECE = {
    "can": ("jar", "package", "bottle"), "jar": ("can", "bottle", "package"),
    "package": ("can", "jar"), "bottle": ("jar", "can"), "strip": ("slice",),
    "loaf": ("package",), "head": ("bunch",), "bunch": ("head",), "leaf": ("sheet",),
    "sheet": ("leaf", "piece"), "stick": ("stalk", "piece"), "stalk": ("sprig", "piece"),
    "fillet": ("piece",), "ear": ("piece",), "clove": ("piece",), "cube": ("piece",),
}  # fmt: skip
_COUNTED_AS = ("piece", "fillet", "clove", "slice", "stalk", "sheet", "cube", "stick", "head",
               "ear", "leaf", "sprig", "can", "bunch", "package")  # fmt: skip
_SIZES = {"small": 0.7, "large": 1.35, "heaped": 1.3}
_GRAMS_PER_CM = 3.0  # of ginger or a similar root
_MOST_GRAMS = 1e6


@dataclass(slots=True)
class Amount:
    quantity: float
    quantity_max: float | None = None
    unit: str | None = None
    size: str = ""
    container: str | None = None
    each: Measure | None = None  # the size of one can or fillet
    total: list[Measure] | None = None  # the whole amount in exact units, to be added up

    @property
    def middle(self) -> float:
        return (self.quantity + (self.quantity_max or self.quantity)) / 2


def combine(
    leading: list[Measure], trailing: list[Measure], unit: str | None, notes: Set[str]
) -> Amount:
    """One amount from the measures before and after a food, and a unit word with no number."""
    first, *rest = leading
    amount = Amount(first.quantity, first.quantity_max, first.unit, first.size)
    if first.unit in EXACT:
        amount.container = unit if unit in CONTAINERS else None
        amount.total = _best_total(leading, trailing)
        return amount
    if first.unit in CENTIMETRES:
        return amount
    amount.unit = first.unit or unit
    amount.container = amount.unit if amount.unit in CONTAINERS else None
    each = "each" in notes
    sizes = [measure for measure in rest if measure.unit in EXACT]
    later = [m for m in trailing if m.unit in EXACT and m.joiner != "plus"]
    if sizes and (first.unit is None or amount.container or each) and sizes[0].joiner != "/":
        amount.each = sizes[0]
    elif later and (each or (amount.container and "total" not in notes)):
        amount.each = later[0]
    elif sizes or later:
        amount.total = _best_total(sizes or later, [])
    elif rest and rest[0].unit in CENTIMETRES and amount.unit in (None, "piece", "knob"):
        amount.each = rest[0]
    return amount


def _best_total(leading: list[Measure], trailing: list[Measure]) -> list[Measure]:
    """ "1 cup plus 2 tbsp (140 g)" states one amount twice; a weight is the better of the two."""
    statements: list[list[Measure]] = []
    for measure in leading + trailing:
        if measure.unit not in EXACT:
            continue
        previous = statements[-1][-1] if statements else None
        ounces = previous and (previous.unit, measure.unit, measure.joiner) == ("lb", "oz", "")
        if ounces or (previous and measure.joiner in ("plus", "and")):
            statements[-1].append(measure)
        else:
            statements.append([measure])
    return next((parts for parts in statements if parts[0].unit in GRAMS), statements[0])


def density(food: Food) -> float:
    return food.density or _DENSITY.get(food.group, 0.8)


def weigh(amount: Amount, food: Food) -> float | None:
    """Grams as the line states them, or None for a count of something with no known weight."""
    grams: float | None
    if amount.total:
        grams = sum(_measured(measure, food) for measure in amount.total)
    elif amount.each and amount.each.unit in EXACT:
        grams = amount.middle * _measured(amount.each, food)
    elif amount.each or amount.unit in CENTIMETRES:
        length = amount.each.quantity if amount.each else 1
        unit = (amount.each.unit if amount.each else amount.unit) or "cm"
        root = food.family in ("root", "spice", "seaweed") and food.typical < 10
        one = length * CENTIMETRES[unit] * _GRAMS_PER_CM if root else one_piece(food, None, "")
        grams = one and one * (amount.middle if root or amount.each else 1)
    else:
        one = one_piece(food, amount.unit, amount.size)
        grams = one and one * amount.middle
    return grams if grams is None or grams <= _MOST_GRAMS else None


def _measured(measure: Measure, food: Food) -> float:
    quantity = (measure.quantity + (measure.quantity_max or measure.quantity)) / 2
    if measure.unit in GRAMS:
        return quantity * GRAMS[measure.unit]
    heap = _SIZES["heaped"] if measure.size == "heaped" else 1
    return quantity * MILLILITRES[measure.unit or "ml"] * density(food) * heap


def counted_unit(food: Food) -> str | None:
    """What "2 of this food" counts."""
    return next((name for name in _COUNTED_AS if name in food.weights), None)


def one_piece(food: Food, unit: str | None, size: str) -> float | None:
    weights, scale = food.weights, _SIZES.get(size, 1)
    if unit is None or unit == "piece":
        if size in weights:
            return weights[size]
        if counted := counted_unit(food):
            whole = counted == "piece" and unit == "piece" and weights["piece"] > 600
            return 150 if whole else weights[counted] * (1 if food.family == "egg" else scale)
        return None
    if unit in weights:
        return weights[unit] * scale
    if unit in LOOSE:
        return LOOSE[unit] * density(food) * scale
    for other in _NEAREST_PIECE.get(unit, ()):
        if other in weights:
            return weights[other] * scale
    if unit == "head" and "piece" in weights:
        return weights["piece"] * scale
    usual = _PIECE_GRAMS.get(unit)
    # A packet of yeast is not 300 g: nothing comes in more than a few dozen servings.
    return usual and min(usual, 20 * food.typical) * scale
