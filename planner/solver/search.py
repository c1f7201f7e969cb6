"""Beam search for the best combination of one option from each slot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planner.solver.dishes import kind_bits
from planner.solver.limits import DayLimits
from planner.solver.options import MealMaker, Options

_MISS_COST = 2000.0  # of breaking any limit at all; more than every preference together
_MISS_SLOPE = 10_000.0
_CROWDING_COST = 0.012  # keeps the beam from filling with sizes of one dish

_SAME_DISH_COST = 300.0
_SAME_FOOD_COST = 0.35
_SAME_FOOD_TWICE_AS_MAIN_COST = 0.8
_SAME_SIDE_COST = 0.6
_SAME_KIND_OF_SIDE_COST = 0.3
_WELCOME_TWICE = kind_bits("vegetables", "fruit")


@dataclass
class Stage:
    maker: MealMaker
    options: Options


@dataclass
class Combination:
    rows: list[int]  # one option of each stage
    cost: float
    miss: float  # 0 when every limit is met
    overload: np.ndarray  # by row of the limits


def best_combinations(
    stages: Sequence[Stage], limits: DayLimits, width: int, caution: float, count: int = 1
) -> list[Combination]:
    """The best, then the best for each of up to `count` different mains in the last stage.

    `caution` is the cost of a partial day that is on course to miss by a whole budget.
    """
    rows = np.empty((1, 0), int)
    load = -limits.bound[None, :]
    cost, strain = np.zeros(1, np.float32), np.zeros(1, np.float32)
    weights = np.column_stack([limits.hard, limits.softness]).astype(np.float32)
    hopes = [_hopeful_load(stage.options) for stage in stages]
    for at, stage in enumerate(stages):
        options, last = stage.options, at == len(stages) - 1
        over = (load + sum(hopes[at + 1 :]))[:, None, :] + options.load
        np.maximum(over, 0, out=over)
        miss, soft = (over.reshape(len(load) * len(options.load), -1) @ weights).T
        strains = (strain[:, None] + options.strain).ravel()
        costs = (cost[:, None] - options.utility + _clashes(stages[:at], rows, stage)).ravel()
        if last:
            miss = miss + strains
            total = costs + soft + _MISS_SLOPE * miss + _MISS_COST * (miss > 0)
            chosen = _best_of_each_main(total, options, count)
        else:
            total = costs + soft + caution * miss + _MISS_SLOPE * strains
            total = (total.reshape(len(load), -1) + _crowding(options)).ravel()
            chosen = np.argpartition(total, min(width, len(total) - 1))[:width]
        state, option = np.divmod(chosen, len(options.load))
        rows = np.column_stack([rows[state], option])
        load, cost, strain = load[state] + options.load[option], costs[chosen], strains[chosen]
    return [
        Combination(row.tolist(), float(total[pick]), float(miss[pick]), np.maximum(overload, 0))
        for row, pick, overload in zip(rows, chosen, load, strict=True)
    ]


def _hopeful_load(options: Options) -> np.ndarray:
    """What a later slot will add if it is chosen with some care."""
    return np.maximum(
        options.load.mean(axis=0) - options.load.std(axis=0), options.load.min(axis=0)
    )


def _crowding(options: Options) -> np.ndarray:
    order = np.lexsort((-options.utility, options.main))
    rank = np.empty(len(order), np.float32)
    rank[order] = np.arange(len(order)) - np.searchsorted(options.main[order], options.main[order])
    return _CROWDING_COST * np.sqrt(rank)


def _best_of_each_main(total: np.ndarray, options: Options, count: int) -> np.ndarray:
    table = total.reshape(-1, len(options.main))
    state = table.argmin(axis=0)
    order = np.argsort(table[state, np.arange(len(state))], kind="stable")
    firsts = np.sort(np.unique(options.main[order], return_index=True)[1])[:count]
    return state[order[firsts]] * len(state) + order[firsts]


def _clashes(earlier: Sequence[Stage], rows: np.ndarray, stage: Stage) -> np.ndarray:
    """States × options: the cost of repeating, within the day, what a state already has."""
    mains, sides = stage.maker.mains, stage.maker.sides
    by_main = np.zeros((len(rows), len(mains)), np.float32)
    by_side = np.zeros((len(rows), len(sides)), np.float32)
    for before, row in zip(earlier, rows.T, strict=True):
        main = before.maker.mains[before.options.main[row]][:, None]
        side = before.maker.sides[before.options.side[row]][:, None]
        both_mains = {before.maker.slot, stage.maker.slot} == {"lunch", "dinner"}
        food_cost = _SAME_FOOD_TWICE_AS_MAIN_COST if both_mains else _SAME_FOOD_COST
        by_main += _SAME_DISH_COST * (main["title"] == mains["title"])
        by_main += food_cost * (main["main_food"] == mains["main_food"])
        if both_mains:
            by_main += food_cost * ((main["starch"] == mains["starch"]) & (mains["starch"] > 0))
        by_side += _SAME_SIDE_COST * (side["id"] == sides["id"])
        kinds = side["side_kind"] & sides["side_kind"]
        by_side += _SAME_KIND_OF_SIDE_COST * ((kinds | _WELCOME_TWICE) != _WELCOME_TWICE)
    by_side[:, 0] = 0
    return by_main[:, stage.options.main] + by_side[:, stage.options.side]
