"""How well each dish fits one meal, given the rest of the week: variety, time and routine."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from foodsite.foods.vocabulary import NUTRIENTS
from planner.plan import MealKey, Plan
from planner.solver.dishes import KCAL, Cupboard

# Costs and bonuses are in spreads of the taste scores.
REPEAT_COST = 30.0
_REPEAT_COST_IF_STUCK = 1.5
_RECENT_COSTS = {1: 0.45, 2: 0.2}  # by weeks away
_SAME_FOOD_COSTS = (0.07, 0.25)  # each time this week, and more on the next or previous day
_SAME_CUISINE_COSTS = (0.05, 0.15)
_SIDE_REPEAT_COSTS = (0.06, 0.25)
_SIDE_KIND_COST = 0.025
_SIDE_COST_PER_MINUTE = 0.006
_OVER_TIME_COST = 6.0
_UNKNOWN_MINUTES = 60

_ROTATING_BREAKFASTS = 3
_ROTATION_BONUS = 0.9
_SNACK_REPEAT_COST = 0.05
_LEFTOVER_BONUS = {"lunch": 1.5, "dinner": 2.5}
_SECOND_LUNCH_BONUS = 0.4
_AGAIN_SO_SOON_COST = 0.5
_KEEPS_BONUS = 1.2
_QUICK_MINUTES = {"breakfast": 15, "lunch": 20, "snack": 5, "dinner": 20}
_SLOW_COST_PER_MINUTE, _MOST_SLOW_COST = 0.04, 1.5
_WEEKDAY_HOURS, _LONG_WEEKDAY_COST = 1.25, 0.8  # a long braise waits for the weekend

_PERISHABLE_BONUS, PERISHABLE_DAYS = 0.03, 3
_FISH_BONUS, _FISH_MEAL_G = 0.7, 70
_HEARTY_BONUS, _HEARTY_PROTEIN_SHARE = 0.25, 0.18
_FISH, _PROTEIN = NUTRIENTS.index("fish_g"), NUTRIENTS.index("protein_g")
_MAIN_SLOTS = ("lunch", "dinner")


@dataclass(frozen=True)
class Habits:
    days: Sequence[date]  # the week
    today: date
    cook_less: bool = False
    cooking_nights: int = 7
    weekday_minutes: int | None = None
    weekend_minutes: int | None = None
    use_up_perishables: bool = False
    fish_meals: int = 0
    meals_from_a_pot: int = 3
    recent: Mapping[int, int] = field(default_factory=dict)  # recipe -> weeks away

    def cooks_on(self, day: date) -> bool:
        nights = {7 * night // self.cooking_nights for night in range(self.cooking_nights)}
        return not self.cook_less or (day - self.days[0]).days in nights

    def most_minutes(self, day: date) -> int | None:
        return self.weekend_minutes if day.weekday() >= 5 else self.weekday_minutes


class Menu:
    """The week as seen from one day. The day's own meals are left to the search."""

    def __init__(self, plan: Plan, day: date, habits: Habits, cupboard: Cupboard) -> None:
        self.day, self.habits, self.emphasis = day, habits, cupboard.emphasis
        others = {key: meal for key, meal in plan.items() if key.date != day and meal.dishes}
        self.keys = list(others)
        self.planned = [meal.dishes[0] for meal in others.values()]
        self.mains = cupboard.known([dish.recipe_id for dish in self.planned])
        self.slots = np.array([key.slot for key in others], str)
        self.days_away = np.array([abs((key.date - day).days) for key in others], int)
        beside = {key: meal.side.recipe_id for key, meal in others.items() if meal.side}
        self.sides = cupboard.known(list(beside.values()))
        self.side_is_near = np.array([abs((key.date - day).days) == 1 for key in beside], bool)
        self.fridge = self._fridge() if habits.cook_less else {}

    def _fridge(self) -> dict[int, MealKey]:
        """What could be eaten today as leftovers. Yesterday's pot cannot be made bigger."""
        eaten = Counter(dish.leftover_of for dish in self.planned)
        return {
            dish.recipe_id: key
            for key, dish, keeps in zip(self.keys, self.planned, self.mains["keeps"], strict=True)
            if key.slot in _MAIN_SLOTS
            and dish.leftover_of is None
            and key.date >= self.habits.today
            and 1 <= (self.day - key.date).days <= keeps
            and 1 + eaten[key] < self.habits.meals_from_a_pot
        }

    def leftover_source(self, slot: str, recipe_id: int) -> MealKey | None:
        return self.fridge.get(recipe_id) if slot in _MAIN_SLOTS else None

    def main_utility(self, slot: str, dishes: np.ndarray, *, stuck: bool) -> np.ndarray:
        """With `stuck`, the limits could not be met otherwise, so a dish may come twice."""
        # A filter's favour halves with each favoured meal, so one "soup" is not a week of soup.
        has_favour = dishes["favour"] > 0
        favoured_ids = dishes["id"][has_favour]
        favoured = np.isin(self.mains["id"], favoured_ids)
        utility = dishes["utility"] + dishes["favour"] * 0.5 ** (favoured & self._like(slot)).sum()
        routine = self._routine_bonus(slot, dishes) - self._repeat_cost(slot, dishes, stuck)
        routine -= self._recent_cost(dishes) + self._time_cost(slot, dishes)
        finer = self._finer_bonus(slot, dishes) - self._variety_cost(slot, dishes)
        if slot in _MAIN_SLOTS:
            for recipe_id, source in self.fridge.items():
                leftover = dishes["id"] == recipe_id
                routine[leftover], finer[leftover] = self._leftover_bonus(slot, source), 0
        return self.emphasis * (utility + routine) + finer

    def side_utility(self, sides: np.ndarray) -> np.ndarray:
        each, near = _SIDE_REPEAT_COSTS
        repeats = (sides["id"][:, None] == self.sides["id"]) @ (each + near * self.side_is_near)
        same_kind = (sides["side_kind"][:, None] == self.sides["side_kind"]).sum(axis=1)
        effort = _SIDE_COST_PER_MINUTE * np.nan_to_num(sides["minutes"])
        return sides["utility"] - repeats - _SIDE_KIND_COST * same_kind - effort

    def _like(self, slot: str) -> np.ndarray:
        """The other days' meals that a person would compare this one with."""
        return np.isin(self.slots, _MAIN_SLOTS) if slot in _MAIN_SLOTS else self.slots == slot

    def _repeat_cost(self, slot: str, dishes: np.ndarray, stuck: bool) -> np.ndarray:
        same = dishes["title"][:, None] == self.mains["title"]
        times, running = same.sum(axis=1), same[:, self.days_away == 1].any(axis=1)
        each = _REPEAT_COST_IF_STUCK if stuck else REPEAT_COST / 3
        if self.habits.cook_less and slot == "snack":
            each = _SNACK_REPEAT_COST
        elif self.habits.cook_less and slot == "breakfast":
            elsewhere = REPEAT_COST * (running | same[:, self.slots != slot].any(axis=1))
            if len(set(self.mains["id"][self.slots == slot])) >= _ROTATING_BREAKFASTS:
                return elsewhere + (0.1 * times - _ROTATION_BONUS) * (times > 0)
            return elsewhere + _REPEAT_COST_IF_STUCK * times
        return each * times + REPEAT_COST * running

    def _variety_cost(self, slot: str, dishes: np.ndarray) -> np.ndarray:
        like = self._like(slot)
        cost = np.zeros(len(dishes))
        for name, (each, near) in (
            ("main_food", _SAME_FOOD_COSTS),
            ("cuisine", _SAME_CUISINE_COSTS),
        ):
            codes = self.mains[name][like]
            weights = (each + near * self.emphasis**0.5 * (self.days_away[like] == 1)) * (
                codes != 0
            )
            cost += (dishes[name][:, None] == codes) @ weights
        return cost

    def _recent_cost(self, dishes: np.ndarray) -> np.ndarray:
        cost = np.zeros(len(dishes))
        for weeks, recent_cost in _RECENT_COSTS.items():
            if ids := [pk for pk, away in self.habits.recent.items() if away == weeks]:
                cost += recent_cost * np.isin(dishes["id"], ids)
        return cost

    def _time_cost(self, slot: str, dishes: np.ndarray) -> np.ndarray:
        most = self.habits.most_minutes(self.day) or np.inf
        cost = _OVER_TIME_COST * (np.nan_to_num(dishes["minutes"], nan=_UNKNOWN_MINUTES) > most)
        if self.habits.cook_less and not (slot == "dinner" and self.habits.cooks_on(self.day)):
            return cost + _slowness(slot, dishes)
        return cost

    def _routine_bonus(self, slot: str, dishes: np.ndarray) -> np.ndarray:
        bonus = np.zeros(len(dishes))
        if slot != "dinner":
            return bonus
        cooks_ahead = self.habits.cook_less and self.habits.cooks_on(self.day)
        if cooks_ahead and self.day < self.habits.days[-1]:
            bonus += _KEEPS_BONUS * np.sqrt(dishes["keeps"] / 3)
        fishy = self.mains["nutrients"][:, _FISH] >= _FISH_MEAL_G
        if fishy.sum() < self.habits.fish_meals and not (fishy & (self.days_away == 1)).any():
            pull = _FISH_BONUS + _KEEPS_BONUS * self.habits.cook_less
            bonus += pull * (dishes["nutrients"][:, _FISH] >= _FISH_MEAL_G)
        return bonus

    def _finer_bonus(self, slot: str, dishes: np.ndarray) -> np.ndarray:
        # Nobody roasts for a weekday breakfast, whatever their routine.
        at_leisure = slot == "dinner" or self.day.weekday() >= 5
        bonus = -_slowness(slot, dishes) * (0.03 if at_leisure else 0.4)
        if self.day.weekday() < 5:
            hours = np.nan_to_num(dishes["minutes"]) / 60
            bonus -= _LONG_WEEKDAY_COST * np.clip(hours - _WEEKDAY_HOURS, 0, 1)
        if slot == "dinner":  # of two that are liked alike, the heartier makes the better dinner
            kcal = np.maximum(dishes["nutrients"][:, KCAL], 1)
            protein = 4 * dishes["nutrients"][:, _PROTEIN] / kcal
            bonus += _HEARTY_BONUS * np.minimum(protein / _HEARTY_PROTEIN_SHARE, 1)
        if self.habits.use_up_perishables:
            near = self.mains["perishables"][self.days_away <= PERISHABLE_DAYS]
            opened = np.bitwise_or.reduce(near, initial=np.uint64(0))
            shared = np.bitwise_count(dishes["perishables"] & opened)
            bonus += _PERISHABLE_BONUS * np.minimum(shared, 3)
        return bonus

    def _is_needed_for_dinner(self, pot: MealKey) -> bool:
        """It is the only thing in the fridge, and tonight is a night off."""
        return list(self.fridge.values()) == [pot] and not self.habits.cooks_on(self.day)

    def _leftover_bonus(self, slot: str, source: MealKey) -> float:
        if slot == "dinner" and self.habits.cooks_on(self.day):
            return -_REPEAT_COST_IF_STUCK
        meals = [
            k for k, dish in zip(self.keys, self.planned, strict=True) if dish.leftover_of == source
        ]
        is_last = len(meals) + 2 >= self.habits.meals_from_a_pot
        if slot == "lunch" and is_last and self._is_needed_for_dinner(source):
            return -_AGAIN_SO_SOON_COST
        if slot == "lunch" and any(key.slot == "lunch" for key in meals):
            return _SECOND_LUNCH_BONUS
        just_eaten = any(abs((key.date - self.day).days) == 1 for key in (source, *meals))
        return _LEFTOVER_BONUS[slot] - _AGAIN_SO_SOON_COST * (just_eaten and slot == "dinner")


def _slowness(slot: str, dishes: np.ndarray) -> np.ndarray:
    over = np.nan_to_num(dishes["minutes"], nan=_UNKNOWN_MINUTES) - _QUICK_MINUTES[slot]
    return np.clip(over * _SLOW_COST_PER_MINUTE, 0, _MOST_SLOW_COST)
