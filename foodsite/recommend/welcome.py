"""Chooses the dishes to ask a newcomer about."""

import numpy as np

from foodsite.recommend.content import Content
from foodsite.recommend.crowd import STANDING, Crowd

POOL = 400


def pick(content: Content, crowd: Crowd, candidates: np.ndarray, n: int) -> np.ndarray:
    """Each pick is the well-known dish that resembles the most dishes not yet asked about.

    This is greedy facility location: an answer about a dish tells us about those like it.
    """
    candidates = np.unique(np.asarray(candidates, dtype=np.int64))
    candidates = np.random.default_rng(0).permutation(candidates[candidates < content.n_items])
    known = crowd.standing[STANDING.index("casual_cooks"), candidates]
    best = np.argsort(-known, kind="stable")[: max(POOL, n)]
    pool, familiarity = candidates[best], 1 + known[best]
    dishes = content.built(pool)
    vectors, topics = dishes.vectors, dishes.topics
    likeness = (vectors @ vectors.T).toarray() + (topics.T @ topics).clip(0) ** 2
    covered = np.zeros(len(pool), np.float32)
    picks: list[int] = []
    for _ in range(min(n, len(pool))):
        gain = (likeness - covered).clip(0).sum(axis=1) * familiarity
        gain[picks] = -1
        picks.append(int(gain.argmax()))
        covered = np.maximum(covered, likeness[picks[-1]])
    return pool[picks]
