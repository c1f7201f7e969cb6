"""Plan one household's week: gather what the solver needs, and recheck what it chose."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from foodsite.accounts.models import Eater
from foodsite.catalogue.suitability import conflicts, shelf_of
from foodsite.recipes.models import Recipe
from planner.cupboard import ShelfCupboard
from planner.models import Routine
from planner.plan import MealKey, Plan, PlannedMeal, dishes_of
from planner.ranking import Rankings
from planner.solver.day import Wish
from planner.solver.dishes import Diner
from planner.solver.menu import Habits
from planner.solver.week import WeekSolver

_FISH_SERVING_G = 110
_SMALL_TABLE_KCAL = 4800  # three meals for more than this would not fit a home's pots
_LONG_FIELDS = ("steps", "about", "published_nutrients", "taste", "source_url")


def week_days(first: date) -> list[date]:
    return [first + timedelta(days=offset) for offset in range(7)]


def load_recipes(recipe_ids: Iterable[int]) -> dict[int, Recipe]:
    return Recipe.objects.defer(*_LONG_FIELDS).in_bulk(set(recipe_ids))


def diners_of(eaters: Sequence[Eater]) -> list[Diner]:
    return [Diner(eater.pk, eater.targets, eater.portion_share) for eater in eaters]


def habits_of(
    routine: Routine, eaters: Sequence[Eater], first: date, today: date, recent: Mapping[int, int]
) -> Habits:
    figures = [figure for eater in eaters if eater.targets for figure in eater.targets.figures]
    fish = max((f.amount for f in figures if f.key == "fish_g:min:week"), default=0)
    return Habits(
        week_days(first),
        today,
        routine.cook_less,
        routine.cooking_nights,
        routine.weekday_minutes,
        routine.weekend_minutes,
        routine.use_up_perishables,
        round(fish / _FISH_SERVING_G),
        3 if sum(diner.kcal for diner in diners_of(eaters)) <= _SMALL_TABLE_KCAL else 2,
        recent,
    )


def blank_meal(routine: Routine, key: MealKey) -> PlannedMeal:
    return PlannedMeal(
        absent=list(routine.usually_absent.get(f"{key.date.weekday()}:{key.slot}", []))
    )


class Planner:
    """`recipes` holds the current row of every recipe in the plan, and gains those chosen."""

    def __init__(
        self,
        rankings: Rankings,
        diners: Sequence[Diner],
        habits: Habits,
        recipes: dict[int, Recipe],
        *,
        seed: int,
        save_water: bool = False,
    ) -> None:
        self.rankings, self.recipes = rankings, recipes
        self.cupboard = ShelfCupboard(rankings, recipes, seed, save_water=save_water)
        self.solver = WeekSolver(diners, habits, self.cupboard)

    def solve(self, plan: Plan, wishes: Mapping[MealKey, Wish]) -> Plan:
        while True:
            solved = self.solver.solve(plan, self._without_banned(wishes))
            if self._confirmed(plan, [solved]):
                return solved

    def alternatives(self, plan: Plan, key: MealKey, wish: Wish, count: int) -> list[Plan]:
        while True:
            days = self.solver.alternatives(
                plan, key, self._without_banned({key: wish})[key], count
            )
            if self._confirmed(plan, days):
                return days

    def _without_banned(self, wishes: Mapping[MealKey, Wish]) -> dict[MealKey, Wish]:
        return {key: wish.without(self.cupboard.banned) for key, wish in wishes.items()}

    def _confirmed(self, before: Plan, results: list[Plan]) -> bool:
        """Arrays only shortlist. Ban any new dish whose current row no longer bears them out."""
        had = {(key, dish.recipe_id) for key, dish in dishes_of(before)}
        new = [
            (k, d) for plan in results for k, d in dishes_of(plan) if (k, d.recipe_id) not in had
        ]
        ids = list({dish.recipe_id for _, dish in new})
        self.recipes |= load_recipes(set(ids) - self.recipes.keys())
        present = [self.recipes[pk] for pk in ids if pk in self.recipes]
        rows, shelf = shelf_of(present, self.rankings.shelf.datasets), self.rankings.shelf
        refused = set(ids) - self.recipes.keys()
        snacks = {dish.recipe_id for key, dish in new if key.slot == "snack"}
        bars = self.rankings.bars
        overlaid = {recipe.pk for recipe in shelf.extra}
        for recipe, anywhere, as_snack in zip(
            present, conflicts(rows, bars), conflicts(rows, bars, "snack"), strict=True
        ):
            outdated = (
                recipe.changed_at >= shelf.built.build.started_at and recipe.pk not in overlaid
            )
            if anywhere or recipe.retired or outdated or (as_snack and recipe.pk in snacks):
                refused.add(recipe.pk)
        if refused:
            self.cupboard.ban(refused)
            return False
        for key, dish in new:
            dish.why = {} if dish.side else self.cupboard.why(key.slot, dish.recipe_id)
        return True
