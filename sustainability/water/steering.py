"""From taste to lighter suggestions: the paper's two filters, and a price on litres."""

from dataclasses import dataclass

import numpy as np

from sustainability.water.classes import CLASSES, Ratings
from sustainability.water.labels import UNKNOWN

OFF, HOLD, STEP_DOWN, SLIDER = "off", "hold", "step_down", "slider"
NEWCOMER_LABELS = (0, 1, 2)

# Penalties are in log ranks: 0.7 costs a dish as much as being twice as far down the list.
_RANK_OFFSET = 10  # or the first few places would be too far apart for any price to bridge
_PRICE_AT_FULL = 4.0  # for a typical serving's litres; the slider's middle about halves them
_UNKNOWN_AS_TYPICAL = 3.0  # a dish of unknown litres is priced as a thirsty one
_PER_LABEL_SKIPPED = 0.7
_MEATLESS_FOR_A_MEAT_EATER = 2.5


@dataclass(frozen=True)
class Dishes:
    """What steering needs to know of every recipe, by position."""

    litres: np.ndarray
    labels: np.ndarray
    course: np.ndarray
    meatless: np.ndarray
    cuts: np.ndarray

    @property
    def typical(self) -> np.ndarray:
        """For each course, the litres in the middle of label C."""
        return np.maximum(self.cuts[:, 1:3].mean(axis=1), 1)

    def habit(self, ratings: Ratings, values: np.ndarray) -> np.ndarray:
        """For each course, the rating-weighted mean over one person's dishes; NaN for none."""
        value = values[ratings.item].astype(float)
        known = np.isfinite(value)
        course, weight = self.course[ratings.item][known], ratings.rating[known]
        total = np.bincount(course, weight, len(self.cuts))
        weighted = np.bincount(course, weight * value[known], len(self.cuts))
        return weighted / np.where(total > 0, total, np.nan)


def allowed_labels(mode: str, person_class: int) -> tuple[int, ...]:
    if mode in (OFF, SLIDER):
        return (UNKNOWN, *range(CLASSES))
    if person_class == UNKNOWN:
        return NEWCOMER_LABELS
    if mode == HOLD:
        return tuple(range(person_class + 1))
    return tuple(sorted({0, max(person_class - 2, 0), max(person_class - 1, 0)}))


def allowed_mask(mode: str, person_class: int, labels: np.ndarray) -> np.ndarray:
    keeps = np.zeros(CLASSES + 1, bool)
    keeps[list(allowed_labels(mode, person_class))] = True
    return keeps[labels]


def standing(scores: np.ndarray, ascending: np.ndarray) -> np.ndarray:
    """Minus the log of each score's rank, which means the same under every taste model."""
    better = len(ascending) - ascending.searchsorted(scores, "right")
    return -np.log(_RANK_OFFSET + better)


def price(strength: float) -> float:
    """The slider runs from 0 to 100. Squared, since the first litres are the cheapest to save."""
    return _PRICE_AT_FULL * (strength / 100) ** 2


@dataclass(frozen=True)
class Steering:
    """One person's way through the catalogue."""

    dishes: Dishes
    mode: str
    person_class: int
    ratings: Ratings
    strength: float = 0

    def allowed(self) -> np.ndarray:
        return allowed_mask(self.mode, self.person_class, self.dishes.labels)

    def penalty(self, positions: np.ndarray) -> np.ndarray:
        dishes = self.dishes
        course = dishes.course[positions]
        if self.mode == SLIDER:
            servings = dishes.litres[positions] / dishes.typical[course]
            return price(self.strength) * np.nan_to_num(servings, nan=_UNKNOWN_AS_TYPICAL)
        if self.mode != STEP_DOWN or self.person_class <= 0:
            return np.zeros(len(positions))
        # Small steps last: the next label down, and meat for one who always has it, come first.
        skipped = np.maximum(self.person_class - 1 - dishes.labels[positions], 0)
        meat_share = np.nan_to_num(1 - dishes.habit(self.ratings, dishes.meatless))
        leap = np.clip(2 * meat_share - 1, 0, 1)[course] * dishes.meatless[positions]
        return _PER_LABEL_SKIPPED * skipped + _MEATLESS_FOR_A_MEAT_EATER * leap

    def order(self, scores: np.ndarray, shortlist: np.ndarray) -> np.ndarray:
        """Allowed positions, given best for taste first, in the order to show them."""
        utility = standing(scores[shortlist], np.sort(scores)) - self.penalty(shortlist)
        return shortlist[np.argsort(-utility, kind="stable")]
