"""What lines ask the shopper to buy, added up to one buyable amount for each food."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from foodsite.foods.analysis import cached_reading
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.items import Item
from foodsite.foods.units import CENTIMETRES, EXACT, GRAMS, LOOSE, MILLILITRES
from foodsite.foods.weighing import counted_unit, one_piece
from foodsite.foods.wording import Units, convert, show_number, unit_word

_SOLD_WHOLE = ("piece", "can", "jar", "package", "bottle", "bunch", "head", "envelope", "loaf")
_POURED = frozenset({"milk", "cream", "plant_milk", "oil", "vinegar", "stock", "juice", "wine",
                     "beer", "spirit", "soft_drink", "water"})  # fmt: skip
_SLACK = 0.05  # of a piece: 2.02 eggs are 2 eggs


@dataclass(frozen=True, slots=True)
class Purchase:
    """An amount of one food, as bought. With no amount at all, it is "some"."""

    food: Food
    grams: float = 0
    millilitres: float = 0  # only of a food with no known density
    pieces: Mapping[str, float] = field(default_factory=dict)  # only those of no known weight
    counted: str | None = None  # the piece that the lines count in: "piece", "can", "clove"
    piece_grams: float | None = None  # the weight of one such piece
    optional: bool = False

    @property
    def has_amount(self) -> bool:
        return bool(self.grams or self.millilitres or self.pieces)

    @property
    def count(self) -> int | None:
        """Whole pieces to buy, for a food that is counted."""
        if not (self.grams and self.piece_grams):
            return None
        return max(1, math.ceil(self.grams / self.piece_grams - _SLACK))

    def __add__(self, other: Purchase) -> Purchase:
        pieces = {
            u: self.pieces.get(u, 0) + other.pieces.get(u, 0)
            for u in {**self.pieces, **other.pieces}
        }
        counting = max(self, other, key=lambda one: (one.counted in _SOLD_WHOLE, bool(one.counted)))
        mixed = self.grams and other.grams and self.counted != other.counted
        weighed = mixed and counting.counted not in _SOLD_WHOLE
        return Purchase(
            self.food,
            self.grams + other.grams,
            self.millilitres + other.millilitres,
            pieces,
            None if weighed else counting.counted,
            None if weighed else counting.piece_grams,
            self.optional and other.optional,
        )

    def less(self, grams: float) -> Purchase | None:
        """What is left to buy with this much at home; None when that is nothing."""
        left = replace(self, grams=max(0.0, round(self.grams - grams, 6)))
        return left if left.has_amount else None

    def show(self, units: Units = "metric") -> str:
        """ "6", "2 cans (400 g each)", "325 g", "200 g + 1 cup", or "" for some."""
        system = "us" if units == "us" else "metric"
        parts = []
        if self.count and self.counted == "piece":
            parts.append(str(self.count))
        elif self.count and self.counted and self.piece_grams:
            pieces = f"{self.count} {unit_word(self.counted, self.count)}"
            grams = round(
                self.piece_grams, -1 if system == "metric" and self.piece_grams > 99 else 1
            )
            size = _show(grams, "g", system) + (" each" if self.count > 1 else "")
            packed = self.counted in ("can", "jar", "package", "bottle")
            parts.append(f"{pieces} ({size})" if packed else pieces)
        elif self.grams and self.food.density and self._is_spooned(system):
            parts.append(_show(self.grams / self.food.density, "ml", system))
        elif self.grams:
            parts.append(_show(self.grams, "g", system))
        if self.millilitres:
            parts.append(_show(self.millilitres, "ml", system))
        for unit, quantity in self.pieces.items():
            whole = max(1, math.ceil(quantity - _SLACK))
            parts.append(str(whole) if unit == "piece" else f"{whole} {unit_word(unit, whole)}")
        return " + ".join(parts)

    def _is_spooned(self, system: str) -> bool:
        return self.food.family in _POURED or (system == "us" and self.grams < GRAMS["oz"])


def _show(quantity: float, unit: str, system: str) -> str:
    scale, unit = convert(quantity, unit, system)
    return f"{show_number(quantity * scale, unit)} {unit_word(unit, quantity * scale)}"


def line_purchases(text: str, factor: float = 1, table: FoodTable | None = None) -> list[Purchase]:
    """Each food that a line asks for, times `factor`. Of alternatives, the first.

    Empty for a heading, for tap water, and for a line in which no food was found.
    """
    reading = cached_reading(text, table)
    return [
        replace(_purchase(item, factor), optional=reading.line.optional)
        for item in reading.items
        if item.food.key not in ("water", "ice", "pasta water", "kitchen equipment")
    ]


def _purchase(item: Item, factor: float) -> Purchase:
    food, amount = item.bought, item.amount
    if amount is None:
        return Purchase(food)
    upper = (amount.quantity_max or amount.quantity) / amount.middle  # enough for all of a range
    quantity = amount.middle * upper * item.share * factor
    if item.grams is None:
        return Purchase(food, pieces={amount.unit or "piece": quantity})
    grams = item.grams * upper * factor
    stated = amount.total[0].unit if amount.total else amount.unit
    if stated in MILLILITRES or stated in LOOSE:
        if food.density is None and stated in MILLILITRES:
            return Purchase(
                food, millilitres=quantity * MILLILITRES.get(amount.unit or "", 0) or grams
            )
        grams /= food.edible * (1 if amount.container else food.drained)
    if amount.unit in EXACT or amount.unit in LOOSE or amount.unit in CENTIMETRES:
        return _measured(food, grams, item.grams if amount.container else None, amount.container)
    unit = amount.unit or counted_unit(food) or "piece"
    if amount.container:
        return Purchase(food, grams, counted=unit, piece_grams=grams / quantity)
    if amount.total or amount.each:
        return Purchase(food, grams)
    # Three eggs are three eggs, whether the line calls them large or not.
    one = one_piece(food, unit, "") or grams / quantity
    return Purchase(food, quantity * one, counted=unit, piece_grams=one)


def _measured(food: Food, grams: float, pack: float | None, container: str | None) -> Purchase:
    """A food given by weight or volume is still bought whole if it is an egg or comes in a can."""
    if container:
        return Purchase(food, grams, counted=container, piece_grams=pack)
    if food.family == "egg" and "piece" in food.weights:
        return Purchase(food, grams, counted="piece", piece_grams=food.weights["piece"])
    if food.key.startswith("canned") and "can" in food.weights:
        return Purchase(food, grams, counted="can", piece_grams=food.weights["can"])
    return Purchase(food, grams)
