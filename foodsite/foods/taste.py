"""A recipe's taste, from its foods, their grams and how it is cooked.

Concentrations add up, but the tongue saturates. So each food's labelled taste is turned into a
dose, doses are mixed by weight, and the mixture is turned back. figures/taste.csv then weighs that
against the dish's sugar, sodium and fat; `foodsite evaluate travel` fits it to a tasting panel.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy.sparse import csr_array

from foodsite.foods.entries import AROMAS, read_figures
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.words import stem

BASIC_TASTES = ("sweet", "salty", "sour", "bitter", "umami", "fat")
_METHOD_WORDS = {
    "fried": "fry fried frying saute sauteed sear seared wok",
    "grilled": "grill grilled broil broiled barbecue barbecued bbq char charred griddle",
    "baked": "bake baked roast oven",
    "simmered": "simmer simmered simmering braise braised stew stewed poach poached boil boiled",
    "steamed": "steam steamed steamer",
}
METHODS = tuple(_METHOD_WORDS)
TASTE_AXES = (*BASIC_TASTES, "heat", "pungency", *AROMAS, *METHODS)
CUES = ("base", "labelled", "sugar", "sodium", "fat")

_METHOD_OF_WORD = {
    stem(word): at for at, words in enumerate(_METHOD_WORDS.values()) for word in words.split()
}
_COOKING_WORDS = frozenset(_METHOD_OF_WORD)
_SATURATION = 103
# Per 100 g, the amount that gives half of the strongest sensation.
_HALF_STRENGTH = {"sugar_g": 15, "sodium_mg": 400, "fat_g": 20}
_SWELLING_FAMILIES = frozenset({"rice", "pasta", "noodle", "grain", "lentil", "bean", "chickpea"})
_DRY_KCAL, _SWELLING = 300, 1.5
_MOST_WATER_G = 400  # in one serving; more than this is for boiling, and is poured away


@dataclass(frozen=True)
class _Figures:
    """Per gram of each food."""

    doses: np.ndarray
    nutrients: np.ndarray
    masses: np.ndarray  # solid, water, and water soaked up in cooking
    accents: np.ndarray  # heat, pungency and aromas, per square root of a gram


def _masses(food: Food) -> tuple[float, float, float]:
    dry = food.family in _SWELLING_FAMILIES and food.nutrients.get("kcal", 0) > _DRY_KCAL
    water = food.family == "water"
    return not water, water, _SWELLING * (dry and not food.key.endswith("flour"))


def _accents(food: Food) -> list[float]:
    """A usual helping counts the same, be it a pinch of cayenne or a bowl of kimchi."""
    strengths = [1.5 * (food.heat / 100) ** 1.5, 2 * (food.pungency / 100) ** 2]
    strengths += [0.5 * (aroma in food.aroma) for aroma in AROMAS]
    return [strength / max(food.typical, 0.05) ** 0.5 for strength in strengths]


@lru_cache(maxsize=4)
def _figures(table: FoodTable) -> _Figures:
    foods = table.foods.values()
    labels = np.array([food.taste for food in foods], float).clip(0, 100)
    nutrients = [
        [food.nutrients.get(name, 0) / half for name, half in _HALF_STRENGTH.items()]
        for food in foods
    ]
    return _Figures(
        labels / (_SATURATION - labels),
        np.array(nutrients, float),
        np.array([_masses(food) for food in foods], float),
        np.array([_accents(food) for food in foods]),
    )


@cache
def calibration() -> np.ndarray:
    """BASIC_TASTES x CUES."""
    rows = read_figures("taste")
    return np.array([[float(rows[taste][cue]) for cue in CUES] for taste in BASIC_TASTES])


def taste_cues(grams: csr_array, table: FoodTable) -> np.ndarray:
    """Recipes x BASIC_TASTES x CUES: what the calibration weighs."""
    figures = _figures(table)
    solid, water, soaked_up = (grams @ figures.masses).T
    served = np.maximum(solid + np.maximum(water.clip(max=_MOST_WATER_G), soaked_up), 1e-9)[:, None]
    doses, nutrients = grams @ figures.doses / served, grams @ figures.nutrients / served
    cues = np.empty((grams.shape[0], len(BASIC_TASTES), len(CUES)))
    cues[:, :, 0] = (solid + water > 0)[:, None]
    cues[:, :, 1] = _SATURATION * doses / (1 + doses)
    cues[:, :, 2:] = (100 * nutrients / (1 + nutrients))[:, None, :]
    return cues


def recipe_tastes(grams: csr_array, words: Sequence[list[str]], table: FoodTable) -> np.ndarray:
    """Recipes x TASTE_AXES, from 0 to 100.

    `grams` is recipes x the table's foods, per serving. `words` holds the stemmed words of each
    recipe's title and steps.
    """
    basic = (taste_cues(grams, table) * calibration()).sum(axis=2).clip(0, 100)
    # Built directly, as SciPy's own sqrt would reorder the caller's entries.
    helpings = csr_array((np.sqrt(grams.data), grams.indices, grams.indptr), grams.shape)
    accents = -100 * np.expm1(-(helpings @ _figures(table).accents))
    methods = np.zeros((len(words), len(METHODS)))
    for at, used in enumerate(words):
        for word in _COOKING_WORDS.intersection(used):
            methods[at, _METHOD_OF_WORD[word]] = 100
    return np.hstack([basic, accents, methods])
