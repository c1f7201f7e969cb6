"""When a household or one of its recipes changes, its coming meals follow at once."""

import logging
from datetime import timedelta
from typing import Any

from django.template.defaultfilters import pluralize
from django.utils import timezone

from foodsite.accounts.models import Account
from planner.actions.buttons import without_dishes
from planner.actions.edit import editing
from planner.assessment import day_measures, unmet
from planner.consent import barred_dishes
from planner.models import Undo
from planner.plan import MealKey, meals_on
from planner.solver.week import left_alone
from planner.weeks import Week, coming_weeks

logger = logging.getLogger(__name__)


def follow_household(account: Account, **signal: Any) -> str | None:
    with editing(account, account.today()) as edit:
        edit.undoable = False
        # An earlier state may hold what they can no longer eat.
        Undo.objects.filter(account_id=account.pk).delete()
        for week in coming_weeks(account):
            barred = barred_dishes(week, week.coming())
            plan, wishes = without_dishes(week.plan, barred)
            wishes = {key: left_alone(plan[key]) for key in _off_target(week)} | wishes
            if wishes:
                edit.solve(plan, wishes, week)
    replaced = sum(
        bool(old and old.stamp != edit.after[key].stamp) for key, old in edit.before.items()
    )
    if replaced:
        return f"We rechecked your plan and changed {replaced} meal{pluralize(replaced)} to suit."
    return "We adjusted the portions in your plan." if edit.after else None


def follow_recipes(**signal: Any) -> None:
    """An import, a food edit or an upgrade may have added an allergen to a planned dish."""
    yesterday = timezone.localdate() - timedelta(days=1)  # still today in some time zones
    for account in Account.objects.filter(days__date__gte=yesterday).distinct():
        try:
            if any(barred_dishes(week, week.coming()) for week in coming_weeks(account)):
                follow_household(account)
        except Exception:  # their week still warns of the dish, and the others must not wait
            logger.exception("Could not recheck the plan of account %d", account.pk)


def _off_target(week: Week) -> list[MealKey]:
    """Meals of the days on which someone lacks a portion or misses a limit."""
    household, off = week.account.household, set()
    for key in week.coming():
        meal = week.plan[key]
        eating = {eater.pk for eater in household if meal.feeds(eater.pk)}
        if eating != set(meal.main.portions if meal.main else ()):
            off.add(key.date)
    for day in {key.date for key in week.coming()} - off:
        meals = meals_on(week.plan, day)
        for eater in household:
            if eater.targets and unmet(day_measures(meals, eater.pk, eater.targets, week.recipes)):
                off.add(day)
    return [key for key in week.coming() if key.date in off]
