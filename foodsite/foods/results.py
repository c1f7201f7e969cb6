"""What goes into an analysis, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class RecipeText:
    lines: Sequence[str]
    servings: float | None = None
    title: str = ""
    steps: Sequence[str] = ()
    course: str = "main"
    published: Mapping[str, float] = field(default_factory=dict)  # per serving, by nutrient


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    food: str | None = None  # key of the line's main food
    quantity: float | None = None
    quantity_max: float | None = None  # the upper end of "3-4"
    unit: str | None = None
    grams: float | None = None  # as the line states it, for the whole recipe; never an estimate
    recognised: bool = False
    heading: bool = False
    optional: bool = False
    doubt: str = ""  # what was not understood, in words for the reader


@dataclass(frozen=True, slots=True)
class AllergenSource:
    allergen: str
    food: str
    how: Literal["contains", "may_contain", "mentioned"]  # mentioned: in the title or steps


@dataclass(slots=True)
class Analysis:
    lines: list[Line]
    per_serving: dict[str, float | None]  # every name in NUTRIENTS
    provenance: dict[str, str]  # each nutrient: published, computed, estimated, partial or unknown
    checked: bool  # there is a food, and nothing is unrecognised
    has_amounts: bool
    allergens: frozenset[str]  # contains, may contain, or mentioned
    allergen_sources: list[AllergenSource]
    diets: frozenset[str]  # empty unless checked
    flags: frozenset[str]  # from RECIPE_FLAGS
    food_grams: dict[str, float]  # grams eaten per serving, estimated where amounts are missing
    # Every food and "family:<name>" that a line, the title or a step names or implies,
    # alternatives and the parts of compound foods included. Avoided foods are checked on this.
    traces: frozenset[str]
    taste: tuple[float, ...]  # along taste.TASTE_AXES
    servings: float | None = None  # those the figures are for: as given, or else estimated
    unknown_in_steps: Sequence[str] = ()  # what a step adds or serves, and the table lacks

    @property
    def unrecognised(self) -> list[str]:
        return [*(line.text for line in self.lines if not line.recognised), *self.unknown_in_steps]
