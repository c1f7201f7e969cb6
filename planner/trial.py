"""A week for someone with no account, through the same planner. Nothing is stored."""

from collections.abc import Mapping
from datetime import date

from foodsite.accounts.health.bars import bars_for
from foodsite.accounts.models import Eater
from foodsite.catalogue.taste import Taste
from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.models import Recipe
from planner.models import Routine
from planner.plan import MealKey, Plan, PlannedMeal
from planner.planning import Planner, diners_of, habits_of
from planner.ranking import Rankings
from planner.solver.week import ANEW

_A_MONDAY = date(2024, 1, 1)  # fixed, so that a seed gives the same week on any day


def trial_week(
    eaters: list[Eater],
    routine: Routine,
    taste: Taste,
    *,
    allow_abridged: bool = False,
    seed: int = 0,
) -> tuple[Plan, Mapping[int, Recipe]]:
    profiles = [eater.profile for eater in eaters]
    rankings = Rankings(taste, bars_for(profiles, allow_abridged=allow_abridged), profiles)
    habits = habits_of(routine, eaters, _A_MONDAY, _A_MONDAY, {})
    planner = Planner(rankings, diners_of(eaters), habits, {}, seed=seed)
    plan = {MealKey(day, slot): PlannedMeal() for day in habits.days for slot in SLOTS}
    return planner.solve(plan, dict.fromkeys(plan, ANEW)), planner.recipes
