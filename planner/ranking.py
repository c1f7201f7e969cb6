"""SHARE's order for each slot: taste, the health filter, and what the buttons taught."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from foodsite.accounts.health.bars import Bars
from foodsite.accounts.health.profile import HealthProfile
from foodsite.accounts.health.targets import targets_for
from foodsite.catalogue.cards import best
from foodsite.catalogue.columns import bits
from foodsite.catalogue.criteria import Criteria
from foodsite.catalogue.suitability import barred
from foodsite.catalogue.taste import Taste
from foodsite.foods.vocabulary import RECIPE_FLAGS
from planner import health_filter, learning
from planner.traits import traits_of
from planner.weights import FILTER_WEIGHT, Weight

SHORTLISTED = 900
_SHORTLISTED_WITH_AMOUNTS = 400
_REFERENCE_SIZE = 500
_TOP_RANKS = 10
# Never a bar: the health filter must not be why a week has no solution.
_HEALTH_FILTER_WEIGHT = 0.5
_DARING_WEIGHT = 5.0
_SPICY_WEIGHT, _GROWN_UP_WEIGHT = 0.4, 0.15  # where children eat

# A serving outside these is a whole batch or a garnish, and no portion of it makes a meal.
_SERVING_KCAL = {"breakfast": (120, 1100), "lunch": (180, 1400), "snack": (40, 500),
                 "dinner": (200, 1400)}  # fmt: skip


@dataclass
class SlotRanking:
    """The best recipes for a slot, best first. The four parts of their score are in spreads."""

    positions: np.ndarray
    taste: np.ndarray  # 0 to 1
    against: np.ndarray
    favour: np.ndarray
    unhealthy: np.ndarray  # what the health filter takes off
    eligible: int


@dataclass(frozen=True)
class Scarcity:
    slot: str
    left: int
    rule: str  # the one that cut most, or that emptied the pool


class Rankings:
    def __init__(
        self,
        taste: Taste,
        bars: Bars,
        profiles: Sequence[HealthProfile],
        weights: Sequence[Weight] = (),
        *,
        use_health_filter: bool = True,
    ) -> None:
        self.taste, self.shelf, self.bars, self.weights = taste, taste.shelf, bars, weights
        self.conditions = {
            c for profile in profiles for c in profile.conditions if use_health_filter
        }
        targets = filter(None, map(targets_for, profiles))
        self.limited = {f.nutrient for t in targets for f in t.figures if not f.aim} | {"kcal"}
        self.has_children = any(profile.child for profile in profiles)
        self._allowed: dict[bool, np.ndarray] = {}
        self._extra_traits = traits_of(self.shelf.extra)

    def trait(self, name: str) -> np.ndarray:
        built = self.shelf.built.step("planner")[name]
        return np.concatenate([built, self._extra_traits[name]]) if self.shelf.extra else built

    def _common_rules(self, slot: str | None) -> Iterator[tuple[str, np.ndarray]]:
        for bar, cut in barred(self.shelf, self.bars, slot):
            yield str(bar), ~cut
        yield "the recipes you excluded", ~self.taste.excluded
        unknown = np.zeros(self.shelf.size, bool)
        for nutrient in self.limited:
            unknown |= np.isnan(self.shelf.nutrient(nutrient))
        yield "missing nutrition figures", ~unknown

    @cached_property
    def _rules_for_meals(self) -> list[tuple[str, np.ndarray]]:
        return list(self._common_rules(None))

    def _rules(self, slot: str) -> list[tuple[str, np.ndarray]]:
        stricter = slot == "snack" and self.bars.snack_flags
        return list(self._common_rules(slot)) if stricter else self._rules_for_meals

    def _belonging(self, slot: str) -> np.ndarray:
        kcal, (least, most) = self.shelf.nutrient("kcal"), _SERVING_KCAL[slot]
        mask = self.shelf.available & self.shelf.in_slot(slot) & (self.trait("side_kind") == 0)
        return mask & ~((kcal < least) | (kcal > most))

    def _passing(self, mask: np.ndarray, slot: str) -> np.ndarray:
        is_snack = slot == "snack"
        if is_snack not in self._allowed:
            self._allowed[is_snack] = reduce(np.logical_and, (ok for _, ok in self._rules(slot)))
        return mask & self._allowed[is_snack]

    def eligible(self, slot: str) -> np.ndarray:
        return self._passing(self._belonging(slot), slot)

    def sides(self, slot: str) -> np.ndarray:
        """Whatever may stand beside breakfast can also be an extra snack."""
        beside = self.shelf.in_slot("breakfast" if slot == "snack" else slot)
        mask = self.shelf.available & beside & (self.trait("side_kind") != 0)
        # "Without dairy" is said of the whole meal. Once it fades, it only favours mains.
        for weight in self.weights:
            if (weight.kind, weight.slot) == ("filter", slot) and weight.value >= FILTER_WEIGHT:
                mask &= learning.criteria_of(weight).passes_without(self.shelf)
        return np.flatnonzero(self._passing(mask, slot))

    def scarcity(self, slot: str, criteria: Criteria | None = None) -> Scarcity:
        asked = criteria.rules(self.shelf) if criteria else ()
        rules = self._rules(slot) + [(f"the filter “{name}”", meets) for name, meets in asked]
        mask, cause, deepest = self._belonging(slot), "the size of the catalogue", 0.0
        left = np.count_nonzero(mask)
        for name, passes in rules:
            mask &= passes
            before, left = left, np.count_nonzero(mask)
            if before and 1 - left / before > deepest:
                cause, deepest = name, 1 - left / before
        return Scarcity(slot, int(left), cause)

    def for_slot(
        self, slot: str, criteria: Criteria | None = None, in_plan: Sequence[int] = ()
    ) -> SlotRanking:
        """Recipes `in_plan` are listed however low they rank: there may be leftovers of them."""
        shelf, pool = self.shelf, np.flatnonzero(self.eligible(slot))
        taste = _spread(self.taste.scores[pool])
        against, favour = (learned[pool] for learned in self._learned(slot))
        wanted = np.ones(len(pool), bool)
        if criteria:
            wanted = criteria.matches(shelf)[pool]
        else:
            against += _DARING_WEIGHT * self.trait("daring")[pool]
            if self.has_children:
                against += _SPICY_WEIGHT * shelf.having_any(["tag:spicy"])[pool]
                against += _GROWN_UP_WEIGHT * ~shelf.having_any(["tag:kid-friendly"])[pool]
        score = taste - against + favour
        top = best(score, wanted, SHORTLISTED)
        if len(top) == SHORTLISTED:  # real figures help most where limits are strict
            real = wanted & shelf.column("has_amounts")[pool]
            planned = pool.searchsorted(shelf.positions(in_plan)).clip(max=len(pool) - 1)
            more = [best(score, real, _SHORTLISTED_WITH_AMOUNTS), planned[wanted[planned]]]
            top = np.unique(np.concatenate([top, *more]))
        unhealthy = _HEALTH_FILTER_WEIGHT * self._unhealthy(pool[top], pool)
        taste = _evened(taste[top], taste)
        order = np.argsort(against[top] + unhealthy - taste - favour[top], kind="stable")
        top, count = top[order], int(wanted.sum())
        return SlotRanking(
            pool[top], taste[order], against[top], favour[top], unhealthy[order], count
        )

    def _learned(self, slot: str) -> tuple[np.ndarray, np.ndarray]:
        against, favour = np.zeros((2, self.shelf.size), np.float32)
        for weight in self.weights:
            if weight.kind == "demote":  # in every slot: it was the dish that they turned down
                (position,) = self.shelf.positions([int(weight.subject)])
                if position >= 0:
                    against[position] -= weight.value
            elif weight.slot == slot and weight.kind == "filter":
                favour[learning.criteria_of(weight).matches(self.shelf)] += weight.value
            elif weight.slot == slot:
                against[self.shelf.having(weight.subject)] -= weight.value
        return against, favour

    def _unhealthy(self, positions: np.ndarray, pool: np.ndarray) -> np.ndarray:
        if not self.conditions:
            return np.zeros(len(positions), bool)
        reference = pool[:: max(1, len(pool) // _REFERENCE_SIZE)]
        return health_filter.least_suitable(
            self._features(positions), self._features(reference), self.conditions
        )

    def _features(self, positions: np.ndarray) -> np.ndarray:
        masks = [bits([flag], RECIPE_FLAGS) for flag in health_filter.FLAGS]
        flags = self.shelf.column("flags")[positions, None] & masks != 0
        return health_filter.features(self.shelf.nutrients_at(positions), flags)


def _spread(scores: np.ndarray) -> np.ndarray:
    """From 0 to 1, or all 0 when nothing tells the recipes apart."""
    if not len(scores):
        return scores
    return (scores - scores.min()) / max(float(np.ptp(scores)), 1e-6)


def _evened(spread: np.ndarray, everything: np.ndarray) -> np.ndarray:
    """Half the score and half its rank, in the same order and still from 0 to 1.

    A few favourites score far above the rest, which would leave little between good and poor.
    """
    above = len(everything) - np.sort(everything).searchsorted(spread, "right")
    rank = 1 - np.log1p(above / _TOP_RANKS) / np.log1p(max(len(everything), 1) / _TOP_RANKS)
    return ((spread + rank) / 2).astype(np.float32)
