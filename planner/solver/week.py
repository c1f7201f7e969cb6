"""Carry wishes through a week, day by day, and mend the leftovers that they upset."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from planner.plan import MealKey, Plan, PlannedMeal, meals_on, orphans
from planner.solver.day import DayResult, DaySolver, Freedom, Wish
from planner.solver.dishes import Cupboard, Diner
from planner.solver.menu import Habits
from planner.solver.shortlist import Prices

ANEW = Wish(Freedom.ALL)
AS_NEEDED = Wish(Freedom.PORTIONS)
THIS_MAIN = Wish(Freedom.PORTIONS, at_most=Freedom.SIDE)
_KEPT = Wish(Freedom.NONE, at_most=Freedom.NONE)


class WeekSolver:
    def __init__(self, diners: Sequence[Diner], habits: Habits, cupboard: Cupboard) -> None:
        self.diners, self.habits, self.cupboard = diners, habits, cupboard
        self.prices = Prices()

    def solve(self, plan: Plan, wishes: Mapping[MealKey, Wish]) -> Plan:
        """A new plan. Only days with a wish, or with leftovers that lost their pot, change."""
        plan = dict(plan)
        for day in self.habits.days:
            today = {key: wish for key, wish in wishes.items() if key.date == day}
            for key in orphans(plan, lambda pk: self.cupboard.known([pk])["keeps"][0]):
                if key.date == day:
                    plan[key] = _cooked_fresh(plan[key])
                    if not plan[key].kept and day >= self.habits.today:
                        today.setdefault(key, ANEW)
            if today:
                plan |= _keyed(day, self._solve_day(plan, day, today)[0])
        return plan

    def alternatives(self, plan: Plan, key: MealKey, wish: Wish, count: int) -> list[Plan]:
        """That day's meals, for each of the best few mains in this slot."""
        results = self._solve_day(plan, key.date, {key: wish}, key.slot, count)
        return [_keyed(key.date, result) for result in results if result.meals[key.slot].dishes]

    def _solve_day(
        self, plan: Plan, day: date, wishes: Mapping[MealKey, Wish], vary: str = "", count: int = 1
    ) -> list[DayResult]:
        by_slot = {
            slot: wishes.get(MealKey(day, slot)) or left_alone(meal)
            for slot, meal in meals_on(plan, day).items()
        }
        solver = DaySolver(plan, day, self.diners, self.habits, self.cupboard, self.prices)
        return solver.solve(by_slot, vary, count)


def left_alone(meal: PlannedMeal) -> Wish:
    """Change the meal only as far as the day's limits demand, and a kept one not at all."""
    if not meal.dishes:
        return ANEW
    return _KEPT if meal.kept else AS_NEEDED


def _cooked_fresh(meal: PlannedMeal) -> PlannedMeal:
    return replace(meal, dishes=[replace(dish, leftover_of=None) for dish in meal.dishes])


def _keyed(day: date, result: DayResult) -> Plan:
    return {MealKey(day, slot): meal for slot, meal in result.meals.items()}
