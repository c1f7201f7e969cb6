"""One change to a plan: all or nothing, one at a time, and undoable."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date

from django.db import connection, transaction

from foodsite.accounts.models import Account
from foodsite.recipes.models import Interaction
from planner import storage
from planner.consent import barred_dishes
from planner.models import Choice, Undo
from planner.plan import (
    MealKey,
    Plan,
    PlannedMeal,
    digest,
    dishes_of,
    key_from_text,
    key_to_text,
    meal_from_json,
    meal_to_json,
)
from planner.solver.day import Wish
from planner.weeks import Week

_UNDOS_KEPT = 20


class Refused(Exception):
    """Nothing was changed, for the reason given in words for the person."""


class Edit:
    def __init__(self, week: Week) -> None:
        self.account, self.week = week.account, week
        self.before: dict[MealKey, PlannedMeal | None] = {}
        self.after: Plan = {}
        self.choices: list[Choice] = []
        self.interactions: list[Interaction] = []
        self.undoable = True
        self.undo_id: int | None = None

    def solve(self, plan: Plan, wishes: Mapping[MealKey, Wish], week: Week | None = None) -> None:
        week = week or self.week
        self.save(week.planner.solve(plan, wishes), week)

    def save(self, plan: Plan, week: Week | None = None) -> None:
        week = week or self.week
        changed = {key: meal for key, meal in plan.items() if meal != week.plan.get(key)}
        self.before = {key: week.plan.get(key) for key in changed} | self.before
        self.after |= changed
        storage.save_meals(self.account, changed)
        week.plan = dict(sorted(plan.items(), key=lambda item: item[0].order))

    def remember(self) -> None:
        if not self.undoable or not (self.after or self.choices):
            return
        before = {key_to_text(k): meal and meal_to_json(meal) for k, meal in self.before.items()}
        rejections = [choice.interaction_id for choice in self.choices if choice.interaction_id]
        self.undo_id = Undo.objects.create(
            account_id=self.account.pk,
            before=before,
            after=digest(self.after),
            choice_ids=[choice.pk for choice in self.choices],
            interaction_ids=rejections + [interaction.pk for interaction in self.interactions],
        ).pk
        own = Undo.objects.filter(account_id=self.account.pk)
        own.exclude(pk__in=own.order_by("-pk")[:_UNDOS_KEPT]).delete()


@contextmanager
def locked(account: Account) -> Iterator[None]:
    """Two tabs take turns. SQLite's write lock already sees to that."""
    with transaction.atomic():
        if connection.features.has_select_for_update:
            Account.objects.select_for_update().filter(pk=account.pk).exists()
        vars(account).pop("household", None)  # another tab may just have added an allergy
        yield


@contextmanager
def editing(account: Account, day: date) -> Iterator[Edit]:
    with locked(account):
        edit = Edit(Week(account, day))
        yield edit
        edit.remember()


def undo(account: Account, undo_id: int) -> list[MealKey]:
    """Only the latest change: an earlier state may hold a dish that was excluded since."""
    with locked(account):
        latest = Undo.objects.filter(account_id=account.pk).order_by("pk").last()
        if latest is None or latest.pk != undo_id:
            raise Refused("That can no longer be undone.")
        before = {key_from_text(text): stored for text, stored in latest.before.items()}
        dates = [key.date for key in before] or [account.today()]
        now = storage.load_plan(account, min(dates), max(dates))
        if digest({key: now[key] for key in before if key in now}) != latest.after:
            raise Refused("That can no longer be undone, because the plan has changed since.")
        restored = {key: meal_from_json(stored) for key, stored in before.items() if stored}
        if not _still_suits(account, restored):
            raise Refused("That can no longer be undone, because a recipe has changed since.")
        storage.save_meals(account, restored)
        storage.delete_meals(account, [key for key, stored in before.items() if not stored])
        Choice.objects.filter(account_id=account.pk, pk__in=latest.choice_ids).delete()
        Interaction.objects.filter(
            person_id=account.person_id, pk__in=latest.interaction_ids
        ).delete()
        latest.delete()
    return list(before)


def _still_suits(account: Account, meals: Plan) -> bool:
    week = Week(account, account.today())
    week.plan = meals
    exist = all(dish.recipe_id in week.recipes for _, dish in dishes_of(meals))
    return exist and not barred_dishes(week, week.coming())
