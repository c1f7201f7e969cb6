"""A recipe's taste, from its foods and their grams."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from foodsite.foods.entries import AROMAS
from foodsite.foods.foodtable import FoodTable

TASTE_AXES = ("sweet", "salty", "sour", "bitter", "umami", "fat", "heat", "pungency", *AROMAS)


@lru_cache(maxsize=4)
def _food_tastes(table: FoodTable) -> np.ndarray:
    return np.array(
        [
            [*food.taste, food.heat, food.pungency, *(100 * (a in food.aroma) for a in AROMAS)]
            for food in table.foods.values()
        ],
        dtype=float,
    )


def recipe_tastes(grams: csr_array, words: Sequence[list[str]], table: FoodTable) -> np.ndarray:
    """Recipes x TASTE_AXES, from 0 to 100.

    `grams` is recipes x the table's foods, per serving. `words` holds the stemmed words of each
    recipe's title and steps.
    """
    return grams @ _food_tastes(table) / np.maximum(grams.sum(axis=1), 1e-9)[:, None]
