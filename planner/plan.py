"""A plan in memory: what the solver reads and writes, and `storage` saves. No Django."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

from foodsite.foods.vocabulary import SLOTS

PLURALS = {"breakfast": "breakfasts", "lunch": "lunches", "snack": "snacks", "dinner": "dinners"}
# The part of a day's budgets that each slot usually takes, and keeps when it is skipped.
USUAL_SHARE = {"breakfast": 0.24, "lunch": 0.31, "snack": 0.10, "dinner": 0.35}


class MealKey(NamedTuple):
    date: date
    slot: str

    @property
    def order(self) -> tuple[int, int]:
        return self.date.toordinal(), SLOTS.index(self.slot)

    def __str__(self) -> str:
        return f"{self.date:%A}’s {self.slot}"


@dataclass
class PlannedDish:
    recipe_id: int
    portions: dict[int, float] = field(default_factory=dict)  # eater -> servings
    side: bool = False
    leftover_of: MealKey | None = None
    placed: bool = False
    why: dict[str, Any] = field(default_factory=dict, compare=False)


@dataclass
class PlannedMeal:
    dishes: list[PlannedDish] = field(default_factory=list)  # the main, then any side
    kept: bool = False
    skipped: bool = False
    absent: list[int] = field(default_factory=list)

    @property
    def main(self) -> PlannedDish | None:
        return self.dishes[0] if self.dishes else None

    @property
    def side(self) -> PlannedDish | None:
        return self.dishes[1] if len(self.dishes) > 1 else None

    def feeds(self, eater_id: int) -> bool:
        return not self.skipped and eater_id not in self.absent

    @property
    def stamp(self) -> str:
        """What a page showed of this meal. A button sends it back, so a stale one does nothing."""
        return "-".join(str(dish.recipe_id) for dish in self.dishes) or "none"


Plan = dict[MealKey, PlannedMeal]


def meals_on(plan: Plan, day: date) -> dict[str, PlannedMeal]:
    return {slot: plan[key] for slot in SLOTS if (key := MealKey(day, slot)) in plan}


def dishes_of(plan: Plan) -> Iterator[tuple[MealKey, PlannedDish]]:
    return ((key, dish) for key, meal in plan.items() for dish in meal.dishes)


def covered_share(meals: dict[str, PlannedMeal], eater_id: int) -> float:
    """How much of this eater's day is planned here."""
    return round(sum(USUAL_SHARE[slot] for slot, meal in meals.items() if meal.feeds(eater_id)), 4)


def orphans(plan: Plan, keeps: Callable[[int], int]) -> list[MealKey]:
    """Leftovers of something that is no longer cooked, or that would not keep until then."""

    def is_in_the_fridge(key: MealKey, recipe_id: int, cooked: MealKey) -> bool:
        # A pot from before this week is taken on trust: the week's first day has been changed.
        if cooked.date >= min(plan).date:
            pot = plan[cooked].main if cooked in plan else None
            if pot is None or pot.recipe_id != recipe_id or pot.leftover_of:
                return False
        return 1 <= (key.date - cooked.date).days <= keeps(recipe_id)

    return [
        key
        for key, dish in dishes_of(plan)
        if dish.leftover_of and not is_in_the_fridge(key, dish.recipe_id, dish.leftover_of)
    ]


def meal_to_json(meal: PlannedMeal) -> dict[str, Any]:
    dishes = [
        vars(dish)
        | {
            "portions": sorted(dish.portions.items()),
            "leftover_of": dish.leftover_of and key_to_text(dish.leftover_of),
        }
        for dish in meal.dishes
    ]
    return vars(meal) | {"dishes": dishes}


def meal_from_json(stored: dict[str, Any]) -> PlannedMeal:
    dishes = [
        PlannedDish(
            **dish
            | {
                "portions": dict(dish["portions"]),
                "leftover_of": dish["leftover_of"] and key_from_text(dish["leftover_of"]),
            }
        )
        for dish in stored["dishes"]
    ]
    return PlannedMeal(dishes, stored["kept"], stored["skipped"], stored["absent"])


def key_to_text(key: MealKey) -> str:
    return f"{key.date} {key.slot}"


def key_from_text(text: str) -> MealKey:
    day, slot = text.split()
    if slot not in SLOTS:
        raise ValueError(f"“{slot[:20]}” is not a meal.")
    return MealKey(date.fromisoformat(day), slot)


def digest(plan: Plan) -> str:
    facts = [
        (key, meal.kept, meal.skipped, meal.absent, meal.stamp)
        for key, meal in sorted(plan.items(), key=lambda item: item[0])
    ]
    return blake2b(repr(facts).encode(), digest_size=16).hexdigest()
