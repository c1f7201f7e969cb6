from datetime import date

import pytest

from foodsite.accounts.models import Account
from planner.models import Day, Dish, Meal, Portion

MONDAY = date(2027, 1, 4)


@pytest.fixture
def today(account, monkeypatch):
    account.week_start = 0
    account.save()
    monkeypatch.setattr(Account, "today", lambda account: MONDAY)
    return MONDAY


@pytest.fixture
def plan(account, today):
    def place(recipe, servings=2, day=MONDAY, slot="dinner", leftover_of=None):
        row, _ = Day.objects.get_or_create(account=account, date=day)
        meal, _ = Meal.objects.get_or_create(day=row, slot=slot)
        dish = Dish.objects.create(meal=meal, recipe=recipe, leftover_of=leftover_of)
        Portion.objects.create(dish=dish, eater=account.household[0], servings=servings)
        return meal

    return place
