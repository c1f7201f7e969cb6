"""The 2-D PCA of a history plus one candidate, for many candidates at once.

A candidate adds a rank-one term to the history's scatter matrix. So the history is decomposed
once, and each candidate's two leading eigenvalues are roots of the secular equation (Golub 1973).
"""

import numpy as np

_HALVINGS = 54
# A root this near an old eigenvalue gives an inexact eigenvector, so LAPACK takes that case.
_NEAREST_POLE = 1e-8


def project(history: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each candidate's plane: the history in it (candidates x 2 x history), and the candidate."""
    centre = history.mean(axis=0)
    left, singular, basis = np.linalg.svd(history - centre, full_matrices=False)
    offsets = candidates - centre
    inside = offsets @ basis.T
    # One more axis holds whatever part of a candidate lies outside the history's span.
    outside = np.linalg.norm(offsets - inside @ basis, axis=1)
    points = np.column_stack([inside, outside])
    scatter = np.append(singular**2, 0)
    axes = _leading_axes(scatter, points * np.sqrt(len(history) / (len(history) + 1)))
    eaten = axes[:, :, :-1].reshape(-1, len(singular)) @ (left * singular).T
    return eaten.reshape(-1, 2, len(history)), np.einsum("cad,cd->ca", axes, points)


def _leading_axes(scatter: np.ndarray, updates: np.ndarray) -> np.ndarray:
    """The two leading eigenvectors of diag(scatter) + u u', for each row u of `updates`."""
    weights = updates**2
    largest = scatter[0] + weights.sum(axis=1)
    low = np.tile(scatter[:2], (len(updates), 1))
    width = np.column_stack([largest, low[:, 0]]) - low
    gaps = np.empty((len(updates), 2, len(scatter)))
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        for _ in range(_HALVINGS):
            width /= 2
            np.subtract((low + width)[:, :, None], scatter, out=gaps)
            np.reciprocal(gaps, out=gaps)
            low += width * (np.einsum("cad,cd->ca", gaps, weights) > 1)
        gaps = low[:, :, None] - scatter
        axes = updates[:, None, :] / gaps
        axes /= np.linalg.norm(axes, axis=2, keepdims=True)
    for at in np.flatnonzero(np.abs(gaps).min(axis=(1, 2)) <= _NEAREST_POLE * largest):
        update = updates[at]
        updated = np.diag(scatter) + np.outer(update, update)
        _, vectors = np.linalg.eigh(updated)
        axes[at] = vectors[:, :-3:-1].T
    return axes
