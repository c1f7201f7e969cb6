"""One person's history, in the form that every scorer reads."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from foodsite.recommend.content import Content, Description
from foodsite.recommend.data import UNDATED, History, Kind, Reason
from foodsite.recommend.matrices import largest
from foodsite.recommend.opinions import Opinions, summarise

UNDATED_AGE = 365
# Fewer people than this are never described, so no reason gives away one person's rating.
SMALLEST_CROWD = 3
DISHES_NAMED = 3


@dataclass(frozen=True)
class Person:
    """`weight` is the liking of each dish in `opinions`, faded by how far back it lies.

    `stated` is the share of that weight which they told us directly, by picking or excluding.
    """

    opinions: Opinions
    weight: np.ndarray
    stated: float
    user: int | None
    today: int
    extra: Description
    n_items: int

    @property
    def n_extra(self) -> int:
        return self.extra.measures.shape[1]

    @property
    def built(self) -> np.ndarray:
        """Which of their dishes the build knows."""
        return self.opinions.item < self.n_items

    @property
    def last_day(self) -> int:
        return int(self.opinions.day.max(initial=UNDATED))

    def weightiest(self, count: int) -> Person:
        """With only the dishes, liked or disliked, that count most."""
        rows = np.sort(largest(np.abs(self.weight), count))
        return replace(self, opinions=self.opinions.take(rows), weight=self.weight[rows])

    def pad(self, built: np.ndarray, fill: float = 0) -> np.ndarray:
        """Values for the built recipes, followed by `fill` for the extra ones."""
        return np.concatenate([built, np.full(self.n_extra, fill)], dtype=np.float32)

    def dish_reasons(
        self, weights: np.ndarray, item: int, detail: Callable[[int], str]
    ) -> list[Reason]:
        """The liked dishes that did most for `item`. `weights` and `detail` go by position."""
        own = self.opinions
        helped = np.flatnonzero((weights > 0) & (own.liking > 0) & (own.item != item))
        best = helped[np.argsort(-weights[helped])[:DISHES_NAMED]]
        return [Reason("your_dish", int(own.item[i]), float(weights[i]), detail(i)) for i in best]


class Scorer(Protocol):
    def score(self, person: Person) -> np.ndarray: ...

    def explain(self, person: Person, item: int) -> list[Reason]: ...


def read_history(history: History, content: Content) -> Person:
    own = summarise(history.as_events(content.n_items))
    # Counted back from their own last visit: a break does not wipe out what we know.
    day = np.minimum(own.day, history.today)
    back = np.where(day == UNDATED, UNDATED_AGE, day.max(initial=0) - day)
    if (day == UNDATED).all():
        back[:] = 0
    since = np.searchsorted(np.sort(back), back)
    recency = (1 + back / 30) ** -0.35 * (1 + since / 10) ** -0.15
    weight = (own.liking * recency).astype(np.float32)
    extra = content.describe(history.extra)
    told = np.isin(own.item, history.item[np.isin(history.kind, (Kind.LIKED, Kind.EXCLUDED))])
    stated = float(np.abs(weight[told]).sum() / max(np.abs(weight).sum(), 1e-9))
    return Person(own, weight, stated, history.user, history.today, extra, content.n_items)
