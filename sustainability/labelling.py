"""A recipe's litres and label, by the cut-points of the current build."""

import math

import numpy as np

from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.models import Recipe
from sustainability.water import labels

STEP = "water"
_MOST_UNKNOWN_SHARE = 0.25


def litres_of(recipe: Recipe) -> float:
    """Per serving. NaN where so many lines are unknown that a label would flatter the dish."""
    litres, unknown = recipe.nutrients.get("water_l"), len(recipe.unrecognised)
    if litres is None or unknown > _MOST_UNKNOWN_SHARE * (unknown + len(recipe.food_grams)):
        return math.nan
    # As the build stores it, so that a dish on a cut-point has one label everywhere.
    return float(np.float32(litres))


def label_of(recipe: Recipe, cuts: np.ndarray) -> int:
    return int(labels.label(np.array([litres_of(recipe)]), cuts[COURSES.index(recipe.course)])[0])


def show_litres(litres: float) -> str:
    """Three figures at most: the sources are world averages."""
    if not math.isfinite(litres):
        return "unknown"
    return f"{round(litres, 3 - len(str(round(litres)))) if litres >= 1000 else litres:,.0f} L"
