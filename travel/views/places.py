from collections import Counter
from typing import Any

import numpy as np
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.columns import code
from foodsite.catalogue.shelf import Shelf
from travel.forms import WishForm
from travel.menu import PAGE_SIZE, menu_for, public_dishes
from travel.palate import Palate
from travel.places import COUNTRIES, PLACES, REGIONS, Place


def place_or_404(slug: str) -> Place:
    if slug not in PLACES:
        raise Http404
    return PLACES[slug]


def wants_fragment(request: AccountRequest) -> bool:
    return bool(request.htmx) and not request.htmx.history_restore_request


def countries_with_dishes(shelf: Shelf) -> list[Place]:
    found = set(np.unique(shelf.column("cuisine")[public_dishes(shelf)]).tolist())
    return [country for cuisine, country in COUNTRIES.items() if code(cuisine) in found]


@require_safe
def places(request: AccountRequest) -> HttpResponse:
    palate = Palate(request.account)
    countries = countries_with_dishes(palate.shelf)
    regions = [(r, [c for c in countries if c.region == r.name]) for r in REGIONS]
    saved = Counter(request.account.trip_dishes.values_list("recipe__cuisine", flat=True))
    context = {
        "palate": palate,
        "regions": [(region, within) for region, within in regions if within],
        "trips": [(COUNTRIES[name], count) for name, count in saved.items() if name in COUNTRIES],
    }
    return render(request, "travel/places.html", context)


@require_safe
def place(request: AccountRequest, slug: str) -> HttpResponse:
    found, palate, form = place_or_404(slug), Palate(request.account), WishForm(request.GET)
    wish = form.wish()
    context: dict[str, Any] = {"place": found, "palate": palate, "form": form, "wish": wish}
    if not palate.missing:
        menu = menu_for(palate, found, wish)
        page = menu.first // PAGE_SIZE + 1
        context |= {
            "menu": menu,
            "saved": set(request.account.trip_dishes.values_list("recipe_id", flat=True)),
            "previous_page": page - 1,
            "next_page": menu.has_next and page + 1,
        }
    return render(request, f"travel/{'menu' if wants_fragment(request) else 'place'}.html", context)


@require_safe
def how(request: AccountRequest) -> HttpResponse:
    return render(request, "travel/how.html")
