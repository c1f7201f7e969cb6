""" "What do you usually eat?" Nothing is recorded until the person taps it."""

from typing import Any

import numpy as np
from django.db import transaction
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.criteria import free_text, in_title
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Kind
from travel.eaten import mark_eaten, unmark_eaten
from travel.forms import UsualForm
from travel.menu import best_known, from_place, public_dishes
from travel.palate import Palate
from travel.places import COUNTRIES, PLACES
from travel.views.places import countries_with_dishes, wants_fragment

MOST_SHOWN = 36


@require_http_methods(["GET", "HEAD", "POST"])
def usual(request: AccountRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            _change(request)
        except ValueError:
            return HttpResponseBadRequest(f"Choose up to {MOST_SHOWN} dishes from the page.")
        if not request.htmx:
            return redirect(request.get_full_path())
    palate, form = Palate(request.account), UsualForm(request.GET)
    context = {"palate": palate, "form": form, "place": PLACES.get(request.GET.get("to", ""))}
    if form.is_valid():
        context |= _choices(palate, **form.cleaned_data)
    if wants_fragment(request):
        return render(request, "travel/usual_dishes.html", context)
    context["homes"] = sorted(c.cuisines[0] for c in countries_with_dishes(palate.shelf))
    return render(request, "travel/usual.html", context)


@transaction.atomic
def _change(request: AccountRequest) -> None:
    account = request.account
    added, removed = (
        [int(pk) for pk in request.POST.get(n, "").split()] for n in ("add", "remove")
    )
    if len(added + removed) > MOST_SHOWN:
        raise ValueError
    readable = Recipe.objects.readable_by(account.person_id)
    asked = [pk for pk in added + removed if 0 < pk < 2**63]
    for pk in readable.filter(pk__in=asked).values_list("pk", flat=True):
        (mark_eaten if pk in added else unmark_eaten)(account, pk)


def _choices(palate: Palate, home: str, q: str) -> dict[str, Any]:
    shelf, told = palate.shelf, palate.taste.with_kind(Kind.EATEN_BEFORE)
    if q:
        matching = shelf.available & free_text(shelf, q)
        titled = matching & in_title(shelf, q)
        ranked = [best_known(palate, mask, MOST_SHOWN) for mask in (titled, matching & ~titled)]
        positions = np.concatenate(ranked)[:MOST_SHOWN]
    elif home:
        dishes = public_dishes(shelf) & from_place(shelf, COUNTRIES[home])
        positions = best_known(palate, dishes, MOST_SHOWN)
    else:
        positions = palate.history[told[palate.history]][:MOST_SHOWN]
    ids = shelf.column("id")[positions]
    chosen, known = (set(ids[mask[positions]].tolist()) for mask in (told, palate.eaten))
    return {
        "dishes": shelf.recipes(positions),
        "chosen": chosen,
        "known": known,
        "rest": " ".join(str(pk) for pk in ids.tolist() if pk not in known),
    }
