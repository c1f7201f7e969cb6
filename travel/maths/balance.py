"""Rank dishes by the curiosity gained for each unit of comfort given up: section 3.3."""

from dataclasses import dataclass

import numpy as np

from travel.maths.novelty import DEFAULT_METHOD, FEWEST_DISHES, Novelty, TooFewDishes, novelty

NEW_INGREDIENTS, NEW_TASTE = MOODS = ("ingredients", "taste")
# The power to which risk is raised. 1 is the paper's equation.
CAUTION = {"careful": 6.0, "balanced": 1.0, "daring": 0.25}
_LEAST_RISK = 0.05
# A dish counts as new once it is stranger than this share of the person's own dishes.
_FAMILIAR_SHARE = 0.75


@dataclass(frozen=True)
class Dishes:
    """A row for each dish, in both spaces."""

    taste: np.ndarray
    ingredients: np.ndarray

    def __len__(self) -> int:
        return len(self.taste)

    def take(self, rows: np.ndarray) -> Dishes:
        return Dishes(self.taste[rows], self.ingredients[rows])

    def distinct(self) -> Dishes:
        both = np.hstack([self.taste, self.ingredients])
        rows = {row.tobytes(): at for at, row in enumerate(both)}
        return self.take(np.array(sorted(rows.values()), int))


def scaled(scores: Novelty) -> Novelty:
    """As shares of the history's highest score."""
    highest = max(scores.history.max(), 1e-9)
    return Novelty(scores.history / highest, scores.candidates / highest)


def balance(comfort: Novelty, curiosity: Novelty, caution: float = 1) -> np.ndarray:
    """Equation 1, on scaled scores.

    Dividing a loss by risk would favour the riskier of two dull dishes, so a loss is multiplied.
    """
    gain = curiosity.candidates - curiosity.history[comfort.history.argmin()]
    risk = np.maximum(comfort.candidates, _LEAST_RISK) ** caution
    return np.where(gain >= 0, gain / risk, gain * risk)


def newness(scores: Novelty) -> np.ndarray:
    """From -1 to 1, in the scores' order; 0 is the edge of what the person is used to."""
    beyond = scores.candidates - np.quantile(scores.history, _FAMILIAR_SHARE)
    usual = np.median(np.abs(beyond)) if len(beyond) else 0
    return 2 / np.pi * np.arctan(beyond / max(usual, scores.history.std() / 2, 1e-9))


@dataclass(frozen=True)
class Comparison:
    """Candidates against one history, in both spaces."""

    taste: Novelty
    ingredients: Novelty

    @classmethod
    def of(cls, history: Dishes, candidates: Dishes, method: str = DEFAULT_METHOD) -> Comparison:
        history = history.distinct()
        if len(history) < FEWEST_DISHES:
            raise TooFewDishes
        return cls(
            scaled(novelty(history.taste, candidates.taste, method)),
            scaled(novelty(history.ingredients, candidates.ingredients, method)),
        )

    def balance(self, mood: str, daring: str = "balanced") -> np.ndarray:
        if mood == NEW_INGREDIENTS:
            return balance(self.taste, self.ingredients, CAUTION[daring])
        return balance(self.ingredients, self.taste, CAUTION[daring])
