"""The paper's leave-one-out test, with the held-out dish kept out of everything that is fitted."""

from dataclasses import dataclass

import numpy as np

from foodsite.recommend.data import Events, History, Training
from foodsite.recommend.evaluation.metrics import TOP
from foodsite.recommend.evaluation.protocols import hidden_rows, sampled_split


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


def split(whole: Training, most_cases: int) -> Split:
    """The shared sampled test, widened again to the recipes that too few people chose."""
    sampled = sampled_split(whole, most_cases)
    train = whole.events.take(~hidden_rows(whole))
    train = train.take(np.argsort(train.user, kind="stable"))
    cases = []
    for at in np.random.default_rng(0).permutation(len(sampled.cases)):
        user = sampled.cases[at].history.user or 0
        own = train.take(slice(*train.user.searchsorted([user, user + 1])))
        cases.append(Case(user, own, sampled.items[sampled.cases[at].listed]))
    return Split(train, cases, np.isin(np.arange(len(whole.items)), sampled.items))


def untied(scores: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The same order, with ties broken at random."""
    return scores + (np.ptp(scores) or 1) * 1e-10 * random.random(len(scores))
