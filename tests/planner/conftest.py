from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client

from foodsite.accounts.models import Account
from planner.models import Routine
from planner.plan import MealKey
from planner.views.acting import stamp
from planner.weeks import Week

MONDAY = date(2027, 1, 4)


@pytest.fixture
def clock(monkeypatch):
    """Sets the moment that accounts take for now. It starts on MONDAY morning."""

    def set_to(moment):
        if not isinstance(moment, datetime):
            moment = datetime(moment.year, moment.month, moment.day, 8, tzinfo=UTC)
        monkeypatch.setattr(
            "foodsite.accounts.models.timezone.localdate",
            lambda timezone=UTC: moment.astimezone(timezone).date(),
        )

    set_to(MONDAY)
    return set_to


class Cook:
    """Uses the week's pages and buttons as a browser would."""

    def __init__(self, account):
        self.pk = account.pk
        self.client = Client()
        self.client.force_login(account.user)

    @property
    def account(self):
        return Account.objects.get(pk=self.pk)

    def routine(self, **fields):
        Routine.objects.update_or_create(account_id=self.pk, defaults=fields)

    def key(self, day, slot="dinner"):
        return MealKey(MONDAY + timedelta(days=day), slot)

    def week(self, day=0):
        return Week(self.account, self.key(day).date)

    def plan(self, day=0, **data):
        assert self.client.post(f"/week/{self.key(day).date}/plan/", data).status_code == 302
        return self.week(day)

    def meal(self, day, slot="dinner"):
        return self.week(day).plan[self.key(day, slot)]

    def recipe(self, day, slot="dinner"):
        week = self.week(day)
        return week.recipes[week.plan[self.key(day, slot)].main.recipe_id]

    def mains(self, slot="dinner", day=0):
        plan = self.week(day).plan
        return [meal.main.recipe_id for key, meal in plan.items() if key.slot == slot and meal.main]

    def page(self, day=0, path=""):
        return self.client.get(f"/week/{self.key(day).date}/{path}").text

    def press(self, button, day, slot="dinner", **data):
        week, when = self.week(day), self.key(day).date
        keys = [key for key in week.plan if key.date == when and slot in ("day", key.slot)]
        self.last = self.client.post(
            f"/week/{when}/{slot}/{button}/",
            {"seen": stamp(week, keys)} | data,
            headers={"HX-Request": "true"},
        )
        assert self.last.status_code == 200
        return self.last.text

    def undo(self, pk=None):
        address = f"/week/{MONDAY}/undo/{pk or self.last.context['undo']}/"
        return self.client.post(address, headers={"HX-Request": "true"}).text

    def place(self, recipe, day, slot="dinner", **data):
        fields = {"date": self.key(day).date, "slot": slot} | data
        return self.client.post(f"/week/place/{recipe.pk}/", fields, follow=True).text

    def edit_eater(self, **fields):
        eater = self.account.household[0]
        data = {"name": eater.name} | fields
        return self.client.post(f"/profile/eaters/{eater.pk}/", data, follow=True).text


@pytest.fixture
def cook(clock, account):
    """Someone who wants something new every meal, with weeks that start on Monday."""
    Account.objects.filter(pk=account.pk).update(week_start=0)
    cook = Cook(account)
    cook.routine(cook_less=False)
    return cook


@pytest.fixture
def stranger(clock, outsider):
    return Cook(outsider)
