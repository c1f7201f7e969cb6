"""Whole meals for one slot: a main, perhaps a side, and a portion of each for every diner."""

from dataclasses import dataclass, fields

import numpy as np

from foodsite.foods.vocabulary import NUTRIENTS
from planner.plan import USUAL_SHARE
from planner.solver.dishes import CARB, DISH, KCAL, kind_bits
from planner.solver.limits import DayLimits

SMALLEST_PORTION, LARGEST_PORTION, PORTION_STEP = 0.5, 2.0, 0.25

_SIZES = {False: np.array([0.78, 0.93, 1.07, 1.22]), True: np.array([0.5, 0.9, 1.3, 1.8])}
_FINE_SIZES = {False: np.arange(0.62, 1.5, 0.07), True: np.arange(0.3, 2.2, 0.2)}

_SIDE_COST = 0.13
_DOUBLE_SIDE_COST = 0.3
_UNPAIRED_SIDE_COST = 0.35
_ECHOING_SIDE_COST = 0.5  # rice beside a rice dish
_ODD_PORTION_COST = 0.14
_ODD_SIZE_COST = 0.8
_UNEVEN_CARBOHYDRATE_COST = 0.15
# What can end any meal or stand beside it, when the limits leave no better way.
_GOES_WITH_ANYTHING = kind_bits("fruit", "nuts", "drink", "salad", "vegetables")

NO_SIDE = np.zeros(1, DISH)


@dataclass
class Options:
    """Parallel arrays, one row for each way to fill the slot."""

    main: np.ndarray  # index into `mains`
    side: np.ndarray  # index into `sides`, whose first row is NO_SIDE
    main_portions: np.ndarray  # options × diners
    side_portions: np.ndarray
    utility: np.ndarray
    strain: np.ndarray  # how far it breaks limits on this one meal
    load: np.ndarray  # options × the day's rows

    def take(self, rows: np.ndarray) -> Options:
        return Options(*(getattr(self, field.name)[rows] for field in fields(self)))

    def joined(self, other: Options) -> Options:
        names = [field.name for field in fields(self)]
        return Options(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))


class MealMaker:
    """Makes the options of one slot from shortlisted dishes, whose `utility` is today's."""

    def __init__(
        self, slot: str, limits: DayLimits, eating: np.ndarray, mains: np.ndarray, sides: np.ndarray
    ) -> None:
        self.slot, self.limits, self.eating = slot, limits, eating.astype(np.float32)
        self.mains, self.sides = mains, np.concatenate([NO_SIDE, sides])
        self.is_child = np.array([diner.targets is None for diner in limits.diners])
        self.bounds = {name: limits.meal_bounds(slot, name) for name in limits.meal_nutrients(slot)}

    def all_pairings(self, *, any_side: bool, fine: bool, bare: bool = True) -> Options:
        """Every main alone (if `bare`), and with one or two helpings of each side that suits."""
        suits = self.mains["goes_with"] | (_GOES_WITH_ANYTHING if any_side else 0)
        main, side = np.nonzero(suits[:, None] & self.sides["side_kind"])
        alone = np.arange(len(self.mains) if bare or not len(main) else 0)
        helpings = np.repeat([0.0, 1.0, 2.0], [len(alone), len(main), len(main)])
        main, side = np.concatenate([alone, main, main]), np.concatenate([0 * alone, side, side])
        return self._portioned(main, side, helpings, fine)

    def resized(self) -> Options:
        """The first main and side, in every size."""
        helpings = np.array([1.0, 2.0] if len(self.sides) > 1 else [0.0])
        first = np.zeros(len(helpings), int)
        return self._portioned(first, first + (len(self.sides) > 1), helpings, fine=True)

    def exactly(self, main: int, side: int, portions: np.ndarray) -> Options:
        """One option, with these portions of the main (first row) and side (second row)."""
        return self._scored(np.array([main]), np.array([side]), portions[:1], portions[1:])

    def _portioned(
        self, main: np.ndarray, side: np.ndarray, helpings: np.ndarray, fine: bool
    ) -> Options:
        sizes = (_FINE_SIZES if fine else _SIZES)[self.slot == "snack"]
        side_portions = helpings[:, None] * np.where(self.is_child, 0.5, 1) * self.eating
        of_main, of_side = self.mains["nutrients"][main], self.sides["nutrients"][side]
        wanted = sizes[:, None, None] * USUAL_SHARE[self.slot] * self.limits.kcal
        wanted = wanted - side_portions * of_side[:, [KCAL]]
        steps = np.round(wanted / np.maximum(of_main[:, [KCAL]], 1) / PORTION_STEP)
        if "carb_g" in self.bounds:
            room = self.bounds["carb_g"][1] - side_portions * of_side[:, [CARB]]
            steps = np.minimum(steps, np.floor(room / (of_main[:, [CARB]] + 1e-6) / PORTION_STEP))
        smallest = np.where(self.is_child, PORTION_STEP, SMALLEST_PORTION)
        portions = np.clip(steps * PORTION_STEP, smallest, LARGEST_PORTION) * self.eating
        distinct = np.ones(portions.shape[:2], bool)
        distinct[1:] = (portions[1:] != portions[:-1]).any(axis=2)
        size, pair = np.nonzero(distinct)
        return self._scored(main[pair], side[pair], portions[size, pair], side_portions[pair])

    def _scored(
        self, main: np.ndarray, side: np.ndarray, portions: np.ndarray, helpings: np.ndarray
    ) -> Options:
        portions, helpings = portions.astype(np.float32), helpings.astype(np.float32)
        limits, mains, sides = self.limits, self.mains, self.sides
        each = self.eating / max(1, int(self.eating.sum()))
        utility = mains["utility"][main] + sides["utility"][side]
        utility -= self._side_costs()[main, side] + _DOUBLE_SIDE_COST * (helpings.max(axis=1) > 1)
        utility -= _ODD_PORTION_COST * np.abs(np.log2(np.maximum(portions, 0.25))) @ each
        strain = np.zeros(len(main), np.float32)
        for nutrient, (low, high) in self.bounds.items():
            at = NUTRIENTS.index(nutrient)
            eaten = portions * mains["nutrients"][main, at, None]
            eaten += helpings * sides["nutrients"][side, at, None]
            over, under = np.maximum(eaten - high, 0), np.maximum(low - eaten, 0)
            strain += (over / np.maximum(high, 1) + under / np.maximum(low, 1)) @ self.eating
            if nutrient == "kcal":
                utility -= (
                    _ODD_SIZE_COST * np.abs(eaten / limits.kcal - USUAL_SHARE[self.slot]) @ each
                )
            elif nutrient == "carb_g" and self.slot != "snack":
                uneven = np.where(np.isfinite(high), np.abs(eaten / np.maximum(high, 1) - 0.8), 0)
                utility -= _UNEVEN_CARBOHYDRATE_COST * uneven @ each
        load = portions[:, limits.diner] * (mains["nutrients"] @ limits.matrix)[main]
        load += helpings[:, limits.diner] * (sides["nutrients"] @ limits.matrix)[side]
        return Options(main, side, portions, helpings, utility, strain, load)

    def _side_costs(self) -> np.ndarray:
        mains, sides = self.mains[:, None], self.sides
        costs = _SIDE_COST + _UNPAIRED_SIDE_COST * (mains["goes_with"] & sides["side_kind"] == 0)
        costs += _ECHOING_SIDE_COST * (mains["main_food"] == sides["main_food"])
        costs[:, 0] = 0
        return costs
