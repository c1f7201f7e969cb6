"""Hit ratio, NDCG and their confidence intervals. Ties are always settled at random."""

import numpy as np

TOP = 10
DISCOUNT = 1 / np.log2(np.arange(TOP) + 2)


def top_ten(scores: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The best places, best first. A score of minus infinity is never chosen."""
    if not len(scores):
        return np.zeros(0, int)
    tenth = np.partition(scores, -min(TOP, len(scores)))[-min(TOP, len(scores))]
    above, level = np.flatnonzero(scores > tenth), np.flatnonzero(scores == tenth)
    level = random.choice(level, min(TOP - len(above), len(level)), replace=False)
    chosen = random.permutation(np.append(above, level))
    chosen = chosen[np.argsort(-scores[chosen], kind="stable")]
    return chosen[scores[chosen] > -np.inf]


def hit_and_ndcg(top: np.ndarray, wanted: np.ndarray) -> tuple[float, float]:
    found = (top[:, None] == wanted).any(axis=1)
    return float(found.any()), float(found @ DISCOUNT[: len(top)] / DISCOUNT[: len(wanted)].sum())


def interval(values: np.ndarray, users: np.ndarray) -> list[float]:
    """A 95% interval for the mean. One person's cases at several dates count as one cluster."""
    residuals = np.bincount(np.unique(users, return_inverse=True)[1], values - values.mean())
    variance = residuals @ residuals * len(residuals) / max(len(residuals) - 1, 1)
    margin = 1.96 * np.sqrt(variance) / len(values)
    return [float(values.mean() - margin), float(values.mean() + margin)]
