"""Generated households act on their plans, and the checker judges the rows after every action.

`python -m benchmarks.sequences --households 10000` runs on the site in FOODSITE_HOME and rolls
everything back. A household's number is its seed: `--first N --households 1` repeats it.
"""

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Any
from unittest.mock import patch

from django.contrib.auth import get_user_model
from django.db import transaction
from django.test import Client
from django.urls import reverse

import benchmarks.on_site  # noqa: F401
from benchmarks import households
from benchmarks.sequence_steps import Step, Steps
from foodsite.accounts.models import Account, Eater
from foodsite.datasets.preparation import prepare_site
from foodsite.recipes.models import Person, Recipe
from planner.actions.edit import Refused
from planner.models import Routine
from planner.plan import meals_on
from planner.presenting import complaints
from planner.weeks import Week
from tests.planner import checker
from tests.planner.checker import Fault
from tests.planner.checker_rows import Book, read_plan

_FIRST_DAY = date(2027, 1, 4)
_FIRST_ACCOUNT = 10**6  # the planner seeds itself with the account's id


@dataclass
class Tally:
    households: int = 0
    actions: Counter[str] = field(default_factory=Counter)
    refused: int = 0
    dishes: int = 0
    days: int = 0  # first weeks only, as are the days within limits
    days_within: int = 0
    faults: list[tuple[int, Fault, list[str]]] = field(default_factory=list)

    def __str__(self) -> str:
        kinds = dict(Counter(fault.kind for _, fault, _ in self.faults))
        return (
            f"{self.households:,} households, {self.actions.total():,} actions and "
            f"{self.refused:,} refusals, {self.dishes:,} planned dishes judged; "
            f"{self.days_within / max(self.days, 1):.1%} of first-week days within everyone's "
            f"limits; faults: {kinds or 'none'}"
        )


