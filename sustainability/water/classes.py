"""Each person's class: Algorithm 1 of Gallo et al. 2022."""

from dataclasses import dataclass

import numpy as np

from foodsite.recommend.data import UNDATED, Events, Kind
from foodsite.recommend.opinions import has_stars, summarise
from sustainability.water.labels import LETTERS, UNKNOWN

CLASSES = len(LETTERS)
EQUAL_WEIGHTS = np.ones(CLASSES)
MOST_STARS = 5
# Without a window, years of history would hide any change of diet.
RECENT_DISHES = 50
LEAST_DISHES = 5
LEAST_PEOPLE = 50
_CHOSEN = (Kind.RATED, Kind.LIKED, Kind.COOKED, Kind.ORDERED)


@dataclass(frozen=True)
class Ratings:
    """One row for each person and dish."""

    user: np.ndarray
    item: np.ndarray
    rating: np.ndarray


def ratings_of(events: Events, recent: float = RECENT_DISHES) -> Ratings:
    """Stars where they were given; otherwise one point for each time chosen, up to five."""
    events = events.take(np.isin(events.kind, _CHOSEN))
    if not len(events):
        return Ratings(events.user, events.item, events.value)
    dishes = summarise(events)
    _, dish = np.unique(events.user.astype(np.int64) << 32 | events.item, return_inverse=True)
    times = np.bincount(dish, np.where(events.kind == Kind.ORDERED, np.fmax(events.value, 1), 1))
    starred = np.bincount(dish, has_stars(events)) > 0
    rating = np.where(starred, dishes.stars, np.minimum(times, MOST_STARS))
    order = np.lexsort((-dishes.day, dishes.user))
    user, day = dishes.user[order], dishes.day[order]
    newer = np.arange(len(order)) - user.searchsorted(user)
    undated_history = day[user.searchsorted(user)] == UNDATED
    kept = order[(newer < recent) | undated_history]
    return Ratings(dishes.user[kept], dishes.item[kept], rating[kept])


def totals(ratings: Ratings, labels: np.ndarray, people: int) -> np.ndarray:
    """People × labels: count × mean rating, which is the sum of the ratings."""
    label = labels[ratings.item]
    known = label != UNKNOWN
    cell = ratings.user[known].astype(np.int64) * CLASSES + label[known]
    return np.bincount(cell, ratings.rating[known], people * CLASSES).reshape(people, CLASSES)


def normalised(sums: np.ndarray, weights: np.ndarray) -> np.ndarray:
    weighted = sums * weights
    return weighted / np.maximum(weighted.max(axis=1, keepdims=True), 1e-12)


def majority(vectors: np.ndarray) -> np.ndarray:
    """The strongest label. A tie goes to the thirstier one, so that no one is flattered."""
    return CLASSES - 1 - vectors[:, ::-1].argmax(axis=1)


@dataclass(frozen=True)
class Classifier:
    """With no centres, everyone takes their own majority."""

    weights: np.ndarray
    centres: np.ndarray
    centre_classes: np.ndarray

    @classmethod
    def fit(
        cls, ratings: Ratings, labels: np.ndarray, people: int, weights: np.ndarray
    ) -> Classifier:
        vectors = normalised(totals(ratings, labels, people), weights)
        settled = np.bincount(ratings.user, minlength=people) >= LEAST_DISHES
        vectors = vectors[settled & vectors.any(axis=1)]
        if len(vectors) < LEAST_PEOPLE or len(np.unique(vectors, axis=0)) < CLASSES:
            return cls(weights, np.empty((0, CLASSES)), np.empty(0, int))
        from sklearn.cluster import KMeans  # too heavy for the server to import

        kmeans = KMeans(CLASSES, n_init=10, random_state=0).fit(vectors)
        votes = np.zeros((CLASSES, CLASSES))
        np.add.at(votes, (kmeans.labels_, majority(vectors)), 1)
        return cls(weights, kmeans.cluster_centers_, majority(votes))

    def classify(self, sums: np.ndarray, dishes: np.ndarray) -> np.ndarray:
        """The class of each row of `totals`, given how many dishes it rests on."""
        vectors = normalised(sums, self.weights)
        found = majority(vectors)
        if len(self.centres):
            nearest = ((vectors[:, None] - self.centres) ** 2).sum(axis=2).argmin(axis=1)
            # Two clusters can vote alike. A class left without one must still be within reach.
            clustered = (dishes >= LEAST_DISHES) & np.isin(found, self.centre_classes)
            found = np.where(clustered, self.centre_classes[nearest], found)
        return np.where(vectors.any(axis=1), found, UNKNOWN)

    def classes(self, ratings: Ratings, labels: np.ndarray, people: int) -> np.ndarray:
        dishes = np.bincount(ratings.user, minlength=people)
        return self.classify(totals(ratings, labels, people), dishes)


def dishes_to_next_class(classifier: Classifier, events: Events, labels: np.ndarray) -> int | None:
    """How many new dishes of the next label down would move one person's class, if any would."""
    items, item = np.unique(events.item, return_inverse=True)
    (start,) = classifier.classes(ratings_of(events), labels, 1)
    if start <= 0:
        return None
    known = np.concatenate([labels[items], np.full(RECENT_DISHES, start - 1)])
    future = Events(
        np.zeros(len(events) + RECENT_DISHES),
        np.concatenate([item, len(items) + np.arange(RECENT_DISHES)]),
        np.concatenate([events.kind, np.full(RECENT_DISHES, Kind.ORDERED)]),
        np.concatenate([events.value, np.ones(RECENT_DISHES)]),
        np.concatenate([events.day, np.full(RECENT_DISHES, events.day.max() + 1)]),
    )
    for added in range(1, RECENT_DISHES + 1):
        ratings = ratings_of(future.take(slice(len(events) + added)))
        if classifier.classes(ratings, known, 1)[0] < start:
            return added
    return None
