"""Put a price on each limit, and shortlist dishes by their utility less that price."""

from collections.abc import Collection

import numpy as np

from foodsite.foods.vocabulary import NUTRIENTS
from planner.plan import USUAL_SHARE
from planner.solver.dishes import KCAL
from planner.solver.limits import DayLimits
from planner.solver.options import LARGEST_PORTION, SMALLEST_PORTION, Options

_FIRST_PRICE, _HIGHEST_PRICE = 0.6, 300.0
_RISE, _FALL = 4.0, 0.8
_SURPLUS_REWARDED = 0.08  # of a day's budget
_MEAL_BOUND_PRICE = 2.0
_SECOND_OF_A_KIND_COST = 0.12


class Prices:
    """They rise on a limit that a search missed, and carry over to the next day."""

    def __init__(self) -> None:
        self._prices: dict[tuple[int, str], float] = {}

    def of(self, limits: DayLimits) -> np.ndarray:
        hard = np.array([self._prices.get(name, _FIRST_PRICE) for name in limits.names])
        hard /= max(1, len(set(limits.diner))) ** 0.5
        return (np.where(limits.hard, hard, limits.softness / 4) * ~limits.is_energy).astype("f4")

    def learn(self, limits: DayLimits, overload: np.ndarray) -> None:
        missed = (overload > 0) & limits.hard
        for name, is_missed in zip(limits.names, missed, strict=True):
            price = self._prices.get(name, _FIRST_PRICE)
            if is_missed:
                self._prices[name] = min(_HIGHEST_PRICE, price * _RISE)
            elif not missed.any():
                self._prices[name] = max(_FIRST_PRICE, price * _FALL)


class Shortlist:
    """`room` is what the open slots, `open_share` of each diner's day, may use of each row."""

    def __init__(
        self, limits: DayLimits, prices: Prices, room: np.ndarray, open_share: np.ndarray
    ) -> None:
        self.limits, self.prices = limits, prices.of(limits)
        self.room_per_share = room / np.maximum(open_share, 0.1)[limits.diner]
        self.budget_per_kcal = limits.bound / limits.kcal[limits.diner]

    def mains(
        self,
        slot: str,
        eating: np.ndarray,
        pool: np.ndarray,
        utility: np.ndarray,
        banned: Collection[int],
        count: int,
    ) -> np.ndarray:
        limits, nutrients = self.limits, np.ascontiguousarray(pool["nutrients"])
        usual = limits.kcal * USUAL_SHARE[slot]
        portions = (usual / np.maximum(nutrients[:, [KCAL]], 1)).clip(
            SMALLEST_PORTION, LARGEST_PORTION
        )
        excess = portions[:, limits.diner] * (nutrients @ limits.matrix)
        excess -= self.room_per_share * USUAL_SHARE[slot]
        prices = self.prices * eating[limits.diner]
        # Leaving room to other meals earns credit only on limits that have proved tight.
        surplus = np.clip(-excess, 0, _SURPLUS_REWARDED)
        cost = np.maximum(excess, 0) @ prices - surplus @ np.maximum(prices - _FIRST_PRICE, 0)
        for nutrient in limits.meal_nutrients(slot):
            low, high = limits.meal_bounds(slot, nutrient)
            eaten = portions * nutrients[:, [NUTRIENTS.index(nutrient)]]
            outside = np.maximum(eaten / np.maximum(high, 1) - 1, 0)
            outside += np.maximum(low - eaten, 0) / np.maximum(low, 1)
            cost += _MEAL_BOUND_PRICE * outside @ eating
        return _best(pool, utility, utility - cost, banned, count)

    def sides(
        self, pool: np.ndarray, utility: np.ndarray, banned: Collection[int], count: int
    ) -> np.ndarray:
        """The most helpful, of several kinds, since each main takes only some kinds."""
        nutrients = pool["nutrients"]
        excess = nutrients @ self.limits.matrix - nutrients[:, [KCAL]] * self.budget_per_kcal
        score = utility - excess @ self.prices
        better_of_kind = (pool["side_kind"][:, None] == pool["side_kind"]) & (
            score > score[:, None]
        )
        score = score - _SECOND_OF_A_KIND_COST * self.prices.max(initial=1) * better_of_kind.sum(1)
        return _best(pool, utility, score, banned, count)

    def prune(self, options: Options, keep: int) -> Options:
        """Drop options that break the meal's own limits, then the dearest."""
        rows = np.flatnonzero(options.strain <= options.strain.min() * 1.5)
        if len(rows) > keep:
            load = options.load[rows]
            energy = load[:, self.limits.is_energy].max(axis=1, initial=0, keepdims=True)
            excess = np.maximum(load - energy * self.limits.bound, -_SURPLUS_REWARDED)
            rows = rows[np.argpartition(excess @ self.prices - options.utility[rows], keep)[:keep]]
        return options.take(rows)


def _best(
    pool: np.ndarray, utility: np.ndarray, score: np.ndarray, banned: Collection[int], count: int
) -> np.ndarray:
    order = np.argsort(-score, kind="stable")[: count + len(banned)]
    if banned:
        order = order[~np.isin(pool["id"][order], list(banned))][:count]
    chosen = pool[order]
    chosen["utility"] = utility[order]
    return chosen
