"""What other apps may ask of the plan."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from foodsite.accounts.models import Account
from planner.models import Portion
from planner.plan import MealKey
from planner.traits import LEFTOVER_DAYS


@dataclass
class Batch:
    """One cooking of one recipe, for its own meal and all its leftovers."""

    recipe_id: int
    date: date
    slot: str
    servings: float = 0
    meals: list[MealKey] = field(default_factory=list)


def week_of(account: Account, day: date) -> tuple[date, date]:
    """The first and last day of the account's week that holds this day."""
    first = day - timedelta(days=(day.weekday() - account.week_start) % 7)
    return first, first + timedelta(days=6)


def batches(account: Account, first: date, last: date) -> list[Batch]:
    """Everything that is cooked on these days, in order."""
    rows = Portion.objects.filter(
        dish__meal__day__account_id=account.pk,
        dish__meal__day__date__range=(first, last + timedelta(days=LEFTOVER_DAYS)),
    ).values_list(
        "dish__recipe_id",
        "dish__meal__day__date",
        "dish__meal__slot",
        "dish__leftover_of__day__date",
        "dish__leftover_of__slot",
        "servings",
    )
    eaten: defaultdict[tuple[int, date, str], list[tuple[date, str, float]]] = defaultdict(list)
    for recipe_id, day, slot, cooked_on, cooked_at, servings in rows:
        eaten[recipe_id, cooked_on or day, cooked_at or slot].append((day, slot, servings))
    found = [
        Batch(
            *key,
            sum(servings for _, _, servings in portions),
            sorted({MealKey(day, slot) for day, slot, _ in portions}, key=lambda meal: meal.order),
        )
        for key, portions in eaten.items()
        if first <= key[1] <= last
    ]
    return sorted(found, key=lambda batch: MealKey(batch.date, batch.slot).order)
