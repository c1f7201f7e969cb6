"""Arranging meals by hand."""

from datetime import date

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.cards import marked_cards
from foodsite.catalogue.views.recipe import readable_recipe
from planner.actions import arranging
from planner.actions.edit import Refused, editing
from planner.forms import PlaceForm
from planner.plan import MealKey, key_from_text, key_to_text
from planner.views import acting
from planner.weeks import Week


@require_safe
def more(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    week = Week(request.account, day)
    key, *_ = acting.meal_keys(week, day, slot)
    meal = week.plan[key]
    context = {
        "key": key,
        "meal": meal,
        "url": request.path.removesuffix("more/"),
        "is_past": day < week.today,
        "main": meal.main and week.recipes[meal.main.recipe_id],
        "side": meal.side and week.recipes[meal.side.recipe_id],
        "destinations": {key_to_text(to): str(to) for to in arranging.destinations(week, key)},
    }
    return render(request, "planner/more.html", context)


@require_POST
def skip(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    skipped = request.POST.get("skipped") != "0"
    return acting.act(request, day, slot, lambda edit, keys: arranging.skip(edit, keys[0], skipped))


@require_POST
def pin(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    return acting.act(request, day, slot, lambda edit, keys: arranging.pin(edit, keys[0]))


@require_POST
def shift(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    return acting.act(
        request, day, slot, lambda edit, keys: arranging.shift(edit, keys[0]), grace_days=1
    )


@require_POST
def move(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    try:
        to = key_from_text(request.POST.get("to", ""))
    except ValueError:
        return HttpResponseBadRequest("Choose where to move it.")
    return acting.act(request, day, slot, lambda edit, keys: arranging.move(edit, keys[0], to))


@require_POST
def seat(request: AccountRequest, day: date, slot: str) -> HttpResponse:
    ticked, weekly = request.POST.getlist("eating"), "every_week" in request.POST
    eating = {eater.pk for eater in request.account.household if str(eater.pk) in ticked}
    return acting.act(
        request,
        day,
        slot,
        lambda edit, keys: arranging.seat(edit, keys[0], eating, every_week=weekly),
    )


@require_http_methods(["GET", "POST"])
def place(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, account = readable_recipe(request, pk), request.account
    initial = {"slot": recipe.slots[-1] if recipe.slots else "dinner"}
    form = PlaceForm(request.POST or None, account=account, initial=initial)
    (card,) = marked_cards([recipe], account.bars())
    if form.is_valid() and card.warnings and "anyway" not in request.POST:
        form.add_error(None, "Tick the box to plan it despite the warning.")
    if form.is_valid():
        key = MealKey(form.cleaned_data["date"], form.cleaned_data["slot"])
        try:
            with editing(account, key.date) as edit:
                message = arranging.place(edit, key, recipe)
            return acting.go_to_week(request, key.date, message, edit.undo_id)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "planner/place.html", {"form": form, "card": card})
