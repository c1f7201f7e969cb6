"""What Explore precomputes: both vectors of every public recipe."""

from array import array
from collections.abc import Callable, Mapping
from dataclasses import asdict

import numpy as np
from scipy.sparse import csr_array

from foodsite.datasets.builds import BuildContext
from foodsite.foods.taste import TASTE_AXES
from foodsite.recipes.derive import site_table
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Arrays
from travel.maths.vectors import WIDTH, fit_space

_NO_TASTE = [0.0] * len(TASTE_AXES)
_ROWS_PER_BLOCK = 20_000


class DishCollector:
    def __init__(self, rows: Mapping[str, int]) -> None:
        self.rows = rows
        self._tastes, self._grams = array("f"), array("f")
        self._foods, self._starts = array("i"), array("i", [0])

    def add(self, recipe: Recipe) -> None:
        # A row that waits to be derived again may have other axes.
        self._tastes.extend(recipe.taste if len(recipe.taste) == len(_NO_TASTE) else _NO_TASTE)
        for key, grams in recipe.food_grams.items():
            if key in self.rows:
                self._foods.append(self.rows[key])
                self._grams.append(grams)
        self._starts.append(len(self._foods))

    def tastes(self) -> np.ndarray:
        return np.array(self._tastes).reshape(-1, len(TASTE_AXES))

    def grams(self) -> csr_array:
        parts = (np.array(self._grams), np.array(self._foods), np.array(self._starts))
        return csr_array(parts, shape=(len(self._starts) - 1, len(self.rows)))


def read_recipes(context: BuildContext) -> Callable[[Recipe], None]:
    table = site_table()
    collector = DishCollector(table.rows)
    context.shared["travel"] = table, collector
    return collector.add


def build_travel(context: BuildContext) -> Arrays:
    context.progress(0, "Placing dishes by taste and ingredients")
    table, collector = context.shared.pop("travel")
    grams = collector.grams()
    count = grams.shape[0]
    space = fit_space(grams, table)
    vectors = np.empty((count, WIDTH), np.float16)
    for start in range(0, count, _ROWS_PER_BLOCK):
        block = slice(start, start + _ROWS_PER_BLOCK)
        vectors[block] = space.vectors(grams[block])
    return asdict(space) | {
        "tastes": collector.tastes().astype(np.float16),
        "ingredients": vectors,
        "food_starts": grams.indptr,
        "food_rows": grams.indices,
        "cooks": np.bincount(context.shared["training"].events.item, minlength=count),
    }
