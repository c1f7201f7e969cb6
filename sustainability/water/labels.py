"""A to E by fifths. Labels are numbers here: 0 is A, 4 is E."""

import numpy as np

LETTERS = "ABCDE"
UNKNOWN = -1
_FIFTHS = (0.2, 0.4, 0.6, 0.8)


def fifths(litres: np.ndarray) -> np.ndarray:
    """The most litres that A, B, C and D allow."""
    known = litres[np.isfinite(litres)]
    return np.quantile(known, _FIFTHS) if len(known) else np.full(len(_FIFTHS), np.nan)


def cut_points(litres: np.ndarray, course: np.ndarray, courses: int) -> np.ndarray:
    """Courses × 4. A course too small to have fifths takes the whole catalogue's."""
    members = (litres[(course == at) & np.isfinite(litres)] for at in range(courses))
    return np.array([fifths(own if len(own) >= len(LETTERS) else litres) for own in members])


def label(litres: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """`cuts` is one row of cut-points, or a row for each recipe."""
    above = (litres[:, None] > cuts).sum(axis=1)
    known = np.isfinite(litres) & np.isfinite(cuts[..., 0])
    return np.where(known, above, UNKNOWN).astype(np.int8)


def letter(label: int) -> str:
    return "?" if label == UNKNOWN else LETTERS[label]
