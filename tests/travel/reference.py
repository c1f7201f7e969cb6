"""Section 3.2 of the paper, step by step, one candidate at a time."""

import numpy as np
from scipy.spatial.distance import cdist, pdist
from scipy.stats import gaussian_kde
from sklearn.decomposition import PCA


def _planes(history, candidates):
    for candidate in candidates:
        points = PCA(2, svd_solver="full").fit_transform(np.vstack([history, candidate]))
        yield points[:-1], points[-1:]


def literal_kds(history, candidates):
    return np.array([-gaussian_kde(h.T).logpdf(f.T)[0] for h, f in _planes(history, candidates)])


def literal_mds(history, candidates):
    scores = []
    for eaten, candidate in _planes(history, candidates):
        metric = {"metric": "mahalanobis", "VI": np.linalg.inv(np.cov(eaten.T))}
        scores.append(cdist(candidate, eaten, **metric).mean() / pdist(eaten, **metric).mean())
    return np.array(scores)


def unit_vectors(random, count, width):
    vectors = random.normal(size=(count, width)) * np.linspace(1, 0.2, width)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
