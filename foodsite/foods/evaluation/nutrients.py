"""Computed nutrients against published ones, and litres with the amounts hidden."""

import re
from statistics import median

from scipy.stats import spearmanr

from foodsite.foods.analysis import analyze_many, cached_reading
from foodsite.foods.estimate import FITTED
from foodsite.foods.evaluation.sources import Measures, Sample
from foodsite.foods.results import RecipeText

_SCHEMA_ORG = {
    "kcal": "calories", "protein_g": "proteinContent", "fat_g": "fatContent",
    "carb_g": "carbohydrateContent", "sodium_mg": "sodiumContent", "sugar_g": "sugarContent",
    "sat_fat_g": "saturatedFatContent",
}  # fmt: skip
_SCORED = ("kcal", "protein_g", "fat_g", "carb_g", "sodium_mg")


def _figure(text: object) -> float | None:
    match = re.search(r"\d+(?:\.\d+)?", str(text).replace(",", ""))
    return float(match.group()) if match else None


def published(sample: Sample) -> dict[str, float]:
    stated = sample.row["nutrients"]
    figures = {name: _figure(stated.get(field)) for name, field in _SCHEMA_ORG.items()}
    return {name: value for name, value in figures.items() if value is not None}


def recipe(sample: Sample) -> RecipeText:
    return RecipeText(sample.lines, _figure(sample.row["yields"]), sample.row["title"])


def errors(samples: list[Sample]) -> Measures:
    """Median relative error per serving over all recipes, wholly recognised or not."""
    pairs = list(zip(analyze_many(map(recipe, samples)), map(published, samples), strict=True))
    measures = {}
    for name in _SCORED:
        gaps = [
            abs((analysis.per_serving[name] or 0) / stated[name] - 1)
            for analysis, stated in pairs
            if stated.get(name)
        ]
        if gaps:
            measures[f"median_error_{name}"] = (median(gaps), len(gaps))
    return measures


def litres_without_amounts(samples: list[Sample]) -> Measures:
    """Each recipe as Food.com would give it: bare names and the site's own seven figures."""
    hidden = [
        RecipeText(
            [item.food.key for text in sample.lines for item in cached_reading(text).items],
            title=sample.row["title"],
            published={name: value for name, value in published(sample).items() if name in FITTED},
        )
        for sample in samples
    ]
    pairs = zip(analyze_many(map(recipe, samples)), analyze_many(hidden), strict=True)
    litres = [
        (real.per_serving["water_l"], guess.per_serving["water_l"])
        for real, guess in pairs
        if real.has_amounts and real.per_serving["water_l"] and guess.per_serving["water_l"]
    ]
    if len(litres) < 3:
        return {}
    return {"litres_spearman": (float(spearmanr(litres).statistic), len(litres))}
