"""The six basic tastes against a trained panel (Mars, de Graaf, Teo and van Langeveld).

panel_foods.tsv is model-labelled: it says which of the panel's products are which foods or
mixtures, and was written from their names alone.
"""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import nnls
from scipy.stats import spearmanr
from sklearn.model_selection import GroupKFold

from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText
from foodsite.foods.taste import BASIC_TASTES, CUES, taste_cues
from travel.maths.vectors import grams_matrix

COLUMNS = ("m_sweet", "m_salt", "m_sour", "m_bitter", "m_umami", "m_fat")
FOLDS = 10
_MATCHES = Path(__file__).with_name("panel_foods.tsv")


def _fit(cues: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """No weight is negative, so more sugar can never make a dish less sweet."""
    by_taste = zip(cues.transpose(1, 0, 2), ratings.T, strict=True)
    return np.array([nnls(known, rated)[0] for known, rated in by_taste])


def measure(panel: Mapping[str, list[float]]) -> dict[str, Any]:
    """`panel` has each product's ratings, by its code. Products of one food are averaged."""
    with _MATCHES.open(encoding="utf-8", newline="") as file:
        products = {
            row["lines"]: [panel[code] for code in row["codes"].split() if code in panel]
            for row in csv.DictReader(file, delimiter="\t")
        }
    products = {lines: rated for lines, rated in products.items() if rated}
    table = load_table()
    analyses = analyze_many([RecipeText(lines.split("; "), servings=1) for lines in products])
    dishes = [analysis.food_grams for analysis in analyses]
    families = [table.foods[max(dish, key=dish.__getitem__)].family for dish in dishes]
    if len(set(families)) < FOLDS:
        raise ValueError(f"Only {len(dishes)} of the panel's foods are known; that is too few.")
    cues = taste_cues(grams_matrix(dishes, table.rows), table)
    ratings = np.array([np.mean(rated, axis=0) for rated in products.values()])

    # A whole family is held out together, so that no cheese is judged on a fit to other cheeses.
    predicted = np.empty_like(ratings)
    for fitted, judged in GroupKFold(FOLDS).split(cues, groups=families):
        predicted[judged] = (cues[judged] * _fit(cues[fitted], ratings[fitted])).sum(axis=2)
    predicted, labelled = predicted.clip(0, 100), cues[:, :, CUES.index("labelled")]
    weights = _fit(cues, ratings).round(3)
    return {
        "foods": len(dishes),
        "products": sum(map(len, products.values())),
        "tastes": {
            taste: {
                "spearman": float(spearmanr(predicted[:, at], ratings[:, at]).statistic),
                "uncalibrated": float(spearmanr(labelled[:, at], ratings[:, at]).statistic),
                "mean_error": float(np.abs(predicted - ratings)[:, at].mean()),
                "weights": weights[at].tolist(),
            }
            for at, taste in enumerate(BASIC_TASTES)
        },
    }


def render(result: dict[str, Any]) -> list[str]:
    lines = [
        f"Taste against the panel: {result['foods']} foods ({result['products']} products), "
        f"{FOLDS}-fold by food family",
        f"{'':<8}{'Spearman':>10}{'Uncalibrated':>14}{'Mean error':>12}  Fit ({','.join(CUES)})",
    ]
    return lines + [
        f"{taste:<8}{row['spearman']:>10.2f}{row['uncalibrated']:>14.2f}{row['mean_error']:>12.1f}"
        f"  {','.join(f'{weight:g}' for weight in row['weights'])}"
        for taste, row in result["tastes"].items()
    ]
