"""Computed nutrients against published ones, and litres with the amounts hidden."""

import re
from statistics import median

from scipy.stats import spearmanr

from foodsite.foods.analysis import analyze_many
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
    """Each recipe as Food.com would give it: bare names and seven figures per serving.

    The figures are the site's own, and then those computed from the hidden amounts. The second
    leaves out the sites whose figures are for another serving than their yield says.
    """
    real = analyze_many(map(recipe, samples))
    computed = [{name: one.per_serving[name] or 0 for name in FITTED} for one in real]
    measures = {}
    for name, figures in (
        ("litres_spearman", list(map(published, samples))),
        ("litres_spearman_given_computed_figures", computed),
    ):
        bare = [
            RecipeText(list(a.food_grams), published=f) for a, f in zip(real, figures, strict=True)
        ]
        litres = [
            (one.per_serving["water_l"], guess.per_serving["water_l"])
            for one, guess in zip(real, analyze_many(bare), strict=True)
            if one.has_amounts and one.per_serving["water_l"] and guess.per_serving["water_l"]
        ]
        if len(litres) > 2:
            measures[name] = (float(spearmanr(litres).statistic), len(litres))
    return measures