class Household:
    def __init__(self, number: int, tally: Tally, book: Book, recipe_ids: list[int]) -> None:
        self.number, self.tally, self.random = number, tally, Random(number)
        random, today = self.random, _FIRST_DAY + timedelta(days=number % 7)
        self.account = Account.objects.create(
            pk=_FIRST_ACCOUNT + number,
            user=get_user_model().objects.create(username=f"generated {number}"),
            person=Person.objects.create(),
            week_start=(today.weekday() - random.choice([0, 0, 1, 3, 5])) % 7,
            allow_abridged=random.random() < 0.3,
        )
        eaters, routine = households.household(random), households.routine(random)
        Eater.objects.bulk_create(
            Eater(account=self.account, name=f"E{at}", **fields) for at, fields in enumerate(eaters)
        )
        self.routine = Routine.objects.create(account=self.account, **routine)
        self.steps = Steps(self.account.pk, today, random, book, recipe_ids)
        self.steps.log.append(f"{today} {eaters} {routine}")
        self._shown: tuple[object, Week] | None = None  # a plan, and the week loaded from it

    def live(self, length: int, *, with_pages: bool) -> Iterator[Fault]:
        """Stops at the first action that goes wrong, since the rest would repeat its faults."""
        names = self.random.choices(list(Steps.ODDS), list(Steps.ODDS.values()), k=length)
        for name in ("plan_week", *names):
            if faults := list(self._act(name)):
                yield from faults
                return
        if with_pages:
            yield from self._page_faults()

    def _act(self, name: str) -> Iterator[Fault]:
        steps = self.steps
        before, eaters = steps.plan, steps.eaters
        try:
            step: Step = getattr(steps, name)()
        except Refused:
            self.tally.refused += 1
            if read_plan(self.account.pk, steps.book) != before:
                yield Fault("a refusal changed the plan", name)
            return
        self.tally.actions[name] += 1
        yield from step.faults
        fixed = before.keys() - step.may_move
        kept = [key for key in fixed if before[key].kept]
        past = [key for key in fixed if key[0] < steps.today]
        yield from checker.moved_faults(before, steps.plan, kept, "kept meal moved")
        yield from checker.moved_faults(before, steps.plan, past, "past meal changed")
        coming = {key: meal for key, meal in steps.plan.items() if key[0] >= steps.today}
        yield from checker.plate_faults(coming, steps.eaters)
        yield from checker.leftover_faults(steps.plan, steps.today)
        yield from self._exclusion_faults(coming)
        # A meal that is as it was, for eaters who are as they were, has been judged already.
        fresh = {k: m for k, m in coming.items() if m != before.get(k) or eaters != steps.eaters}
        yield from self._bar_faults(fresh)
        for day in sorted({day for day, _ in fresh}):
            yield from self._honesty_faults(day, counted=name == "plan_week")
        if name == "plan_week" and self._must_not_repeat():
            yield from (Fault("repeat", title) for title in checker.repeats(coming))

    def _must_not_repeat(self) -> bool:
        eaters = self.steps.eaters.values()
        plain = not any(e.conditions or e.circumstances or e.diets or e.own_figures for e in eaters)
        return plain and not self.routine.cook_less

    def _exclusion_faults(self, plan: dict[Any, Any]) -> Iterator[Fault]:
        for key, dish in checker.dishes(plan):
            wanted_back = dish.placed and dish.recipe.id in self.steps.placed_though_excluded
            if dish.recipe.id in self.steps.excluded and not wanted_back:
                yield Fault("exclusion", f"{key} {dish.recipe.title}")

    def _bar_faults(self, plan: dict[Any, Any]) -> Iterator[Fault]:
        for (_, slot), dish in checker.dishes(plan):
            self.tally.dishes += 1
            for fault in self.steps.bar_faults(dish.recipe, slot):
                if not (dish.placed and fault in self.steps.accepted):
                    yield fault

    def _honesty_faults(self, day: date, *, counted: bool) -> Iterator[Fault]:
        plan, eaters = self.steps.plan, self.steps.eaters
        misses = [checker.misses_on(plan, day, pk, eater) for pk, eater in eaters.items()]
        self.tally.days += counted
        self.tally.days_within += counted and not any(misses)
        if any(misses):
            said = self._said_of(day)
            for eater, own in zip(eaters.values(), misses, strict=True):
                prefix = f"{eater.name}: " if len(eaters) > 1 else ""
                theirs = [line.removeprefix(prefix) for line in said if line.startswith(prefix)]
                yield from checker.unnamed(own, theirs)

    def _said_of(self, day: date) -> list[str]:
        if not (self._shown and self._shown[0] is self.steps.plan and day in self._shown[1].days):
            self._shown = self.steps.plan, Week(self.steps.account(), day)
        week = self._shown[1]
        return complaints(week, meals_on(week.plan, day))

    def _page_faults(self) -> Iterator[Fault]:
        """Whatever state the actions left, the week and a meal's sheets must open."""
        if not self.steps.plan:
            return
        client = Client(SERVER_NAME="localhost")
        client.force_login(self.account.user)
        day, slot = self.random.choice(sorted(self.steps.plan))
        sheets = ["more", "change", "filter", *["why"] * bool(self.steps.plan[day, slot].dishes)]
        pages = [reverse(name, args=[day]) for name in ("week", "day_targets")]
        for page in pages + [reverse(name, args=[day, slot]) for name in sheets]:
            if (status := client.get(page).status_code) != 200:
                yield Fault("page", f"{page}: {status}")


def run(numbers: range, length: int, pages_every: int) -> Iterator[Tally]:
    """The tally so far, after each household."""
    tally, book = Tally(), Book()
    recipe_ids = list(Recipe.objects.public().order_by("pk").values_list("pk", flat=True))
    for number in numbers:
        with transaction.atomic():
            home = Household(number, tally, book, recipe_ids)
            with patch.object(Account, "today", lambda _, steps=home.steps: steps.today):
                try:
                    faults = list(home.live(length, with_pages=number % pages_every == 0))
                except Exception:
                    faults = [Fault("crash", traceback.format_exc(limit=-4))]
            transaction.set_rollback(True)
        tally.households += 1
        tally.faults += [(number, fault, home.steps.log) for fault in dict.fromkeys(faults)]
        yield tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--actions", type=int, default=3, help="after the first week is planned")
    parser.add_argument("--pages-every", type=int, default=50, help="households")
    options = parser.parse_args()
    prepare_site()
    numbers, shown = range(options.first, options.first + options.households), 0
    for tally in run(numbers, options.actions, options.pages_every):
        for number, fault, log in tally.faults[shown:][:2]:
            print(f"Household {number}: {fault.kind}: {fault.detail}", *log, sep="\n    ")
        shown = len(tally.faults)
        if tally.households % 100 == 0 or tally.households == len(numbers):
            print(tally, flush=True)
    sys.exit(bool(shown))


if __name__ == "__main__":
    main()
