"""The week page, and the sheets that explain it."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.models import Eater
from planner import explaining, summary
from planner.actions import arranging
from planner.actions.edit import Refused, editing
from planner.assessment import day_measures, unmet
from planner.models import Day
from planner.plan import meals_on
from planner.presenting import WeekPresenter, shown_eater
from planner.views import acting
from planner.weeks import Week


@login_not_required
@require_safe
def home(request: AccountRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "planner/landing.html")
    if not Day.objects.filter(account_id=request.account.pk).exists():
        return redirect("welcome")
    return week_page(request, request.account.today())


@require_safe
def week_page(request: AccountRequest, day: date) -> HttpResponse:
    week = Week(request.account, day)
    eater = shown_eater(request.account.household, request.GET.get("for"))
    undo, message = request.session.pop(acting.UNDO_SESSION_KEY, (None, ""))
    context = _summary(week, eater) | {
        "days": WeekPresenter(week, eater).days(),
        "adults": [one for one in request.account.household if one.targets],
        "previous": week.first - timedelta(days=7),
        "next": week.first + timedelta(days=7),
        "weeks_away": (week.last - week.today).days // 7,
        "undo": undo,
        "message": message,
        "day": day,
    }
    return render(request, "planner/week.html", context)


@require_safe
def week_summary(request: AccountRequest, day: date) -> HttpResponse:
    week = Week(request.account, day)
    eater = shown_eater(request.account.household, request.GET.get("for"))
    week.taste.prepare()  # this loads in the background after a button, so the next is quicker
    return render(request, "planner/summary_changed.html", _summary(week, eater))


def _summary(week: Week, eater: Eater) -> dict[str, Any]:
    household = week.account.household
    weekly = {one: summary.weekly_measures(week, one) for one in household}
    missed = [
        f"{one.name}, this week: {complaint}"
        for one, measures in weekly.items()
        for complaint in unmet([measure for measure in measures if measure.high is not None])
    ]
    return {
        "week": week,
        "eater": eater,
        "charts": summary.charts(week, eater),
        "weekly": weekly[eater],
        "litres": summary.litres(week),
        "warnings": summary.scarcity_warnings(week) + missed if week.coming() else [],
        "checked": [(one, summary.checked_for(one)) for one in household],
    }


@require_POST
def plan_week(request: AccountRequest, day: date) -> HttpResponse:
    try:
        with editing(request.account, day) as edit:
            if "water" in request.POST:
                edit.week.routine.lighter_on_water = request.POST["water"] == "1"
                edit.week.routine.save()
            message = arranging.plan_week(edit, again="again" in request.POST)
    except Refused as refusal:
        return acting.go_to_week(request, day, str(refusal))
    undo = edit.undo_id if "again" in request.POST else None
    return acting.go_to_week(request, day, message, undo)


@require_safe
def day_targets(request: AccountRequest, day: date) -> HttpResponse:
    week = Week(request.account, day)
    if not (meals := meals_on(week.plan, day)):
        raise Http404
    eaters = [
        (eater, day_measures(meals, eater.pk, eater.targets, week.recipes))
        for eater in request.account.household
        if eater.targets
    ]
    return render(request, "planner/day_targets.html", {"day": day, "eaters": eaters})


@require_safe
def why(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    week = Week(request.account, day)
    key, *_ = acting.meal_keys(week, day, slot)
    if (dish := week.plan[key].main) is None:
        raise Http404
    side = week.plan[key].side
    context = {
        "key": key,
        "recipe": week.recipes[dish.recipe_id],
        "side": side and week.recipes[side.recipe_id],
        "numbers": dish.why,
        "reasons": week.taste.reasons([dish.recipe_id])[0],
        "health": explaining.health_reasons(week, key),
        "choices": explaining.choice_reasons(week, key),
        "routine": explaining.routine_reasons(week, key),
    }
    return render(request, "planner/why.html", context)
