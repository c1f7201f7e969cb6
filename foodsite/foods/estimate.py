"""Grams for recipes that give none: typical amounts, fitted to the published nutrients."""

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]

FITTED = ("kcal", "fat_g", "sugar_g", "sodium_mg", "protein_g", "sat_fat_g", "carb_g")
# Added before taking logs: about the step to which each published figure is rounded.
_FLOOR = np.array([10, 1.0, 1.5, 40, 1.0, 0.5, 3.0])
_NOISE = np.array([0.08, 0.12, 0.2, 0.3, 0.1, 0.18, 0.12])
_FOOD_SPREAD = 0.7  # of the log of one food's grams around its typical amount
_SERVING_SPREAD = 0.9  # of the log of the whole serving's size
_ROUNDS = 5
_LARGEST_STEP = 1.5


def fit_grams(typical: Floats, per_gram: Floats, published: Floats) -> Floats:
    """The likeliest grams under a log-normal prior, by Gauss-Newton on many recipes at once.

    `typical` is recipes x foods, padded with zeros; `per_gram` is recipes x FITTED x foods;
    `published` is recipes x FITTED, with NaN where a figure is missing.
    """
    known = ~np.isnan(published)
    wanted = np.log(np.where(known, published, 0) + _FLOOR)
    noise = np.diag(_NOISE**2)
    shift = np.zeros_like(typical)
    for _ in range(_ROUNDS):
        parts = per_gram * (typical * np.exp(shift))[:, None, :]
        total = parts.sum(axis=2) + _FLOOR
        slope = parts * (known / total)[:, :, None]
        spread = _FOOD_SPREAD**2 * slope + _SERVING_SPREAD**2 * slope.sum(axis=2, keepdims=True)
        gap = ((wanted - np.log(total)) * known)[:, :, None] + slope @ shift[:, :, None]
        pull = np.linalg.solve(spread @ slope.transpose(0, 2, 1) + noise, gap)
        step = (spread * pull).sum(axis=1) - shift
        shift += np.clip(step, -_LARGEST_STEP, _LARGEST_STEP)
    return typical * np.exp(shift)
