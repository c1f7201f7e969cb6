"""The most taste that any week within the limits could have, by linear programming (HiGHS)."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from foodsite.foods.vocabulary import NUTRIENTS, SLOTS
from planner.ranking import Rankings
from tests.planner.checker_limits import KCAL_PER_GRAM, MAIN_MEALS, Eater, Limit, limits

DAYS = 7


def slot_tastes(rankings: Rankings) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Each slot's eligible recipes, and their taste from 0 (the worst of them) to 1 (the best)."""
    tastes = {}
    for slot in SLOTS:
        pool = np.flatnonzero(rankings.eligible(slot))
        scores = rankings.taste.scores[pool].astype(float)
        tastes[slot] = pool, (scores - scores.min()) / np.ptp(scores)
    return tastes


def load(limit: Limit, nutrients: np.ndarray) -> tuple[np.ndarray, float]:
    """The limit as `load <= bound`, for rows of nutrients."""
    sign, amounts = 1 if limit.bound == "max" else -1, nutrients[:, NUTRIENTS.index(limit.nutrient)]
    if not limit.of_energy:
        return sign * amounts, sign * limit.amount
    kcal = nutrients[:, NUTRIENTS.index("kcal")]
    return sign * (amounts - limit.amount * kcal / KCAL_PER_GRAM[limit.nutrient]), 0


def best_taste(
    rankings: Rankings, eater: Eater, tastes: dict[str, tuple[np.ndarray, np.ndarray]]
) -> float:
    """A relaxation: dishes may be split, and limits need hold only on the week's average.

    Each main comes at most once, in a blend of a half and a double portion. Any side may stand
    beside any main, and adds no taste. Variety, time and the aims cost nothing.
    """
    blocks = []
    for at, (slot, (pool, taste)) in enumerate(tastes.items()):
        sides = rankings.sides(slot)
        for positions, servings, worth in ((pool, 0.5, taste), (pool, 2, taste), (sides, 2, 0)):
            columns = np.broadcast_arrays(positions, at, servings, worth, positions is pool)
            blocks.append(np.column_stack(columns))
    position, slot_at, servings, worth, is_main = np.vstack(blocks).T
    position, mains = position.astype(int), np.flatnonzero(is_main)
    nutrients = np.nan_to_num(rankings.shelf.nutrients_at(position)) * servings[:, None]
    in_slot = {slot: slot_at == at for at, slot in enumerate(tastes)}
    rows = [(inside * (1 - is_main), DAYS) for inside in in_slot.values()]
    rows += _limit_rows(eater, nutrients, in_slot)
    once = sparse.csr_array(
        (np.ones(len(mains)), (position[mains], mains)), (rankings.shelf.size, len(worth))
    )
    solved = linprog(
        -worth,
        A_ub=sparse.vstack([sparse.csr_array(np.array([row for row, _ in rows])), once]),
        b_ub=[bound for _, bound in rows] + [1] * once.shape[0],
        A_eq=np.array([inside * is_main for inside in in_slot.values()]),
        b_eq=[DAYS] * len(in_slot),
    )
    assert solved.success, solved.message
    return -solved.fun


def _limit_rows(
    eater: Eater, nutrients: np.ndarray, in_slot: dict[str, np.ndarray]
) -> Iterator[tuple[np.ndarray, float]]:
    for limit in limits(eater):
        row, bound = load(limit, nutrients)
        if limit.scope in ("day", "week"):
            yield row, bound * (DAYS if limit.scope == "day" else 1)
        else:
            for slot in MAIN_MEALS if limit.scope == "meal" else ["snack"]:
                yield row * in_slot[slot], bound * DAYS
