"""How new each candidate is to a history: section 3.2 of the paper, and its shrinkage variant."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from travel.maths.planes import project

FEWEST_DISHES = 3
# Vectors are about unit length, so a variance below this is no variance at all.
_LEAST_VARIANCE = 1e-12
# Ledoit-Wolf finds nothing to shrink in some tiny histories, which would leave them singular.
_LEAST_SHRINKAGE = 0.01
_CELLS_PER_BLOCK = 40_000

Score = Callable[[np.ndarray, np.ndarray], np.ndarray]


class TooFewDishes(ValueError):
    def __init__(self) -> None:
        super().__init__(f"A history needs at least {FEWEST_DISHES} different dishes.")


@dataclass(frozen=True)
class Novelty:
    """Scores are finite and never negative. Low is comfort, high is curiosity."""

    history: np.ndarray
    candidates: np.ndarray


def mds(history: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The paper's Mahalanobis distance score, d_out / d_in."""
    from scipy.spatial.distance import pdist  # large, and few people choose this method

    def score(eaten: np.ndarray, squared: np.ndarray, _: np.ndarray) -> np.ndarray:
        within = np.array([pdist(points).mean() for points in eaten.transpose(0, 2, 1).copy()])
        return np.sqrt(squared).mean(axis=1) / np.maximum(within, _LEAST_VARIANCE**0.5)

    return _in_planes(score, history, candidates)


def kds(history: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The paper's kernel density score, -log p, with a Gaussian kernel and Scott's bandwidth."""
    bandwidth = len(history) ** (-1 / 3)

    def score(_: np.ndarray, squared: np.ndarray, variances: np.ndarray) -> np.ndarray:
        exponents = squared / (2 * bandwidth)
        nearest = exponents.min(axis=1)
        density = np.exp(nearest[:, None] - exponents).mean(axis=1)
        area = 2 * np.pi * bandwidth * np.sqrt(variances.prod(axis=1))
        return nearest - np.log(density) + np.log(area)

    return _in_planes(score, history, candidates)


def _in_planes(
    score: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray],
    history: np.ndarray,
    candidates: np.ndarray,
) -> np.ndarray:
    """`score` gets the whitened history, squared distances to it, and the plane's variances."""
    scores, step = [np.empty(0)], max(256, _CELLS_PER_BLOCK // len(history))
    for start in range(0, len(candidates), step):
        eaten, points = project(history, candidates[start : start + step])
        variances, axes = np.linalg.eigh(eaten @ eaten.transpose(0, 2, 1) / (len(history) - 1))
        variances = np.maximum(variances, _LEAST_VARIANCE)
        whiten = axes.transpose(0, 2, 1) / np.sqrt(variances)[:, :, None]
        eaten = whiten @ eaten
        squared = ((eaten - whiten @ points[:, :, None]) ** 2).sum(axis=1)
        scores.append(score(eaten, squared, variances))
    return np.concatenate(scores)


def ledoit_wolf(centred: np.ndarray) -> tuple[np.ndarray, float]:
    """The shrunk covariance and the shrinkage (Ledoit and Wolf 2004).

    Written out because importing scikit-learn would cost the server more than all of Explore.
    """
    count, width = centred.shape
    sample = centred.T @ centred / count
    target = np.trace(sample) / width * np.eye(width)
    distance = ((sample - target) ** 2).sum()
    noise = (((centred**2).sum(axis=1) ** 2).mean() - (sample**2).sum()) / count
    shrinkage = float(np.clip(noise / distance, _LEAST_SHRINKAGE, 1)) if distance > 0 else 1.0
    return (1 - shrinkage) * sample + shrinkage * target, shrinkage


def shrinkage_mds(history: np.ndarray, candidates: np.ndarray) -> Novelty:
    """d_out / d_in in every dimension, under a Ledoit-Wolf covariance."""
    count, centre = len(history), history.mean(axis=0)
    covariance, shrinkage = ledoit_wolf(history - centre)
    covariance += _LEAST_VARIANCE * np.eye(len(covariance))
    whiten = np.linalg.inv(np.linalg.cholesky(covariance)).T
    eaten, offered = (history - centre) @ whiten, (candidates - centre) @ whiten
    products = eaten @ eaten.T
    lengths = products.diagonal()
    between = np.maximum(lengths[:, None] + lengths - 2 * products, 0)
    within = max(np.sqrt(between).sum() / (count * (count - 1)), _LEAST_VARIANCE**0.5)

    squared = offered @ (-2 * eaten.T)
    squared += lengths
    squared += (offered**2).sum(axis=1)[:, None]
    outside = np.sqrt(np.maximum(squared, 0, out=squared), out=squared).mean(axis=1)

    # A dish looks too familiar under a covariance that it helped to shape, so each is scored with
    # its own term taken out again (Sherman-Morrison), as a candidate would be.
    own = (1 - shrinkage) / count
    along = (lengths[:, None] - products) ** 2
    between += own * along / np.maximum(1 - own * lengths, _LEAST_VARIANCE)[:, None]
    return Novelty(np.sqrt(between).sum(axis=1) / (count - 1) / within, outside / within)


@lru_cache(maxsize=8)
def _own_scores(score: Score, history: bytes, count: int) -> np.ndarray:
    """Most of the work for a long history, and the same wherever the person looks next."""
    dishes = np.frombuffer(history).reshape(count, -1)
    return score(dishes, dishes)


def _paper_mds(history: np.ndarray, candidates: np.ndarray) -> Novelty:
    return Novelty(_own_scores(mds, history.tobytes(), len(history)), mds(history, candidates))


def _paper_kds(history: np.ndarray, candidates: np.ndarray) -> Novelty:
    own = _own_scores(kds, history.tobytes(), len(history))
    # log(1 + 1/p) has the order of -log p, and is never negative.
    return Novelty(np.logaddexp(0, own), np.logaddexp(0, kds(history, candidates)))


METHODS = {"shrinkage": shrinkage_mds, "mds": _paper_mds, "kds": _paper_kds}
DEFAULT_METHOD = "shrinkage"


def novelty(history: np.ndarray, candidates: np.ndarray, method: str = DEFAULT_METHOD) -> Novelty:
    if len(history) < FEWEST_DISHES:
        raise TooFewDishes
    return METHODS[method](np.asarray(history, float), np.asarray(candidates, float))
