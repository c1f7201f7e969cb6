"""One account's stored week, with all that is needed to show it or plan it."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property

from foodsite.accounts.models import Account
from foodsite.catalogue.suitability import Bar, conflicts, shelf_of
from foodsite.catalogue.taste import Taste
from foodsite.recipes.models import Recipe
from planner import learning, storage
from planner.models import Day, Dish, Routine
from planner.plan import MealKey, dishes_of
from planner.planning import Planner, diners_of, habits_of, load_recipes, week_days
from planner.queries import week_of
from planner.ranking import Rankings
from planner.weights import Weight

_RECENT_WEEKS = 2


class Week:
    def __init__(self, account: Account, day: date) -> None:
        self.account, self.today = account, account.today()
        self.first, self.last = week_of(account, day)
        self.days = week_days(self.first)
        self.plan = storage.load_plan(account, self.first, self.last)
        self.just_seen: set[int] = set()  # recipes to treat like last week's

    @cached_property
    def routine(self) -> Routine:
        return Routine.of(self.account)

    @cached_property
    def recipes(self) -> dict[int, Recipe]:
        return load_recipes(dish.recipe_id for _, dish in dishes_of(self.plan))

    @cached_property
    def weights(self) -> list[Weight]:
        return learning.weights_of(self.account, self.today)

    @cached_property
    def taste(self) -> Taste:
        return Taste.of(self.account)

    @cached_property
    def rankings(self) -> Rankings:
        profiles = [eater.profile for eater in self.account.household]
        return Rankings(self.taste, self.account.bars(), profiles, self.weights)

    @cached_property
    def planner(self) -> Planner:
        """Made on first use, so record a choice before asking for it."""
        eaters = self.account.household
        return Planner(
            self.rankings,
            diners_of(eaters),
            habits_of(self.routine, eaters, self.first, self.today, self._recent()),
            self.recipes,
            seed=self.account.pk * 1_000_003 + self.first.toordinal(),
            save_water=self.routine.lighter_on_water,
        )

    def relearn(self) -> None:
        """Read the person's choices again, after one has been added."""
        for name in ("weights", "rankings", "planner"):
            vars(self).pop(name, None)

    def _recent(self) -> dict[int, int]:
        """Mains of the weeks around this one, with how many weeks away the nearest is."""
        reach = timedelta(weeks=_RECENT_WEEKS)
        rows = Dish.objects.filter(
            meal__day__account_id=self.account.pk,
            meal__day__date__range=(self.first - reach, self.last + reach),
            side=False,
        ).values_list("recipe", "meal__day__date")
        found = ((abs((day - self.first).days // 7), recipe) for recipe, day in rows)
        nearest = {recipe: weeks for weeks, recipe in sorted(found, reverse=True) if weeks}
        return nearest | dict.fromkeys(self.just_seen, 1)

    def coming(self) -> list[MealKey]:
        return [key for key in self.plan if key.date >= self.today]

    def unplanned(self) -> list[MealKey]:
        keys = (MealKey(day, slot) for day in self.days for slot in self.routine.slots)
        return [key for key in keys if key.date >= self.today and key not in self.plan]

    def conflicts(self, keys: list[MealKey]) -> dict[tuple[MealKey, int], list[Bar]]:
        """The household's rules that these meals' dishes break, judged on their current rows."""
        dishes = [(key, dish.recipe_id) for key in keys for dish in self.plan[key].dishes]
        ids = list({pk for _, pk in dishes})
        rows, bars = shelf_of([self.recipes[pk] for pk in ids]), self.account.bars()
        by_slot = {
            is_snack: dict(
                zip(ids, conflicts(rows, bars, "snack" if is_snack else None), strict=True)
            )
            for is_snack in (False, True)
        }
        return {(key, pk): by_slot[key.slot == "snack"][pk] for key, pk in dishes}


def coming_weeks(account: Account, besides: Week | None = None, **having: object) -> Iterator[Week]:
    """Each planned week that is not over; with `having`, only where a Day matches it."""
    days = Day.objects.filter(account_id=account.pk, date__gte=account.today(), **having)
    for first in sorted({week_of(account, day)[0] for day in days.values_list("date", flat=True)}):
        if besides is None or first != besides.first:
            yield Week(account, first)
