"""Can a score tell foreign dishes from the cuisine of a history? A stand-in for the survey."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText
from travel.maths.novelty import METHODS, novelty
from travel.maths.vectors import fit_space, grams_matrix

HISTORY_SIZE = 20
HISTORIES_PER_CUISINE = 20
_CANDIDATES = 100  # from home, and as many from abroad
_FEWEST_AT_HOME = 5


def measure(
    cuisines: Sequence[str], lines: Sequence[list[str]], judged: Sequence[bool]
) -> dict[str, Any]:
    """The vectors are fitted to every dish, without its cuisine. Only `judged` ones are scored."""
    table = load_table()
    dishes = (analysis.food_grams for analysis in analyze_many(map(RecipeText, lines)))
    grams = grams_matrix(dishes, table.rows)
    usable = np.array(judged, bool) & (np.diff(grams.indptr) > 0)
    vectors, labels = fit_space(grams, table).vectors(grams)[usable], np.array(cuisines)[usable]
    random, found = np.random.default_rng(0), {}
    for cuisine in np.unique(labels):
        home, abroad = vectors[labels == cuisine], vectors[labels != cuisine]
        if len(home) >= HISTORY_SIZE + _FEWEST_AT_HOME and len(abroad):
            trials = [_trial(home, abroad, random) for _ in range(HISTORIES_PER_CUISINE)]
            found[str(cuisine)] = np.array(trials)
    if not found:
        raise ValueError(
            f"The test needs two cuisines, one with {HISTORY_SIZE + _FEWEST_AT_HOME} dishes or "
            "more among those with an even id."
        )
    trials_by_cuisine = np.array(list(found.values()))
    means = trials_by_cuisine.mean(axis=(0, 1))
    errors = trials_by_cuisine.std(axis=1, ddof=1).mean(axis=0) / np.sqrt(
        trials_by_cuisine[..., 0].size
    )
    return {
        "dishes": len(vectors),
        "auc": dict(zip(METHODS, means.tolist(), strict=True)),
        "margin": dict(zip(METHODS, (1.96 * errors).tolist(), strict=True)),
        "by_cuisine": {
            cuisine: dict(zip(METHODS, aucs.mean(axis=0).tolist(), strict=True))
            for cuisine, aucs in found.items()
        },
    }


def _trial(home: np.ndarray, abroad: np.ndarray, random: np.random.Generator) -> list[float]:
    drawn = home[random.permutation(len(home))[: HISTORY_SIZE + _CANDIDATES]]
    history, own = drawn[:HISTORY_SIZE], drawn[HISTORY_SIZE:]
    picks = random.permutation(len(abroad))[:_CANDIDATES]
    candidates = np.vstack([own, abroad[picks]])
    foreign = np.arange(len(candidates)) >= len(own)
    return [roc_auc_score(foreign, novelty(history, candidates, m).candidates) for m in METHODS]


def render(result: dict[str, Any]) -> list[str]:
    rows = {"All": result["auc"], "  ± (95%)": result["margin"], **result["by_cuisine"]}
    return [
        f"Foreign or home dish, ROC-AUC: {result['dishes']:,} dishes, "
        f"{HISTORIES_PER_CUISINE} histories of {HISTORY_SIZE} for each cuisine",
        f"{'':<16}" + "".join(f"{method:>11}" for method in METHODS),
        *(
            f"{name:<16}" + "".join(f"{row[m]:>11.3f}" for m in METHODS)
            for name, row in rows.items()
        ),
    ]
