from typing import Any

import numpy as np
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.cards import marked_cards
from foodsite.catalogue.views.recipe import readable_recipe
from foodsite.recipes.models import Recipe
from travel.eaten import mark_eaten, marked_eaten, unmark_eaten
from travel.forms import SurveyForm, WishForm
from travel.maths.balance import Comparison, newness
from travel.models import SurveyAnswer, TripDish
from travel.palate import Palate
from travel.places import country_of
from travel.portraits import portraits
from travel.strain import strains


def _foreign_dish(request: AccountRequest, pk: int) -> Recipe:
    recipe = readable_recipe(request, pk)
    if country_of(recipe.cuisine) is None:
        raise Http404
    return recipe


@require_safe
def dish(request: AccountRequest, pk: int) -> HttpResponse:
    account, recipe = request.account, _foreign_dish(request, pk)
    palate = Palate(account)
    cards = marked_cards([recipe], account.bars(), palate.shelf)
    answer = account.survey_answers.filter(recipe=recipe).values("taste", "ingredients").first()
    context: dict[str, Any] = {
        "recipe": recipe,
        "place": country_of(recipe.cuisine),
        "warnings": cards[0].warnings,
        "strains": strains(recipe, account.household),
        "is_saved": account.trip_dishes.filter(recipe=recipe).exists(),
        "is_tried": marked_eaten(account).filter(recipe=recipe).exists(),
        "form": SurveyForm(initial=dict(answer or {})),
        "answered": answer is not None,
    }
    positions = palate.shelf.positions([pk])
    if not palate.missing and len(palate.with_foods(positions[positions >= 0])):
        method = WishForm(request.GET).wish().method
        scores = Comparison.of(palate.usual, palate.dishes(positions), method)
        point = np.column_stack([newness(scores.taste), newness(scores.ingredients)])
        context["dish"] = portraits(palate, cards, point)[0]
    return render(request, "travel/dish.html", context)


def _done(request: AccountRequest, recipe: Recipe, part: str, **context: Any) -> HttpResponse:
    """Only the control that was used; or, without JavaScript, the page that it was on."""
    if not request.htmx:
        back = request.POST.get("next", "")
        here = url_has_allowed_host_and_scheme(back, None) and back.startswith("/explore/")
        return redirect(back) if here else redirect("explore_dish", recipe.pk)
    context |= {"recipe": recipe, "in_sheet": "in_sheet" in request.POST}
    response = render(request, f"travel/{part}.html", context)
    return trigger_client_event(response, "exploreChanged") if part != "survey" else response


@require_POST
def save(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, wanted = _foreign_dish(request, pk), "undo" not in request.POST
    if wanted:
        TripDish.objects.get_or_create(account=request.account, recipe=recipe)
    else:
        request.account.trip_dishes.filter(recipe=recipe).delete()
    return _done(request, recipe, "save", is_saved=wanted)


@require_POST
def tried(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, eaten = _foreign_dish(request, pk), "undo" not in request.POST
    (mark_eaten if eaten else unmark_eaten)(request.account, pk)
    return _done(request, recipe, "tried", is_tried=eaten)


@require_POST
def survey(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, form = _foreign_dish(request, pk), SurveyForm(request.POST)
    if "undo" in request.POST:
        request.account.survey_answers.filter(recipe=recipe).delete()
        return _done(request, recipe, "survey", form=SurveyForm())
    if not form.is_valid():
        page = "survey" if request.htmx else "survey_page"
        return render(request, f"travel/{page}.html", {"recipe": recipe, "form": form})
    SurveyAnswer.objects.update_or_create(
        account=request.account, recipe=recipe, defaults=form.cleaned_data
    )
    return _done(request, recipe, "survey", form=form, answered=True)
