"""Benchmark accounts, whose histories are copied from imported raters."""

import random
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, QuerySet

from foodsite.accounts.models import Account, Eater
from foodsite.accounts.services import open_account
from foodsite.datasets import jobs
from foodsite.datasets.models import Job
from foodsite.datasets.personal import erasure
from foodsite.recipes.models import Interaction, Recipe
from planner.models import Choice
from travel.places import COUNTRIES

PREFIX = "benchmark-"
PASSWORD = secrets.token_urlsafe()
KINDS = ("new", "typical", "heavy")
_TYPICAL_RATINGS = 30
_SAMPLED = 5000
_LONGEST_JOB_SECONDS = 1800


@cache
def _password_hash() -> str:
    return make_password(PASSWORD)


@cache
def _raters() -> list[tuple[int, int]]:
    """Counts and people, the heaviest last."""
    counts = Interaction.objects.values("person_id").annotate(count=Count("pk"))
    return sorted(counts.values_list("count", "person_id"))


def make_account(kind: str, number: int = 0) -> Account:
    """A typical household is two adults, one with diabetes and high blood pressure."""
    staff, name = kind == "administrator", f"{PREFIX}{kind}-{number}"
    user = User.objects.create(
        username=name, password=_password_hash(), is_staff=staff, is_superuser=staff
    )
    account = open_account(user)
    if kind == "typical":
        Eater.objects.create(account=account, name="Sam", conditions=["diabetes", "hypertension"])
        alike = [row for row in _raters() if row[0] >= _TYPICAL_RATINGS]
        _copy_history(account, alike[number % len(alike)][1])
    elif kind == "heavy":
        _copy_history(account, _raters()[-1 - number][1])
    return account


def _copy_history(account: Account, rater: int) -> None:
    rows = Interaction.objects.filter(person_id=rater).values("recipe_id", "kind", "value", "date")
    Interaction.objects.bulk_create(Interaction(person_id=account.person_id, **row) for row in rows)


def history_of(account: Account) -> QuerySet[Interaction]:
    return Interaction.objects.filter(person_id=account.person_id)


def forget_clicks(account: Account) -> None:
    """So that a new person stays new. Copied ratings are all from before today."""
    history_of(account).filter(date__gte=account.user.date_joined.date()).delete()
    Choice.objects.filter(account=account).delete()


def cancel_builds() -> None:
    """Deleting an account queues one, which would run through the next measurement."""
    for job in active_jobs().filter(kind="build"):
        jobs.cancel(job.pk)


@transaction.atomic
def _erase_all() -> None:
    for account in Account.objects.filter(user__username__startswith=PREFIX):
        erasure.erase(account)
        cancel_builds()


@contextmanager
def tidied_away() -> Iterator[None]:
    _erase_all()
    try:
        yield
    finally:
        _erase_all()


@cache
def recipes(*, foreign: bool) -> list[tuple[int, str]]:
    """A fixed sample of ids and titles from the whole catalogue."""
    ids = list(Recipe.objects.order_by("pk").values_list("pk", flat=True))
    rows = Recipe.objects.public().filter(
        pk__in=random.Random(0).sample(ids, min(len(ids), _SAMPLED))
    )
    rows = rows.filter(cuisine__in=COUNTRIES) if foreign else rows
    return sorted(rows.values_list("pk", "title"))


def active_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


def wait_for_jobs() -> None:
    """A job in the background would slow whatever is timed next."""
    if job := active_jobs().first():
        print(f"Waiting for the job “{job}”", file=sys.stderr)
    for _ in range(_LONGEST_JOB_SECONDS):
        if not active_jobs().exists():
            return
        time.sleep(1)
    sys.exit("A job did not finish.")
