"""What follows from a recipe's text, as its rows store it. Needs no database."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.results import Analysis, RecipeText
from foodsite.recipes import bulk

LINE_COLUMNS = ("position", "text", "food", "quantity", "unit", "grams", "recognised", "heading")


class Derived(NamedTuple):
    columns: dict[str, Any]
    lines: list[tuple[Any, ...]]


@lru_cache(maxsize=2)
def edited_table(edits: str) -> FoodTable:
    """`edits` is the JSON of the added foods and aliases, which is cheap to send and compare."""
    return load_table().with_edits(*json.loads(edits))


def derive_all(edits: str, texts: Sequence[RecipeText]) -> list[Derived]:
    return [
        Derived(bulk.encoded(derived_fields(analysis)), _lines(analysis))
        for analysis in analyze_many(texts, edited_table(edits))
    ]


def derived_fields(analysis: Analysis) -> dict[str, Any]:
    provenance = defaultdict(list)
    for nutrient, how in analysis.provenance.items():
        provenance[how].append(nutrient)
    return {
        # The packaged table's version: an edit marks only the recipes it touches as stale.
        "table_version": load_table().version,
        "recognised": analysis.checked,
        "has_amounts": analysis.has_amounts,
        "nutrients": analysis.per_serving,
        "provenance": dict(provenance),
        "allergens": sorted(analysis.allergens),
        "allergen_sources": [[s.allergen, s.food, s.how] for s in analysis.allergen_sources],
        "diets": sorted(analysis.diets),
        "flags": sorted(analysis.flags),
        "food_grams": {food: round(grams, 2) for food, grams in analysis.food_grams.items()},
        "traces": sorted(analysis.traces),
        "unrecognised": analysis.unrecognised,
        "taste": [round(value, 3) for value in analysis.taste],
    }


def _lines(analysis: Analysis) -> list[tuple[Any, ...]]:
    return [
        (at, x.text, x.food or "", x.quantity, x.unit or "", x.grams, x.recognised, x.heading)
        for at, x in enumerate(analysis.lines)
    ]
