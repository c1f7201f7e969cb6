"""SHARE's user neighbours (equations 1 and 2 of the weekly planning paper)."""

from math import isqrt

import numpy as np

from foodsite.recommend.data import Arrays, Reason
from foodsite.recommend.matrices import (
    add_rows,
    entries,
    from_entries,
    largest,
    pack,
    row,
    unit_rows,
    unpack,
)
from foodsite.recommend.opinions import Opinions
from foodsite.recommend.person import SMALLEST_CROWD, Person


def fit(rated: Opinions, n_users: int, n_items: int) -> Arrays:
    counts = np.bincount(rated.user, minlength=n_users)
    means = np.bincount(rated.user, rated.stars, n_users) / np.maximum(counts, 1)
    deviation = (rated.stars - means[rated.user]).astype(np.float32)
    centred = from_entries(deviation, rated.user, rated.item, (n_users, n_items))
    centred.eliminate_zeros()
    return {
        "neighbour_count": np.array([isqrt(np.count_nonzero(counts))]),
        **pack("centred", centred),
        **pack("centred_raters", unit_rows(centred).T.tocsr()),
    }


def centre(person: Person) -> tuple[float, np.ndarray]:
    """The person's mean stars, and how far each dish is from it (0 without stars)."""
    stars = person.opinions.stars.astype(np.float64)
    mean = np.nanmean(stars) if np.isfinite(stars).any() else 0.0
    return float(mean), np.nan_to_num(stars - mean)


class Share:
    def __init__(self, arrays: Arrays) -> None:
        self.count = int(arrays["neighbour_count"][0])
        self.centred, self.raters = unpack("centred", arrays), unpack("centred_raters", arrays)

    def similarities(self, person: Person) -> np.ndarray:
        """Equation 1, to every user."""
        deviation = centre(person)[1]
        unit = deviation / max(np.linalg.norm(deviation), 1e-9)
        return add_rows(self.raters, person.opinions.item[person.built], unit[person.built])

    def _neighbours(self, person: Person) -> tuple[np.ndarray, np.ndarray]:
        """The nearest other users, and their shares of the vote."""
        similarity = self.similarities(person)
        users = np.flatnonzero(similarity > 1e-6)
        users = users[users != person.user]
        users = users[largest(similarity[users], self.count)]
        return users, similarity[users] / similarity[users].sum()

    def score(self, person: Person) -> np.ndarray:
        """Equation 2. As printed, it divides by all neighbours, whether or not they rated it."""
        return person.pad(add_rows(self.centred, *self._neighbours(person))) + centre(person)[0]

    def explain(self, person: Person, item: int) -> list[Reason]:
        if item >= person.n_items:
            return []
        users, shares = self._neighbours(person)
        raters = row(self.raters, item)[0]
        voted = np.isin(users, raters)
        users, shares = users[voted], shares[voted]
        votes = shares * self.centred[users][:, [item]].toarray()[:, 0]
        fans = int((votes > 0).sum())
        if fans < SMALLEST_CROWD or votes.sum() <= 0:
            return []
        # Each dish gets the part of a vote that it added to that neighbour's similarity.
        vote_of = np.zeros(self.centred.shape[0])
        vote_of[users] = votes / self.similarities(person)[users]
        deviation = centre(person)[1]
        dish, rater, theirs = entries(self.raters, person.opinions.item[person.built])
        part = vote_of[rater] * theirs * deviation[dish] / max(np.linalg.norm(deviation), 1e-9)
        weights = np.bincount(dish, part, len(deviation))
        crowded = np.bincount(dish, part > 0, len(deviation)) >= SMALLEST_CROWD
        detail = f"{fans} people who rate as you do gave it more stars than usual"
        return [
            Reason("similar_cooks", None, float(votes.sum()), detail),
            *person.dish_reasons(
                weights * crowded, item, lambda _: "they agree with you on this dish"
            ),
        ]
