"""Sparse matrices kept as plain arrays, so that a build can be memory-mapped."""

import numpy as np
from scipy.sparse import csr_array

from foodsite.recommend.data import Arrays

# In standard deviations. It tames a handful of outliers where all the rest are equal.
FARTHEST = 25


def from_entries(
    values: np.ndarray, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]
) -> csr_array:
    """Repeated entries add up. 32-bit indices let SciPy open the arrays without a copy."""
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def pack(name: str, matrix: csr_array) -> Arrays:
    return {
        f"{name}_data": matrix.data,
        f"{name}_indices": matrix.indices.astype(np.int32, copy=False),
        f"{name}_indptr": matrix.indptr.astype(np.int32, copy=False),
        f"{name}_shape": np.array(matrix.shape),
    }


def unpack(name: str, arrays: Arrays) -> csr_array:
    parts = tuple(arrays[f"{name}_{part}"] for part in ("data", "indices", "indptr"))
    return csr_array(parts, shape=tuple(arrays[f"{name}_shape"]))


def row_of_entries(matrix: csr_array) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def row(matrix: csr_array, index: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of one row."""
    span = slice(matrix.indptr[index], matrix.indptr[index + 1])
    return matrix.indices[span], matrix.data[span]


def add_rows(matrix: csr_array, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted sum of a few rows, dense. It costs only what those rows hold."""
    return matrix[rows].T @ weights.astype(np.float32)


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """Where the `count` largest values are, in no particular order."""
    if len(values) <= count:
        return np.arange(len(values))
    if len(values) > 64 * count > 0:
        # The best of every sixteenth value sets a bar that all the largest must reach.
        near = np.flatnonzero(values >= np.partition(values[::16], -count)[-count])
        return near[np.argpartition(-values[near], count - 1)[:count]]
    return np.argpartition(-values, count)[:count]


def rank_within(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place in its group, 0 for the largest."""
    order = np.lexsort((-values, groups))
    ordered = groups[order]
    ranks = np.empty(len(order), dtype=np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return ranks


def unit_rows(matrix: csr_array) -> csr_array:
    rows = row_of_entries(matrix)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    data = (matrix.data / np.maximum(lengths, 1e-12)[rows]).astype(matrix.dtype)
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def entries(matrix: csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Everything in a few rows: each entry's position in `rows`, its column and its value."""
    starts = matrix.indptr[rows]
    lengths = matrix.indptr[rows + 1] - starts
    source = np.repeat(np.arange(len(rows)), lengths)
    at = np.arange(len(source)) + (starts - np.cumsum(lengths) + lengths)[source]
    return source, matrix.indices[at], matrix.data[at]


def unit_vectors(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def main_axes(matrix: csr_array | np.ndarray, count: int) -> np.ndarray:
    """The leading right singular vectors, as columns. Subspace iteration suits any rank or size."""
    rows = matrix[:: 1 + matrix.shape[0] // 30_000]
    axes = np.random.default_rng(0).standard_normal((rows.shape[1], count), dtype=np.float32)
    for _ in range(6):
        axes = np.linalg.qr(rows.T @ (rows @ axes)).Q
    return np.pad(axes, ((0, 0), (0, count - axes.shape[1])))


def sample(values: np.ndarray) -> np.ndarray:
    """Enough evenly spaced values to estimate a spread."""
    return values[:: 1 + len(values) // 8192]


def standardise(values: np.ndarray, known: int | None = None) -> np.ndarray:
    """Mean 0 and spread 1, in place. Only the first `known` values set the scale."""
    reference = sample(values[:known])
    if len(reference) < 2:
        reference = values
    if len(reference):
        centre, spread = reference.mean(), reference.std() + 1e-4
        values -= centre
        values /= spread
    return values.clip(-FARTHEST, FARTHEST, out=values)
