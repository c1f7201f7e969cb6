"""What every button's view shares: find the meals, refuse stale clicks, answer with the change."""

from collections.abc import Callable
from datetime import date, timedelta

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from foodsite.accounts.middleware import AccountRequest
from planner.actions.edit import Edit, Refused, editing
from planner.plan import MealKey, dishes_of
from planner.presenting import WeekPresenter, shown_eater
from planner.weeks import Week

WHOLE_DAY = "day"
UNDO_SESSION_KEY = "undo"

Action = Callable[[Edit, list[MealKey]], str]


def meal_keys(week: Week, day: date, slot: str) -> list[MealKey]:
    keys = [key for key in week.plan if key.date == day and slot in (WHOLE_DAY, key.slot)]
    if not keys:
        raise Http404
    return keys


def stamp(week: Week, keys: list[MealKey]) -> str:
    return ".".join(week.plan[key].stamp for key in keys)


def act(
    request: AccountRequest, day: date, slot: str, action: Action, grace_days: int = 0
) -> HttpResponse:
    try:
        return answer(request, *perform(request, day, slot, action, grace_days))
    except Refused as refusal:
        return refuse(request, day, str(refusal))


def perform(
    request: AccountRequest, day: date, slot: str, action: Action, grace_days: int = 0
) -> tuple[Edit, date, str]:
    with editing(request.account, day) as edit:
        keys = meal_keys(edit.week, day, slot)
        if day < edit.week.today - timedelta(days=grace_days):
            raise Refused("That day has passed.")
        if request.POST.get("seen") != stamp(edit.week, keys):
            raise Refused("That had already changed, so we did nothing. This is how it is now.")
        return edit, day, action(edit, keys)


def answer(request: AccountRequest, edit: Edit, day: date, message: str) -> HttpResponse:
    # A pot's note names its leftovers, so its day is redrawn when they change.
    old = {key: meal for key, meal in edit.before.items() if meal}
    pots = {dish.leftover_of for plan in (old, edit.after) for _, dish in dishes_of(plan)}
    dates = {day} | {key.date for key in (*edit.after, *pots) if key}
    return show_days(request, edit.week, dates, day, message, edit.undo_id)


def refuse(request: AccountRequest, day: date, reason: str) -> HttpResponse:
    week = Week(request.account, day)
    return show_days(request, week, set(week.days), day, reason)


def show_days(
    request: AccountRequest,
    week: Week,
    dates: set[date],
    day: date,
    message: str,
    undo: int | None = None,
) -> HttpResponse:
    if not request.htmx:
        return go_to_week(request, day, message, undo)
    eater = shown_eater(request.account.household, request.POST.get("for"))
    context = {
        "days": WeekPresenter(week, eater).days(dates),
        "eater": eater,
        "message": message,
        "undo": undo,
        "day": day,
    }
    # All of it is swapped out of band. The target must not be the sheet, or that would reopen.
    response = retarget(reswap(render(request, "planner/changed.html", context), "none"), "#toast")
    return trigger_client_event(
        trigger_client_event(response, "closeSheet"), "weekChanged", after="settle"
    )


def go_to_week(
    request: AccountRequest, day: date, message: str, undo: int | None = None
) -> HttpResponse:
    if undo:
        request.session[UNDO_SESSION_KEY] = [undo, message]
    else:
        messages.info(request, message)
    address = reverse("week", args=[day])
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
