"""SHARE's health filter: the cosine between a recipe and a condition's target. No Django."""

from collections.abc import Collection

import numpy as np

from foodsite.foods.vocabulary import NUTRIENTS

REMOVED_SHARE = 0.2

# Which way each condition wants a nutrient (per kcal) or a flag to go.
_DIRECTIONS = {
    "cancer": {"protein_g": 1, "fibre_g": 1, "red_meat_g": -1, "processed_meat": -1},
    "obesity": {"protein_g": 1, "fibre_g": 1, "fat_g": -1, "free_sugar_g": -1},
    "diabetes": {"carb_g": -1, "free_sugar_g": -1, "fibre_g": 1, "sweetened": -1},
    "cardiovascular": {"sat_fat_g": -1, "sodium_mg": -1, "fibre_g": 1, "processed_meat": -1},
    "dental": {"free_sugar_g": -1, "calcium_mg": 1, "sweetened": -1},
    "osteoporosis": {"calcium_mg": 1, "protein_g": 1, "vitamin_d_ug": 1},
    "hypertension": {"sodium_mg": -1, "potassium_mg": 1, "processed_meat": -1},
}
FLAGS = ("processed_meat", "sweetened")
_NUTRIENTS = sorted({name for wanted in _DIRECTIONS.values() for name in wanted} - set(FLAGS))
_COLUMNS = [NUTRIENTS.index(name) for name in _NUTRIENTS]


def features(nutrients: np.ndarray, flags: np.ndarray) -> np.ndarray:
    """Nutrients per kcal, then one column for each of FLAGS."""
    kcal = np.maximum(nutrients[:, :1], 1)
    return np.nan_to_num(np.hstack([nutrients[:, _COLUMNS] / kcal, flags]))


def least_suitable(
    recipes: np.ndarray, reference: np.ndarray, conditions: Collection[str]
) -> np.ndarray:
    """Which `recipes` would be in the fifth of `reference` that is least like the target."""
    target = np.array(
        [sum(_DIRECTIONS[c].get(name, 0) for c in conditions) for name in (*_NUTRIENTS, *FLAGS)]
    )
    if not target.any() or len(reference) < 2:
        return np.zeros(len(recipes), bool)
    centre, spread = reference.mean(axis=0), reference.std(axis=0) + 1e-9

    def cosine(rows: np.ndarray) -> np.ndarray:
        standard = (rows - centre) / spread
        lengths = np.linalg.norm(standard, axis=1) * np.linalg.norm(target)
        return standard @ target / (lengths + 1e-9)

    return cosine(recipes) < np.quantile(cosine(reference), REMOVED_SHARE)
