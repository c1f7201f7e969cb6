"""Equation 1, term by term: where a serving's litres come from."""

from collections.abc import Mapping
from dataclasses import dataclass

from foodsite.foods.food import CLASS_FIGURE, Food
from foodsite.foods.foodtable import FoodTable

COLOURS = ("green", "blue", "grey")


@dataclass(frozen=True)
class Part:
    food: Food
    grams: float

    @property
    def litres(self) -> float:
        return self.grams * self.food.litres_per_kg / 1000

    @property
    def from_class(self) -> bool:
        return self.food.water_source == CLASS_FIGURE

    @property
    def colours(self) -> dict[str, float]:
        """Empty where the source does not divide its figure."""
        per_kg = {colour: getattr(self.food, colour) for colour in COLOURS}
        return {c: self.grams * litres / 1000 for c, litres in per_kg.items() if litres is not None}


@dataclass(frozen=True)
class Breakdown:
    parts: list[Part]  # thirstiest first

    @classmethod
    def of(cls, food_grams: Mapping[str, float], table: FoodTable) -> Breakdown:
        parts = [Part(table.foods[key], g) for key, g in food_grams.items() if key in table.foods]
        return cls(sorted(parts, key=lambda part: -part.litres))

    @property
    def litres(self) -> float:
        return sum(part.litres for part in self.parts)

    @property
    def class_share(self) -> float:
        """Of the litres, how much rests on class figures."""
        return sum(part.litres for part in self.parts if part.from_class) / (self.litres or 1)

    @property
    def colours(self) -> dict[str, float]:
        divided = [part.colours for part in self.parts]
        return {colour: sum(part.get(colour, 0) for part in divided) for colour in COLOURS}

    @property
    def undivided(self) -> float:
        return sum(part.litres for part in self.parts if not part.colours)
