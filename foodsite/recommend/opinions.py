"""Boils interactions of every kind down to one opinion per person and recipe."""

from dataclasses import dataclass

import numpy as np

from foodsite.recommend.data import Events, Kind

# Nearly all ratings are five stars, so three already means "not again".
LIKING_OF_STARS = (-1.0, -0.7, 0.0, 0.8, 1.0)
LIKING_OF_KIND = {
    Kind.RATED: 0.7,  # Reviewed without stars.
    Kind.LIKED: 1.0,
    Kind.COOKED: 0.7,
    Kind.ORDERED: 0.6,
    Kind.KEPT: 0.4,
    Kind.CHANGED: -0.1,
    Kind.EXCLUDED: -0.7,
    Kind.EATEN_BEFORE: 0.3,
}
MOST_LIKING = 1.5
# An order is never a complaint: one order counts as four stars, five or more as five.
ORDER_COUNTS, ORDER_STARS = (1, 5), (4, 5)


@dataclass(frozen=True)
class Opinions:
    """Sorted by user, then item. `liking` is signed; `stars` is NaN where none are implied."""

    user: np.ndarray
    item: np.ndarray
    liking: np.ndarray
    stars: np.ndarray
    day: np.ndarray

    def take(self, rows: np.ndarray) -> Opinions:
        return Opinions(
            self.user[rows], self.item[rows], self.liking[rows], self.stars[rows], self.day[rows]
        )

    def liked(self) -> Opinions:
        return self.take(self.liking > 0)

    def starred(self) -> Opinions:
        return self.take(np.isfinite(self.stars))


def has_stars(events: Events) -> np.ndarray:
    return (events.kind == Kind.RATED) & (events.value >= 1)


def summarise(events: Events) -> Opinions:
    """Signals add up, but only the latest stars count, and a poor verdict outweighs the rest."""
    pair = events.user.astype(np.int64) << 32 | events.item
    order = np.lexsort((events.day, pair))
    events = events.take(order)
    _, first, group = np.unique(pair[order], return_index=True, return_inverse=True)

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(group, values, len(first))

    def latest(values: np.ndarray, rows: np.ndarray, default: float) -> np.ndarray:
        position = np.full(len(first), -1)
        np.maximum.at(position, group[rows], np.flatnonzero(rows))
        return np.where(position >= 0, values[position], default)

    rated, ordered = has_stars(events), events.kind == Kind.ORDERED
    stars = latest(events.value, rated, np.nan)
    orders = total(ordered * np.fmax(events.value, 1))
    signals = np.array([LIKING_OF_KIND[kind] for kind in Kind])[events.kind]
    verdict = np.interp(stars, range(1, 6), LIKING_OF_STARS)
    excluded = total(events.kind == Kind.EXCLUDED) > 0

    liking = total(signals * ~(rated | ordered)) + np.nan_to_num(verdict)
    liking += LIKING_OF_KIND[Kind.ORDERED] * np.sqrt(orders)
    liking = np.where(verdict <= 0, np.minimum(liking, verdict), liking)
    liking = np.where(excluded, np.minimum(liking, LIKING_OF_KIND[Kind.EXCLUDED]), liking)

    implied = np.select(
        [excluded, total(events.kind == Kind.LIKED) > 0, orders > 0],
        [1, 5, np.interp(orders, ORDER_COUNTS, ORDER_STARS)],
        np.nan,
    )
    return Opinions(
        events.user[first],
        events.item[first],
        np.clip(liking, -1, MOST_LIKING).astype(np.float32),
        np.where(np.isnan(stars), implied, stars).astype(np.float32),
        np.maximum.reduceat(events.day, first),
    )
