"""Three steps, each of which can be skipped, and then the first week."""

import numpy as np
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from foodsite.accounts.forms.eater import EaterForm
from foodsite.accounts.forms.fields import row_id
from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.models import Eater
from foodsite.accounts.views.profile import MOST_EATERS, announce_change
from foodsite.catalogue.cards import Card, suggestions
from foodsite.recipes import history
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Kind
from planner.actions import arranging
from planner.actions.edit import editing
from planner.forms import RoutineForm
from planner.models import Routine
from planner.weeks import Week

_PICKS = {"dinner": 16, "breakfast": 4, "snack": 4}
_MOST_PICKS = 100


@require_http_methods(["GET", "POST"])
def who(request: AccountRequest, pk: int | None = None, *, new: bool = False) -> HttpResponse:
    account = request.account
    if new and len(account.household) >= MOST_EATERS:
        return redirect("welcome_cooking")
    eater = Eater(account=account) if new else account.household[0]
    if pk is not None:
        eater = get_object_or_404(account.eaters, pk=pk)
    form = EaterForm(request.POST or None, instance=eater, units=account.units)
    if form.is_valid():
        form.save()
        announce_change(request)
        return redirect("welcome_another" if "another" in request.POST else "welcome_cooking")
    others = [one for one in account.household if one.pk != eater.pk]
    context = {"form": form, "others": others, "new": new, "step": 1}
    return render(request, "planner/welcome_who.html", context)


@require_http_methods(["GET", "POST"])
def cooking(request: AccountRequest) -> HttpResponse:
    form = RoutineForm(request.POST or None, instance=Routine.of(request.account))
    if form.is_valid():
        form.save()
        return redirect("welcome_taste")
    return render(request, "planner/welcome_cooking.html", {"form": form, "step": 2})


@require_http_methods(["GET", "POST"])
def taste(request: AccountRequest) -> HttpResponse:
    account = request.account
    if request.method == "GET":
        cards = _picks(Week(account, account.today()))
        return render(request, "planner/welcome_taste.html", {"cards": cards, "step": 3})
    ids = list(filter(None, map(row_id, request.POST.getlist("liked")[:_MOST_PICKS])))
    liked = Recipe.objects.readable_by(account.person_id).filter(pk__in=ids)
    with transaction.atomic():
        for pk in liked.values_list("pk", flat=True):
            history.record(account.person_id, pk, Kind.LIKED, account.today())
    with editing(account, account.today()) as edit:
        arranging.plan_week(edit)
    return redirect("home")


def _picks(week: Week) -> list[Card]:
    """The dishes that teach the most, among those that the household could eat."""
    rankings, shelf = week.rankings, week.taste.shelf
    chosen: list[int] = []
    for slot, count in _PICKS.items():
        fitting = rankings.eligible(slot) & ~rankings.trait("daring")
        candidates = np.setdiff1d(
            np.flatnonzero(fitting[: shelf.base.size]), chosen, assume_unique=True
        )
        if len(candidates):
            chosen += week.taste.model.welcome_picks(candidates, count).tolist()
    return suggestions(shelf, np.array(chosen, int), rankings.bars)
