"""The shopping list and the pantry."""

import time
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.foods.purchases import Purchase
from foodsite.foods.wording import Units
from foodsite.recipes.derive import site_table
from planner.queries import week_of
from sustainability.forms import OwnItemForm, StockForm, TicksForm, WeekForm
from sustainability.models import Stock
from sustainability.shopping import export, pantry, ticks
from sustainability.shopping.listing import ShoppingList, list_for, unsuitable_in_basket

MOST_OWN_ITEMS = 200


@dataclass(frozen=True)
class _Days:
    """The days that the address asks for."""

    week: date
    since: date | None

    @classmethod
    def of(cls, request: AccountRequest) -> _Days:
        form, today = WeekForm(request.GET), request.account.today()
        if not form.is_valid():
            raise BadRequest("Give the week as a date, such as 2027-01-09.")
        week, _ = week_of(request.account, form.cleaned_data["week"] or today)
        return cls(week, today if form.cleaned_data["rest"] else None)

    @property
    def query(self) -> str:
        return f"?week={self.week}" + ("&rest=1" if self.since else "")

    def list(self, request: AccountRequest) -> ShoppingList:
        return list_for(request.account, self.week, self.since)

    def back(self) -> HttpResponse:
        return redirect(reverse("list") + self.query)


@require_safe
def page(request: AccountRequest) -> HttpResponse:
    return _show_list(request, OwnItemForm())


def _show_list(request: AccountRequest, form: OwnItemForm) -> HttpResponse:
    days, today = _Days.of(request), request.account.today()
    shown_at = time.time()  # before the ticks are read: see list.js
    shopping = days.list(request)
    context = {
        "list": shopping,
        "query": days.query,
        "rest": bool(days.since),
        "under_way": shopping.week < today <= shopping.last,
        "previous_week": shopping.week - timedelta(days=7),
        "next_week": shopping.week + timedelta(days=7),
        "unsuitable": unsuitable_in_basket(request.account, shopping),
        "form": form,
        "shown_at": f"{shown_at:.3f}",
    }
    return render(request, "sustainability/list.html", context)


@require_POST
def tick(request: AccountRequest) -> HttpResponse:
    days, form = _Days.of(request), TicksForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("That is not a line of the list.")
    was, now = form.cleaned_data["was"], form.cleaned_data["ticked"]
    with transaction.atomic():
        for key in was.keys() ^ now.keys():
            ticks.set_tick(request.account, days.week, key, now.get(key, 0), key in now)
    return days.back() if request.accepts("text/html") else JsonResponse({"at": time.time()})


@require_POST
def clear(request: AccountRequest) -> HttpResponse:
    days = _Days.of(request)
    ticks.clear(request.account, days.week)
    return days.back()


@require_POST
def add_own(request: AccountRequest) -> HttpResponse:
    days, form, items = _Days.of(request), OwnItemForm(request.POST), request.account.own_items
    if form.is_valid() and items.count() >= MOST_OWN_ITEMS:
        form.add_error("text", f"A list holds up to {MOST_OWN_ITEMS} items of your own.")
    if not form.is_valid():
        return _show_list(request, form)
    items.update_or_create(text=form.cleaned_data["text"], defaults={"ticked": False})
    return _show_list(request, OwnItemForm()) if request.htmx else days.back()


@require_POST
def set_units(request: AccountRequest) -> HttpResponse:
    days, units = _Days.of(request), request.POST.get("units")
    if units not in ("metric", "us"):
        return HttpResponseBadRequest("Choose metric or US units.")
    request.account.units = units
    request.account.save(update_fields=["units"])
    return days.back()


@require_http_methods(["GET", "HEAD", "POST"])
def line(request: AccountRequest) -> HttpResponse:
    """What one line is for, and whether it is at home."""
    days, key = _Days.of(request), request.GET.get("key")
    shopping = days.list(request)
    found = next((row for row in (*shopping.lines, *shopping.at_home) if row.key == key), None)
    if request.method != "POST":
        if found is None:
            raise Http404
        context = {"line": found}
        return render(request, "sustainability/list_line.html", context)
    action = request.POST.get("action")
    if found and action == "remove" and found.aisle == "own":
        request.account.own_items.filter(text=found.name).delete()
    elif found and found.purchase and action == "buy":
        pantry.restock(request.account, found.purchase.food, days.week)
    elif found and found.purchase and action in (Stock.State.ALWAYS, Stock.State.OUT):
        pantry.keep(request.account, found.purchase.food, action)
    return days.back()


@require_safe
def text(request: AccountRequest) -> HttpResponse:
    words = export.as_text(_Days.of(request).list(request))
    return render(request, "sustainability/list_text.html", {"text": words})


@require_safe
def csv(request: AccountRequest) -> HttpResponse:
    shopping = _Days.of(request).list(request)
    name = f"shopping-list-{shopping.week}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(export.as_csv(shopping), "text/csv; charset=utf-8", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
def at_home(request: AccountRequest) -> HttpResponse:
    account, form = request.account, StockForm()
    if "remove" in request.POST:
        account.pantry.filter(food=request.POST["remove"].replace("\0", "")).delete()
        return redirect("pantry")
    if request.method == "POST" and (form := StockForm(request.POST)).is_valid():
        purchase = form.cleaned_data["line"]
        state = Stock.State.SOME if purchase.grams else Stock.State.ALWAYS
        pantry.keep(account, purchase.food, state, purchase.grams)
        messages.success(request, "Saved. Your list now allows for it.")
        return redirect("pantry")
    foods, units = site_table().foods, cast(Units, account.units)
    rows: list[dict[str, Any]] = [
        {"stock": row, "food": food, "amount": Purchase(food, row.grams).show(units)}
        for row in account.pantry.all()
        if (food := foods.get(row.food))
    ]
    return render(request, "sustainability/pantry.html", {"form": form, "rows": rows})
