"""Keep, Exclude, Change and Filter, for a meal or a day, and Undo."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.models import Eater
from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import NUTRIENT_NAMES, amount
from planner.actions import buttons, edit
from planner.actions.edit import Refused
from planner.assessment import day_measures
from planner.forms import FilterForm
from planner.plan import MealKey, Plan, meals_on
from planner.presenting import complaints, headline_measures, portions_text, shown_eater
from planner.views import acting
from planner.weeks import Week


@require_POST
def keep(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    # The button names the state it wants, so a second click changes nothing.
    kept = request.POST.get("kept") != "0"
    return acting.act(request, day, slot, lambda change, keys: buttons.keep(change, keys, kept))


@require_POST
def exclude(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    side = "side" in request.POST
    return acting.act(
        request, day, slot, lambda change, keys: buttons.exclude(change, keys, side=side)
    )


@require_http_methods(["GET", "POST"])
def change(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    if request.method == "GET":
        return _offer(request, day, slot)
    side, pick = "side" in request.POST, request.POST.get("pick", "")
    if side or slot == acting.WHOLE_DAY:
        return acting.act(
            request, day, slot, lambda e, keys: buttons.change_all(e, keys, side=side)
        )
    chosen = int(pick[:18]) if pick.isdecimal() else None
    return acting.act(request, day, slot, lambda e, keys: buttons.change(e, keys[0], chosen))


@dataclass
class Alternative:
    recipe: Recipe
    side: Recipe | None
    portions: str
    leftover: bool
    effects: list[str]
    also_changes: list[str]
    unmet: list[str]


def _offer(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    week = Week(request.account, day)
    key, *_ = keys = acting.meal_keys(week, day, slot)
    eater = shown_eater(request.account.household, request.GET.get("for"))
    context: dict[str, Any] = {"key": key, "seen": acting.stamp(week, keys), "eater": eater}
    try:
        days = buttons.alternatives(week, key)
        context["alternatives"] = [_alternative(week, key, meals, eater) for meals in days]
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return render(request, "planner/change.html", context)


def _alternative(week: Week, key: MealKey, day: Plan, eater: Eater) -> Alternative:
    main, side = day[key].dishes[0], day[key].side
    before, after = meals_on(week.plan, key.date), meals_on(day, key.date)
    effects = []
    if eater.targets:
        old, new = (day_measures(m, eater.pk, eater.targets, week.recipes) for m in (before, after))
        was = {measure.nutrient: measure.intake.total for measure in old if not measure.slot}
        for measure in headline_measures(new):
            step, name = measure.intake.total - was[measure.nutrient], measure.nutrient
            noun = "" if name == "kcal" else f" {NUTRIENT_NAMES[name][0].lower()}"
            effects.append(f"{'+' if step >= 0 else '−'}{amount(name, abs(step))}{noun}")
    also = [
        f"{slot} to {' + '.join(week.recipes[dish.recipe_id].title for dish in meal.dishes)}"
        if meal.stamp != before[slot].stamp
        else f"the size of {slot}"
        for slot, meal in after.items()
        if slot != key.slot and meal != before[slot]
    ]
    return Alternative(
        week.recipes[main.recipe_id],
        week.recipes[side.recipe_id] if side else None,
        portions_text(main, week.account.household),
        bool(main.leftover_of),
        effects,
        also,
        complaints(week, after),
    )


@require_http_methods(["GET", "POST"])
def filter_meals(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    form = FilterForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        criteria, for_good = form.criteria(), form.cleaned_data["for_good"]

        def action(change: edit.Edit, keys: list[MealKey]) -> str:
            return buttons.filter_meals(change, keys, criteria, for_good=for_good)

        try:
            return acting.answer(request, *acting.perform(request, day, slot, action))
        except Refused as refusal:  # the sheet stays open, so that the filter can be loosened
            form.add_error(None, str(refusal))
    week = Week(request.account, day)
    keys = acting.meal_keys(week, day, slot)
    context = {
        "form": form,
        "what": f"{day:%A}" if slot == acting.WHOLE_DAY else keys[0],
        "whole_day": slot == acting.WHOLE_DAY,
        "seen": request.POST.get("seen") or acting.stamp(week, keys),
        "for": request.POST.get("for") or request.GET.get("for", ""),
    }
    return render(request, "planner/filter.html", context)


@require_POST
def undo(request: AccountRequest, day: date, pk: int) -> HttpResponse:
    before = set(Week(request.account, day).plan)
    try:
        edit.undo(request.account, pk)
    except Refused as refusal:
        return acting.refuse(request, day, str(refusal))
    week = Week(request.account, day)
    if set(week.plan) != before:  # whole days have gone, which swapping cannot show
        return acting.go_to_week(request, day, "Undone.")
    return acting.show_days(request, week, set(week.days), day, "Undone.")
