"""Solve one day, trying harder and touching more of it only when the limits demand."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum

import numpy as np

from foodsite.foods.vocabulary import NUTRIENTS
from planner.plan import USUAL_SHARE, Plan, PlannedDish, PlannedMeal, dishes_of, meals_on
from planner.solver.dishes import Cupboard, Diner
from planner.solver.limits import DayLimits
from planner.solver.menu import Habits, Menu
from planner.solver.options import MealMaker
from planner.solver.search import Combination, Stage, best_combinations
from planner.solver.shortlist import Prices, Shortlist

_SEARCH_ORDER = ("dinner", "lunch", "breakfast", "snack")  # the snack is the easiest to adapt
_AS_IT_WAS_BONUS = 0.25
_SAME_SIDE_BONUS = 0.35
_WORTH_TOUCHING_MORE = 0.7  # of the miss that a smaller change leaves


class Freedom(IntEnum):
    NONE = 0
    PORTIONS = 1
    SIDE = 2
    ALL = 3


@dataclass(frozen=True)
class Wish:
    """How much of a meal to choose anew, and how much more may change to meet the limits."""

    freedom: Freedom
    at_most: Freedom = Freedom.ALL
    banned: frozenset[int] = frozenset()
    only: np.ndarray | None = field(default=None, compare=False)  # mains to choose from
    needs_side: bool = False

    def without(self, recipe_ids: Collection[int]) -> Wish:
        return replace(self, banned=self.banned.union(recipe_ids))


@dataclass(frozen=True)
class Effort:
    mains: int
    sides: int
    beam: int
    caution: float
    any_side: bool = False
    stuck: bool = False


_EASY, _HARD = Effort(20, 9, 24, caution=8), Effort(40, 14, 48, caution=24)
_HARDER = Effort(50, 18, 64, caution=100, any_side=True)
_STUCK = replace(_HARDER, stuck=True)


@dataclass
class DayResult:
    meals: dict[str, PlannedMeal]
    miss: float


class DaySolver:
    def __init__(
        self,
        plan: Plan,
        day: date,
        diners: Sequence[Diner],
        habits: Habits,
        cupboard: Cupboard,
        prices: Prices,
    ) -> None:
        self.meals, self.diners = meals_on(plan, day), diners
        self.cupboard, self.prices = cupboard, prices
        self.menu = Menu(plan, day, habits, cupboard)
        self.limits = DayLimits(diners, self.meals, _eaten_on_other_days(plan, day, cupboard))

    def solve(self, wishes: Mapping[str, Wish], vary: str = "", count: int = 1) -> list[DayResult]:
        """Up to `count` days, best first, that differ in the main of the slot `vary`.

        They are within every limit if any is; otherwise they are the nearest.
        """
        wishes = {slot: wishes[slot] for slot in self.meals if self._eating(slot).any()}
        found: dict[int, DayResult] = {}
        for effort, freedoms in self._attempts(wishes):
            results = self._attempt(wishes, freedoms, effort, vary, count)
            worth_it = np.inf  # the miss below which these results may replace earlier ones
            if any(freedoms[slot] > max(wishes[slot].freedom, Freedom.SIDE) for slot in wishes):
                worth_it = _WORTH_TOUCHING_MORE * min(result.miss for result in found.values())
            for result in results:
                main = result.meals[vary].main if vary else None
                held = found.get(recipe_id := main.recipe_id if main else 0)
                if result.miss <= worth_it and (held is None or result.miss < held.miss):
                    found[recipe_id] = result
            within = sum(result.miss == 0 for result in found.values())
            if within >= min(count, len(results)) or (within and effort is not _EASY):
                break
        ranked = sorted(found.values(), key=lambda result: result.miss)
        return [result for result in ranked if result.miss == 0][:count] or ranked[:count]

    def _attempts(self, wishes: Mapping[str, Wish]) -> Iterator[tuple[Effort, dict[str, Freedom]]]:
        asked = {slot: wish.freedom for slot, wish in wishes.items()}
        yield _EASY, asked
        sides = {slot: max(w.freedom, min(w.at_most, Freedom.SIDE)) for slot, w in wishes.items()}
        if max(sides.values(), default=Freedom.NONE) < Freedom.SIDE:
            return
        yield _HARD, sides
        yield _HARDER, sides
        everything = {slot: max(wish.freedom, wish.at_most) for slot, wish in wishes.items()}
        for slot in reversed(_SEARCH_ORDER):
            if slot in wishes and everything[slot] > sides[slot]:
                yield _HARD, sides | {slot: Freedom.ALL}
        yield _HARDER, everything
        yield _STUCK, everything

    def _attempt(
        self,
        wishes: Mapping[str, Wish],
        freedoms: Mapping[str, Freedom],
        effort: Effort,
        vary: str,
        count: int,
    ) -> list[DayResult]:
        order = sorted(
            wishes, key=lambda slot: (slot == vary, freedoms[slot], _SEARCH_ORDER.index(slot))
        )
        shortlist = self._shortlist(freedoms)
        made = {s: self._stage(s, wishes[s], freedoms[s], effort, shortlist) for s in order}
        stages = [stage for stage in made.values() if stage]
        emptied = {s: replace(self.meals[s], dishes=[]) for s in self.meals if not made.get(s)}
        if not stages:
            return [DayResult(emptied, 0)]
        combinations = best_combinations(stages, self.limits, effort.beam, effort.caution, count)
        self.prices.learn(self.limits, combinations[0].overload)
        return [
            DayResult(emptied | self._meals(stages, combination), combination.miss)
            for combination in combinations
        ]

    def _eating(self, slot: str) -> np.ndarray:
        return np.array([self.meals[slot].feeds(diner.id) for diner in self.diners])

    def _portions(self, meal: PlannedMeal) -> np.ndarray:
        rows = [dish.portions for dish in meal.dishes] + [{}]
        return np.array(
            [[row.get(diner.id, 0) for diner in self.diners] for row in rows[:2]], float
        )

    def _shortlist(self, freedoms: Mapping[str, Freedom]) -> Shortlist:
        """The open slots share what the settled ones leave of each budget."""
        room, open_share = self.limits.bound.copy(), np.zeros(len(self.diners))
        for slot, freedom in freedoms.items():
            meal = self.meals[slot]
            if freedom == Freedom.ALL or not self._is_portioned(slot):
                open_share += USUAL_SHARE[slot] * self._eating(slot)
                continue
            loads = self._dishes(meal)["nutrients"] @ self.limits.matrix
            room -= (self._portions(meal)[: len(loads), self.limits.diner] * loads).sum(axis=0)
        return Shortlist(self.limits, self.prices, room, open_share)

    def _dishes(self, meal: PlannedMeal) -> np.ndarray:
        return self.cupboard.known([dish.recipe_id for dish in meal.dishes])

    def _is_portioned(self, slot: str) -> bool:
        meal = self.meals[slot]
        eating = {diner.id for diner in self.diners if meal.feeds(diner.id)}
        return bool(meal.dishes) and all(dish.portions.keys() == eating for dish in meal.dishes)

    def _stage(
        self, slot: str, wish: Wish, freedom: Freedom, effort: Effort, shortlist: Shortlist
    ) -> Stage | None:
        meal, eating = self.meals[slot], self._eating(slot)
        current = self._dishes(meal)
        mains, sides = current[:1], current[1:]
        if freedom == Freedom.ALL:
            pool = self.cupboard.mains(slot) if wish.only is None else wish.only
            utility = self.menu.main_utility(slot, pool, stuck=effort.stuck)
            mains = shortlist.mains(slot, eating, pool, utility, wish.banned, effort.mains)
        if not len(mains):
            return None
        if freedom >= Freedom.SIDE:
            pool = self.cupboard.sides(slot)
            utility = self.menu.side_utility(pool)
            utility += _SAME_SIDE_BONUS * np.isin(pool["id"], sides["id"])
            if freedom == Freedom.SIDE and not effort.any_side:
                utility -= 10 * (pool["side_kind"] & mains["goes_with"] == 0)
            sides = shortlist.sides(pool, utility, wish.banned, effort.sides)
        maker = MealMaker(slot, self.limits, eating, mains, sides)
        if freedom == Freedom.NONE and self._is_portioned(slot):
            return Stage(maker, maker.exactly(0, len(sides), self._portions(meal)))
        if freedom >= Freedom.SIDE:
            fine = len(mains) <= 3
            options = maker.all_pairings(
                any_side=effort.any_side, fine=fine, bare=not wish.needs_side
            )
        else:
            options = maker.resized()
        options = shortlist.prune(options, keep=effort.mains * 30)
        side = np.flatnonzero(maker.sides["id"] == (meal.side.recipe_id if meal.side else 0))
        may_stay = wish.freedom <= Freedom.PORTIONS and freedom < Freedom.ALL and len(side)
        if may_stay and self._is_portioned(slot):
            unchanged = maker.exactly(0, int(side[0]), self._portions(meal))
            unchanged.utility += _AS_IT_WAS_BONUS
            options = options.joined(unchanged)
        return Stage(maker, options)

    def _meals(self, stages: Sequence[Stage], chosen: Combination) -> dict[str, PlannedMeal]:
        meals = {}
        for stage, row in zip(stages, chosen.rows, strict=True):
            maker, options = stage.maker, stage.options
            slot, side = maker.slot, options.side[row]
            dishes = [self._dish(slot, maker.mains[options.main[row]], options.main_portions[row])]
            if side:
                dishes.append(self._dish(slot, maker.sides[side], options.side_portions[row], True))
            meals[slot] = replace(self.meals[slot], dishes=dishes)
        return meals

    def _dish(
        self, slot: str, row: np.void, servings: np.ndarray, side: bool = False
    ) -> PlannedDish:
        recipe_id = int(row["id"])
        portions = {d.id: float(s) for d, s in zip(self.diners, servings, strict=True) if s}
        for dish in self.meals[slot].dishes:
            if dish.recipe_id == recipe_id:
                return replace(dish, portions=portions)
        source = None if side else self.menu.leftover_source(slot, recipe_id)
        return PlannedDish(recipe_id, portions, side, source)


def _eaten_on_other_days(plan: Plan, day: date, cupboard: Cupboard) -> dict[int, np.ndarray]:
    dishes = [dish for key, dish in dishes_of(plan) if key.date != day]
    nutrients = cupboard.known([dish.recipe_id for dish in dishes])["nutrients"]
    totals: defaultdict[int, np.ndarray] = defaultdict(lambda: np.zeros(len(NUTRIENTS)))
    for eater in {eater for dish in dishes for eater in dish.portions}:
        totals[eater] += np.array([dish.portions.get(eater, 0) for dish in dishes]) @ nutrients
    return totals
