"""The tests a scorer sits: what it may learn from, and what it must then find."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from foodsite.recommend.data import UNDATED, Events, History, Kind, Training
from foodsite.recommend.opinions import summarise

FEWEST_PER_USER, FEWEST_PER_ITEM = 5, 3
NEGATIVES = 99
LIVE_DAYS, GOOD_STARS = 30, 4
COLD_DISHES = 5


@dataclass(frozen=True)
class Case:
    """One person's test. `negatives` is None where every unseen recipe competes."""

    history: History
    wanted: np.ndarray
    negatives: np.ndarray | None = None
    stars: float = np.nan

    @property
    def listed(self) -> np.ndarray:
        """The hidden recipe, then its negatives."""
        return self.wanted if self.negatives is None else np.append(self.wanted, self.negatives)


@dataclass(frozen=True)
class Split:
    """`items` gives, for each recipe of `training`, its index in the data that was split."""

    training: Training
    cases: list[Case]
    items: np.ndarray


def is_tuned_on(case: Case) -> bool:
    """The blend's weights are learned from the odd-numbered users of Food.com."""
    return (case.history.user or 0) % 2 == 1


def histories(training: Training, users: np.ndarray) -> Iterator[History]:
    events = training.events.take(np.argsort(training.events.user, kind="stable"))
    starts, ends = np.searchsorted(events.user, [users, users + 1])
    for user, start, end in zip(users.tolist(), starts, ends, strict=True):
        own = events.take(slice(start, end))
        yield History(own.item, own.kind, own.value, own.day, training.today, user)


def _pairs(events: Events) -> np.ndarray:
    return events.user.astype(np.int64) << 32 | events.item


def _counts(events: Events, whole: Training) -> tuple[np.ndarray, np.ndarray]:
    """Distinct recipes per user, and distinct users per recipe."""
    distinct = events.take(np.unique(_pairs(events), return_index=True)[1])
    per_user = np.bincount(distinct.user, minlength=whole.n_users)
    return per_user, np.bincount(distinct.item, minlength=len(whole.items))


def _narrow(whole: Training, events: Events, items: np.ndarray, today: int) -> Training:
    events = replace(events, item=np.searchsorted(items, events.item))
    return Training(events, whole.n_users, whole.items.take(items), today)


def latest_rows(events: Events, seed: int = 0) -> np.ndarray:
    """Each user's latest row. Ties, and so all undated rows, are settled at random."""
    order = np.lexsort((np.random.default_rng(seed).random(len(events)), events.day, events.user))
    return order[np.diff(events.user[order], append=-1) != 0]


def _hold_out(whole: Training, seed: int) -> tuple[Events, Events]:
    """The rows of users and recipes with enough history, and each such user's latest choice."""
    events = whole.events
    per_user, per_item = _counts(events, whole)
    events = events.take(
        (per_user[events.user] >= FEWEST_PER_USER) & (per_item[events.item] >= FEWEST_PER_ITEM)
    )
    choices = events.take(~np.isin(events.kind, (Kind.CHANGED, Kind.EXCLUDED)))
    return events, choices.take(latest_rows(choices, seed))


def hidden_rows(whole: Training, seed: int = 0) -> np.ndarray:
    """Marks the rows that `sampled_split` hides."""
    return np.isin(_pairs(whole.events), _pairs(_hold_out(whole, seed)[1]))


def sampled_split(whole: Training, most_cases: int | None = None, seed: int = 0) -> Split:
    """The water paper's test: each user's latest recipe is hidden among 99 they never had."""
    events, held = _hold_out(whole, seed)
    # Every row about the hidden recipe goes, or having cooked it would give its rating away.
    kept = events.take(~np.isin(_pairs(events), _pairs(held)))
    items = np.unique(events.item)
    training = _narrow(whole, kept, items, whole.today)

    random = np.random.default_rng(seed)
    held = held.take(np.sort(random.permutation(len(held))[:most_cases]))
    cases = []
    wanted_items = np.searchsorted(items, held.item)
    tested = zip(histories(training, held.user), wanted_items, summarise(held).stars, strict=True)
    for history, wanted, stars in tested:
        seen = np.append(history.item, wanted)
        drawn = random.choice(len(items), min(len(items), NEGATIVES + len(seen)), replace=False)
        negatives = drawn[~np.isin(drawn, seen)][:NEGATIVES]
        # Among fewer others a hit would come too easily to compare.
        if len(negatives) == NEGATIVES:
            cases.append(Case(history, np.array([wanted]), negatives, float(stars)))
    return Split(training, cases, items)


def cold_split(sampled: Split) -> Split:
    """The same test on a site with no ratings, for people who name their last five liked dishes."""
    nobody = sampled.training.events.take(slice(0))
    cases = []
    for case in sampled.cases:
        liked = summarise(case.history.as_events(len(sampled.items))).liked()
        shuffle = np.random.default_rng(case.history.user).random(len(liked.day))
        items = liked.item[np.lexsort((shuffle, liked.day))[-COLD_DISHES:]]
        if len(items) == COLD_DISHES:
            today, same = sampled.training.today, np.ones(COLD_DISHES)
            taps = History(items, same * Kind.LIKED, same * np.nan, same * today, today)
            cases.append(replace(case, history=replace(taps, user=case.history.user)))
    return Split(replace(sampled.training, events=nobody), cases, sampled.items)


def live_split(whole: Training, day: int) -> Split:
    """What a site would see: only what came before `day`, and the recipes known by then."""
    events = whole.events
    before = events.take((events.day < day) & (events.day != UNDATED))
    per_user, per_item = _counts(before, whole)
    items = np.flatnonzero(per_item)
    training = _narrow(whole, before, items, day)

    good = (events.kind == Kind.RATED) & (events.value >= GOOD_STARS)
    after = events.take(good & (events.day >= day) & (events.day < day + LIVE_DAYS))
    after = after.take(
        (per_user[after.user] >= FEWEST_PER_USER)
        & (per_item[after.item] > 0)
        & ~np.isin(_pairs(after), _pairs(before))
    )
    cases = [
        Case(history, np.searchsorted(items, np.unique(after.item[after.user == history.user])))
        for history in histories(training, np.unique(after.user))
    ]
    return Split(training, cases, items)
