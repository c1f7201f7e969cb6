"""An analysis as `foodsite analyze` prints it."""

from typing import Any

from foodsite.foods.results import Analysis
from foodsite.foods.vocabulary import ALLERGENS, DIETS


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    return {
        "lines": [
            {
                "text": line.text,
                "food": line.food,
                "quantity": line.quantity,
                "unit": line.unit,
                "grams": line.grams,
            }
            for line in analysis.lines
        ],
        "per_serving": dict(analysis.per_serving),
        "allergens": [name for name in ALLERGENS if name in analysis.allergens],
        "diets": [name for name in DIETS if name in analysis.diets],
        "unrecognised": analysis.unrecognised,
    }
