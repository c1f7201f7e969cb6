import numpy as np
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.cards import best, marked_cards
from foodsite.catalogue.criteria import free_text, in_title
from foodsite.catalogue.forms import COURSE_TABS, SearchForm
from foodsite.catalogue.suitability import suitable
from foodsite.catalogue.taste import Taste

PAGE_SIZE = 24


@require_safe
def search(request: AccountRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    context = {"form": form, "courses": COURSE_TABS}
    if form.is_valid():
        context |= _results(request, form)
    fragment = request.htmx and not request.htmx.history_restore_request
    return render(request, f"catalogue/{'results' if fragment else 'search'}.html", context)


def _results(request: AccountRequest, form: SearchForm) -> dict:
    asked, bars = form.cleaned_data, request.account.bars()
    taste = Taste.of(request.account)
    shelf, fits = taste.shelf, suitable(taste.shelf, bars) & ~taste.excluded
    mask = shelf.available & form.criteria().matches(shelf)
    if asked["course"]:
        mask &= shelf.in_course(asked["course"])
    if asked["mine"]:
        mask &= shelf.column("dataset") == 0
    # With no search words the order is a suggestion, so what does not suit goes last.
    tiers = fits.astype(np.float32)
    if asked["suits"]:
        mask &= fits
    if asked["q"]:
        mask &= free_text(shelf, asked["q"])
        tiers += 2 * in_title(shelf, asked["q"])
    scores = taste.scores + tiers * (np.ptp(taste.scores) + 1 if shelf.size else 0)
    page, count = asked["page"] or 1, int(mask.sum())
    shown = best(scores, mask, page * PAGE_SIZE)[(page - 1) * PAGE_SIZE :]
    return {
        "cards": marked_cards(shelf.recipes(shown), bars, shelf),
        "count": count,
        "previous_page": page - 1,
        "next_page": page + 1 if page * PAGE_SIZE < count else None,
    }
