"""Methods that exist only to be compared with: no page uses them."""

from collections.abc import Callable

import numpy as np

from foodsite.recommend.data import UNDATED, Arrays, Training
from foodsite.recommend.matrices import from_entries, unit_vectors
from foodsite.recommend.opinions import Opinions, summarise
from foodsite.recommend.person import Person
from foodsite.recommend.scorers.factors import train_als
from foodsite.recommend.scorers.share import Share

Method = Callable[[Person], np.ndarray]
LATELY_HALF_LIFE = 60


def _histograms(rated: Opinions, n_users: int) -> np.ndarray:
    counts = np.zeros((n_users, 5))
    np.add.at(counts, (rated.user, np.rint(rated.stars).clip(1, 5).astype(int) - 1), 1)
    return unit_vectors(counts).astype(np.float32)


class HistogramShare(Share):
    """SHARE as its text describes it: neighbours give the same mix of stars, to any dishes."""

    def __init__(self, arrays: Arrays, training: Training) -> None:
        super().__init__(arrays)
        self.histograms = _histograms(summarise(training.events).starred(), training.n_users)

    def similarities(self, person: Person) -> np.ndarray:
        return self.histograms @ _histograms(person.opinions.starred(), 1)[0]


def baselines(training: Training, arrays: Arrays) -> dict[str, Method]:
    events, shape = training.events, (training.n_users, len(training.items))
    counts = np.bincount(events.item, minlength=shape[1]).astype(np.float32)
    age = np.where(events.day == UNDATED, 0, events.day.max() - events.day)
    lately = np.bincount(events.item, 0.5 ** (age / LATELY_HALF_LIFE), shape[1])
    pairs = summarise(events)
    matrix = from_entries(np.ones(len(pairs.user), np.float32), pairs.user, pairs.item, shape)
    users, items = train_als(matrix, factors=64, regularisation=200, confidence=20, iterations=15)
    return {
        "most_rated": lambda person: counts,
        "most_rated_lately": lambda person: lately,
        "als": lambda person: items @ users[person.user],
        "share_histogram": HistogramShare(arrays, training).score,
    }
