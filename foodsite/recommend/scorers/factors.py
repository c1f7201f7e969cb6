"""Implicit-feedback factors (Hu, Koren and Volinsky 2008), with a person folded in on request."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix

from foodsite.recommend.crowd import YEAR, Activity, Crowd
from foodsite.recommend.data import Arrays, Reason
from foodsite.recommend.matrices import from_entries
from foodsite.recommend.person import Person

FACTORS, ITERATIONS, CONFIDENCE = 48, 8, 40
# Right for this many opinions. A smaller site needs less, or its factors shrink to nothing.
REGULARISATION, OPINIONS_TUNED_ON = 200, 400_000
FEWEST_COOKS, FEWEST_DISHES = 2, 3


def train_als(
    matrix: csr_array, factors: int, regularisation: float, confidence: float, iterations: int
) -> tuple[np.ndarray, np.ndarray]:
    """User and item factors."""
    # Imported here because serving pages never trains, and should not carry the library.
    from implicit.cpu.als import AlternatingLeastSquares
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        als = AlternatingLeastSquares(
            factors, regularisation, confidence, iterations=iterations, random_state=0
        )
        als.fit(csr_matrix(matrix), show_progress=False)
    return als.user_factors, als.item_factors


def fit(activity: Activity) -> Arrays:
    opinions = activity.opinions
    weight = activity.strength * activity.casual * (0.25 + 0.5 ** (activity.age / YEAR))
    used = weight > 0
    used &= np.bincount(opinions.user, used)[opinions.user] >= FEWEST_DISHES
    used &= np.bincount(opinions.item, used)[opinions.item] >= FEWEST_COOKS
    users, rows = np.unique(opinions.user[used], return_inverse=True)
    items, columns = np.unique(opinions.item[used], return_inverse=True)
    regularisation = REGULARISATION * min(1, (1 + used.sum()) / OPINIONS_TUNED_ON) ** 0.55
    factors = np.zeros((0, FACTORS), np.float32)
    if len(items):
        shape = len(users), len(items)
        matrix = from_entries(weight[used].astype(np.float32), rows, columns, shape)
        factors = train_als(matrix, FACTORS, regularisation, CONFIDENCE, ITERATIONS)[1]
    return {
        "factor_items": items.astype(np.int64),
        "factors": factors,
        "factor_gram": factors.T @ factors + regularisation * np.eye(FACTORS),
    }


def factor_rows(factor_items: np.ndarray, items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of `items` have factors (as positions), and in which rows."""
    rows = np.searchsorted(factor_items, items)
    known = np.flatnonzero(rows < np.searchsorted(factor_items, items, side="right"))
    return known, rows[known]


class Factors:
    def __init__(self, arrays: Arrays, crowd: Crowd) -> None:
        self.items, self.factors = arrays["factor_items"], arrays["factors"]
        self.gram, self.crowd = arrays["factor_gram"], crowd

    def _pulls(self, person: Person) -> tuple[np.ndarray, np.ndarray]:
        """The dishes with factors, and a column for each; these add up to the person's factors."""
        known, rows = factor_rows(self.items, person.opinions.item)
        own = self.factors[rows].T
        confidence = CONFIDENCE * person.weight[known]
        system = self.gram + (own * np.maximum(np.abs(confidence) - 1, 0)) @ own.T
        return known, (np.linalg.inv(system).astype(np.float32) @ (own * confidence))

    def fold_in(self, person: Person) -> np.ndarray:
        return self._pulls(person)[1].sum(axis=1)

    def score(self, person: Person) -> np.ndarray:
        scores = np.zeros(person.n_items + person.n_extra, np.float32)
        scores[self.items] = self.factors @ self.fold_in(person)
        return scores

    def explain(self, person: Person, item: int) -> list[Reason]:
        known, pulls = self._pulls(person)
        weights = np.zeros(len(person.weight))
        rows = factor_rows(self.items, np.array([item]))[1]
        weights[known] = self.factors[rows].sum(axis=0) @ pulls
        return self.crowd.dish_reasons(person, item, weights)
