"""Nutrients and litres per serving, for many recipes at once."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from foodsite.foods.estimate import FITTED, Floats, fit_grams
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.servings import Serving
from foodsite.foods.vocabulary import NUTRIENTS

_COOKED_MEAT = 0.72  # of its raw weight
_MOSTLY_MEASURED = 0.15  # a figure with more than this share guessed is called estimated
_FIT_COLUMNS = [NUTRIENTS.index(name) for name in FITTED]
_FIT_GROUP = 256


@dataclass(slots=True)
class Totals:
    grams: csr_array  # recipes x the table's foods, per serving
    values: Floats  # recipes x NUTRIENTS
    guessed: np.ndarray  # whether much of each value rests on a guess
    lacking: np.ndarray  # whether some food has no figure for it


def _per_gram(food: Food) -> list[float]:
    values = {name: value / 100 for name, value in food.nutrients.items()}
    if "sugar_g" in values:
        values["free_sugar_g"] = values["sugar_g"] * food.free_sugar
    red_meat = "red_meat" in food.flags and food.group == "meat"
    red_meat = red_meat and food.family not in ("stock", "animal_fat")
    ready = food.family == "cured_meat" or "cooked" in food.key
    values["red_meat_g"] = red_meat * (1 if ready else _COOKED_MEAT)
    values["fish_g"] = food.group == "seafood" and food.family in ("white_fish", "oily_fish")
    values["fruit_veg_g"] = "fruit_veg" in food.flags
    values["water_l"] = food.litres_per_kg / 1000
    return [values.get(name, math.nan) for name in NUTRIENTS]


@lru_cache(maxsize=4)
def _arrays(table: FoodTable) -> tuple[Floats, Floats, Floats]:
    """Foods x NUTRIENTS: the amount per gram, where it is missing, and the part filled in."""
    foods = table.foods.values()
    per_gram = np.array([_per_gram(food) for food in foods], dtype=float)
    filled = np.array([[name in food.filled for name in NUTRIENTS] for food in foods])
    missing = np.isnan(per_gram)
    per_gram[missing] = 0
    return per_gram, missing.astype(float), per_gram * filled


def add_up(
    servings: Sequence[Serving], published: Sequence[Mapping[str, float]], table: FoodTable
) -> Totals:
    per_gram, missing, filled = _arrays(table)
    rows = table.rows
    starts = np.cumsum([0, *(len(serving.foods) for serving in servings)])
    columns = np.array([rows[food.key] for s in servings for food in s.foods], dtype=np.int64)
    grams = np.array([value for s in servings for value in s.grams], dtype=float)
    guessed = np.array([value for s in servings for value in s.guessed], dtype=bool)
    unmeasured = [
        at for at, s in enumerate(servings) if s.foods and not s.has_amounts and published[at]
    ]
    unmeasured.sort(key=lambda at: len(servings[at].foods))
    for first in range(0, len(unmeasured), _FIT_GROUP):
        group = unmeasured[first : first + _FIT_GROUP]
        figures = np.array([[published[at].get(name, math.nan) for name in FITTED] for at in group])
        places = starts[group, None] + np.arange(len(servings[group[-1]].foods))
        real = places < starts[1:][group, None]
        places = np.where(real, places, 0)
        content = per_gram[:, _FIT_COLUMNS][columns[places]].transpose(0, 2, 1)
        grams[places[real]] = fit_grams(grams[places] * real, content, figures)[real]

    def spread(values: Floats) -> csr_array:
        return csr_array((values, columns, starts), shape=(len(servings), len(rows)))

    matrix = spread(grams)
    values = matrix @ per_gram
    doubtful = spread(grams * guessed) @ per_gram + spread(grams * ~guessed) @ filled
    return Totals(matrix, values, doubtful > _MOSTLY_MEASURED * values, matrix @ missing > 0)
