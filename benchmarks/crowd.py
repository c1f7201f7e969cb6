"""People who click at once, each keeping a note of what the site said it had saved."""

import time
from collections import Counter
from contextlib import suppress
from datetime import date

from django.db import connection

from benchmarks import people, running
from benchmarks.browsing import Browser, Failed
from benchmarks.journeys import planning, recipes, shopping, travelling
from foodsite.accounts.models import Account
from foodsite.recommend.data import Kind
from planner.models import Choice, Meal

PAUSE_SECONDS = 1


class TimeIsUp(Exception):
    pass


class Visitor(Browser):
    def __init__(self, server: running.Server, account: Account, seed: int) -> None:
        super().__init__(server, account, seed)
        self.until: float | None = None
        self.errors: Counter[str] = Counter()
        self.stars: dict[int, int] = {}
        self.kept: dict[date, bool] = {}
        self.items: set[str] = set()
        self.basket: set[int] = set()
        self.changes = 0

    def _click(self, *args, **options) -> str:
        if self.until is not None:
            time.sleep(PAUSE_SECONDS)
            if time.monotonic() > self.until:
                raise TimeIsUp
        return super()._click(*args, **options)

    def visit(self, seconds: float) -> None:
        self.timings.clear()
        self.until = time.monotonic() + seconds
        time.sleep(self.chance.random() * PAUSE_SECONDS)
        with suppress(TimeIsUp):
            for journey in self.chance.choices(list(MIX), MIX.values(), k=int(seconds) + 1):
                try:
                    journey(self)
                except Failed as failure:
                    self.errors[str(failure)] += 1
        connection.close()

    def rate(self) -> None:
        pk, stars = self.any_recipe(), self.chance.randint(1, 5)
        self.post("Rate", None, "rate", pk, data={"stars": stars}, htmx=True)
        self.stars[pk] = stars

    def keep(self) -> None:
        day = self.any_day()
        page = self.get("Week", None, "week", day)
        stamp = self.pick(
            rf'name="seen" value="([^"]*)">\s*<button [^>]*{day}/breakfast/keep', page
        )
        kept = not self.kept.get(day)
        data = {"seen": stamp, "kept": int(kept)}
        self.post("Keep", None, "keep", day, "breakfast", data=data, htmx=True, shows=planning.DONE)
        self.kept[day] = kept

    def change(self) -> None:
        planning.change(self, ("lunch", "snack", "dinner"))
        self.changes += 1

    def add_item(self) -> None:
        text = f"item {len(self.items)}"
        self.post("Add an own item", None, "list_own", data={"text": text}, htmx=True)
        self.items.add(text)

    def add_to_basket(self) -> None:
        pk = self.any_recipe()
        self.post("Add to basket", None, "basket_add", pk, htmx=True)
        self.basket.add(pk)

    def plan_again(self) -> None:
        self.post("Plan a week again", None, "plan_week", self.today, data={"again": ""})

    def writes(self) -> list[bool]:
        """Whether each thing that was saved is in the database."""
        account = self.account
        rated = people.history_of(account).filter(kind=Kind.RATED)
        stars = dict(rated.values_list("recipe_id", "value"))
        breakfasts = Meal.objects.filter(day__account=account, slot="breakfast")
        kept = dict(breakfasts.values_list("day__date", "kept"))
        changes = Choice.objects.filter(account=account, kind=Choice.Kind.CHANGE).count()
        return [
            *(stars.get(pk) == given for pk, given in self.stars.items()),
            *(kept.get(day) == wanted for day, wanted in self.kept.items()),
            *(account.own_items.filter(text=text).exists() for text in self.items),
            *(account.basket.filter(recipe_id=pk).exists() for pk in self.basket),
            *(number < changes for number in range(self.changes)),
        ]


MIX = {
    recipes.browse: 10, recipes.search: 8, recipes.recipe: 8, planning.week: 4, planning.sheets: 2,
    shopping.shop: 6, shopping.shopping_list: 5, travelling.explore: 3, Visitor.rate: 8,
    Visitor.keep: 6, Visitor.change: 6, Visitor.add_item: 3, Visitor.add_to_basket: 3,
    Visitor.plan_again: 1,
}  # fmt: skip
