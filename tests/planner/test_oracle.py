"""The day solver against an exact one (HiGHS), on pools small enough to be tight."""

from datetime import date
from itertools import product
from random import Random

import numpy as np
from scipy.optimize import LinearConstraint, milp

from benchmarks.taste_bound import load
from benchmarks.weeks import rankings_for
from foodsite.accounts.health.profile import CONDITIONS
from foodsite.accounts.models import Eater
from foodsite.catalogue.taste import Taste
from foodsite.foods.vocabulary import SLOTS
from planner.cupboard import ShelfCupboard
from planner.plan import MealKey, PlannedMeal
from planner.planning import diners_of
from planner.solver.menu import Habits
from planner.solver.week import ANEW, WeekSolver
from tests.planner import checker_limits
from tests.planner.checker_rows import Book

CASES, MAINS, SIDES = 80, 2, 2
MOST_MISSED = 0.05  # the search is a heuristic, and keeps a margin inside every limit
PORTIONS = np.arange(0.5, 2.01, 0.25)
DAY = date(2027, 1, 4)


class SmallCupboard:
    def __init__(self, whole, random):
        self.known, self.emphasis = whole.known, whole.emphasis
        self._mains, self._sides, taken = {}, {}, []
        for slot in SLOTS:
            mains, sides = whole.mains(slot), whole.sides(slot)
            mains = mains[~np.isin(mains["id"], taken)]
            self._mains[slot] = mains[random.sample(range(len(mains)), MAINS)]
            self._sides[slot] = sides[random.sample(range(len(sides)), min(SIDES, len(sides)))]
            taken += self._mains[slot]["id"].tolist()

    def mains(self, slot):
        return self._mains[slot]

    def sides(self, slot):
        return self._sides[slot]


def possible_meals(cupboard, slot, limits):
    """The nutrients of every main in every size, alone or with a side that goes with it."""
    meals = []
    for main, portion in product(cupboard.mains(slot), PORTIONS):
        sides = [s["nutrients"] for s in cupboard.sides(slot) if s["side_kind"] & main["goes_with"]]
        extras = [0, *sides, *(2 * side for side in sides)]
        meals += [portion * main["nutrients"] + extra for extra in extras]
    meals = np.array(meals, float)
    for limit in limits:
        if limit.scope == ("snack" if slot == "snack" else "meal"):
            row, bound = load(limit, meals)
            meals = meals[row <= bound]
    return meals


def has_a_day(cupboard, eater):
    limits = checker_limits.limits(eater)
    meals = [possible_meals(cupboard, slot, limits) for slot in SLOTS]
    if not all(map(len, meals)):
        return False
    one_each = np.repeat(np.eye(len(SLOTS)), [len(options) for options in meals], axis=1)
    daily = [load(limit, np.vstack(meals)) for limit in limits if limit.scope in ("day", "week")]
    constraints = [LinearConstraint(one_each, 1, 1)]
    constraints += [LinearConstraint(row, ub=bound) for row, bound in daily]
    nothing = np.zeros(one_each.shape[1])
    solved = milp(nothing, constraints=constraints, integrality=1, bounds=(0, 1))
    assert solved.status in (0, 2), solved.message  # solved, or proved impossible
    return solved.success


def solver_misses(cupboard, profile, book):
    plan = {MealKey(DAY, slot): PlannedMeal() for slot in SLOTS}
    solver = WeekSolver(diners_of([Eater(pk=1, **profile)]), Habits([DAY], DAY), cupboard)
    solved = solver.solve(plan, dict.fromkeys(plan, ANEW))
    book.read(dish.recipe_id for meal in solved.values() for dish in meal.dishes)
    plates = {
        key.slot: [(book[dish.recipe_id], dish.portions[1]) for dish in meal.dishes]
        for key, meal in solved.items()
    }
    return checker_limits.day_misses(checker_limits.Eater(**profile), plates)


def test_the_solver_finds_a_day_nearly_whenever_one_exists(db):
    taste, book, possible, missed = Taste(None), Book(), 0, {}
    for case in range(CASES):
        random = Random(case)
        profile = {
            "own_kcal": random.choice([1500, 2000, 2800]),
            "conditions": random.sample(sorted(CONDITIONS), random.randint(1, 3)),
        }
        whole = ShelfCupboard(rankings_for(profile, taste), {}, case, save_water=False)
        cupboard = SmallCupboard(whole, random)
        if has_a_day(cupboard, checker_limits.Eater(**profile)):
            possible += 1
            if misses := solver_misses(cupboard, profile, book):
                missed[case] = profile, misses
    assert CASES / 2 < possible < CASES, "the pools must be tight, but mostly possible"
    assert len(missed) <= MOST_MISSED * possible, missed
