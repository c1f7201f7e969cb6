"""The paper's experiments 1 and 2 (section 4.2), on people's survey answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.stats import wilcoxon
from sklearn.metrics import ndcg_score, roc_auc_score

from travel.maths.balance import MOODS, Comparison, Dishes
from travel.maths.novelty import METHODS

CUTS = (1, 3, 5)
METRICS = tuple(f"{name}@{k}" for name in ("precision", "recall", "ndcg") for k in CUTS)
FEWEST_ANSWERS = max(CUTS)
FEWEST_LISTS = 5
RANDOM = "random"
_TITLES = {
    "ingredients": "Familiar taste, new ingredients",
    "taste": "New taste, familiar ingredients",
}


@dataclass(frozen=True)
class Answered:
    """One person's answers on one region's dishes."""

    region: str
    history: Dishes
    dishes: Dishes
    relevant: dict[str, np.ndarray]  # by mood


def ranking_metrics(relevant: np.ndarray, scores: np.ndarray) -> list[float]:
    """Along METRICS. Tied dishes share their places, so equal scores give the random baseline."""
    _, tie, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    hits = np.repeat(np.bincount(tie, relevant) / sizes, sizes).cumsum()
    return [
        *(hits[k - 1] / k for k in CUTS),
        *(hits[k - 1] / hits[-1] for k in CUTS),
        *(ndcg_score([relevant], [scores], k=k) for k in CUTS),
    ]


def measure(lists: Sequence[Answered]) -> dict[str, Any]:
    lists = [answered for answered in lists if len(answered.dishes) >= FEWEST_ANSWERS]
    return {mood: _experiment(lists, mood) for mood in MOODS}


def _experiment(lists: Sequence[Answered], mood: str) -> dict[str, Any]:
    # A list in which every dish is relevant, or none is, has no wrong order.
    lists = [a for a in lists if 0 < a.relevant[mood].sum() < len(a.dishes)]
    if len(lists) < FEWEST_LISTS:
        return {"lists": len(lists), "too_few": True, "methods": {}}
    methods, values = {}, {}
    for method in (RANDOM, *METHODS):
        regions, aucs = defaultdict(list), []
        for answered in lists:
            relevant, scores = answered.relevant[mood], np.zeros(len(answered.dishes))
            if method != RANDOM:
                scores = Comparison.of(answered.history, answered.dishes, method).balance(mood)
            regions[answered.region].append(ranking_metrics(relevant, scores))
            aucs.append(roc_auc_score(relevant, scores))
        values[method] = np.array([np.mean(rows, axis=0) for rows in regions.values()])
        gains = (values[method] - values[RANDOM]).ravel().round(12)
        methods[method] = dict(zip(METRICS, values[method].mean(axis=0).tolist(), strict=True)) | {
            "auc": float(np.mean(aucs)),
            "wilcoxon_p": float(wilcoxon(gains).pvalue) if gains.any() else 1.0,
        }
    return {"lists": len(lists), "too_few": False, "methods": methods}


def render(result: dict[str, Any]) -> list[str]:
    lines = [f"Survey: {result['answers']} answers"]
    heads = [f"{name[0].upper()}@{name[-1]}" for name in METRICS] + ["AUC", "p"]
    for mood in MOODS:
        experiment = result[mood]
        if experiment["too_few"]:
            lines.append(
                f"{_TITLES[mood]}: too few answers. There are {experiment['lists']} usable lists, "
                f"and {FEWEST_LISTS} are needed. A list is one person's answers on at least "
                f"{FEWEST_ANSWERS} dishes of one region, some wanted and some not."
            )
            continue
        lines.append(f"{_TITLES[mood]}: {experiment['lists']} lists (N is NDCG; p is Wilcoxon's)")
        lines.append(f"{'':<10}" + "".join(f"{head:>7}" for head in heads))
        for method, row in experiment["methods"].items():
            lines.append(f"{method:<10}" + "".join(f"{value:>7.3f}" for value in row.values()))
    return lines
