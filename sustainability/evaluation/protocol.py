"""The paper's leave-one-out test, with the held-out dish kept out of everything that is fitted."""

from dataclasses import dataclass

import numpy as np

from foodsite.recommend.data import Events, History
from sustainability.water.classes import Ratings, ratings_of

LEAST_PER_PERSON, LEAST_PER_RECIPE = 5, 3
RIVALS, TOP = 99, 10


@dataclass(frozen=True)
class Case:
    user: int
    events: Events  # the person's, without the held-out dish
    candidates: np.ndarray  # the held-out dish, then its rivals

    @property
    def held_out(self) -> int:
        return int(self.candidates[0])

    def history(self, today: int) -> History:
        own = self.events
        return History(own.item, own.kind, own.value, own.day, today, self.user)

    def unseen(self, size: int) -> np.ndarray:
        mask = np.ones(size, bool)
        mask[self.events.item] = False
        return mask

    def is_hit(self, values: np.ndarray, allowed: bool = True) -> bool:
        """`values` follow `candidates`. A filter can cost a hit, but never thins the rivals."""
        return bool(allowed and np.count_nonzero(values[1:] >= values[0]) < TOP)


@dataclass(frozen=True)
class Split:
    train: Events
    cases: list[Case]  # in random order
    core: np.ndarray  # recipes with enough ratings


def split(events: Events, items: int, most_cases: int, random: np.random.Generator) -> Split:
    """Hold out each person's latest dish, or a random one where there are no dates."""
    chosen: Ratings = ratings_of(events, np.inf)
    core = np.bincount(chosen.item, minlength=items) >= LEAST_PER_RECIPE
    pair = events.user.astype(np.int64) << 32 | events.item
    counted = core[chosen.item]
    in_core = np.isin(pair, (chosen.user.astype(np.int64) << 32 | chosen.item)[counted])
    enough = np.flatnonzero(np.bincount(chosen.user[counted]) >= LEAST_PER_PERSON)
    rows = np.flatnonzero(in_core & np.isin(events.user, enough))
    rows = rows[np.lexsort((random.random(len(rows)), events.day[rows], events.user[rows]))]
    latest = rows[events.user[rows].searchsorted(enough, "right") - 1]
    train = events.take(np.flatnonzero(~np.isin(pair, pair[latest])))
    train = train.take(np.argsort(train.user, kind="stable"))
    cases, recipes = [], np.flatnonzero(core)
    for row in random.permutation(latest)[:most_cases]:
        user, held_out = int(events.user[row]), events.item[row]
        own = train.take(slice(*train.user.searchsorted([user, user + 1])))
        unseen = recipes[~np.isin(recipes, [held_out, *own.item])]
        if len(unseen) >= RIVALS:
            rivals = random.choice(unseen, RIVALS, replace=False)
            cases.append(Case(user, own, np.concatenate([[held_out], rivals])))
    return Split(train, cases, core)


def untied(scores: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The same order, with ties broken at random."""
    return scores + (np.ptp(scores) or 1) * 1e-10 * random.random(len(scores))
