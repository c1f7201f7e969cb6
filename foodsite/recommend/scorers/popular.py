"""The same for everyone: what is cooked most, and most lately."""

import numpy as np

from foodsite.recommend.crowd import STANDING, Crowd
from foodsite.recommend.data import Reason
from foodsite.recommend.person import Person

LASTING, RECENT = STANDING.index("cooks"), STANDING.index("trend_30")


class Popular:
    def __init__(self, crowd: Crowd) -> None:
        self.crowd = crowd

    def score(self, person: Person) -> np.ndarray:
        scores = self.crowd.standing[LASTING] + self.crowd.standing[RECENT]
        return person.pad(scores, scores.min(initial=0))

    def explain(self, person: Person, item: int) -> list[Reason]:
        if item >= person.n_items:
            return []
        standing = self.crowd.standing[:, item]
        return self.crowd.reasons(person, item, standing[LASTING], standing[RECENT])
