from typing import Any, cast

from django import forms
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.cards import Card, best, marked_cards, suggestions
from foodsite.catalogue.recipe_facts import allergen_lines, nutrient_rows
from foodsite.catalogue.suitability import suitable
from foodsite.catalogue.taste import Taste
from foodsite.foods.amounts import show_line
from foodsite.foods.wording import Units
from foodsite.recipes import history
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind

SIMILAR_SHOWN = 4


class ScaleForm(forms.Form):
    servings = forms.FloatField(required=False, min_value=0.1, max_value=1000)


def readable_recipe(request: AccountRequest, pk: int) -> Recipe:
    """The one ownership check for recipes."""
    rows = Recipe.objects.readable_by(request.account.person_id).select_related("dataset")
    return get_object_or_404(rows, pk=pk)


@require_safe
def recipe(request: AccountRequest, pk: int) -> HttpResponse:
    found, scale = readable_recipe(request, pk), ScaleForm(request.GET)
    servings = (scale.is_valid() and scale.cleaned_data["servings"]) or found.servings
    factor = servings / found.servings if found.servings and servings else 1
    units = cast(Units, request.account.units)
    context: dict[str, Any] = {
        "recipe": found,
        "servings": servings and f"{round(servings, 2):g}",
        "scaled": factor != 1,
        "scale_error": scale.errors.get("servings"),
        "lines": [
            (
                line,
                line.text if line.heading else show_line(line.text, factor, units),
            )
            for line in found.ingredients.all()
        ],
    }
    if request.htmx:
        return render(request, "catalogue/ingredients.html", context)
    taste = Taste.of(request.account)
    context |= _opinion(request, found) | {
        "warnings": marked_cards([found], request.account.bars(), taste.shelf)[0].warnings,
        "nutrients": nutrient_rows(found),
        "allergens": allergen_lines(found),
        "similar": _similar(request, taste, found),
    }
    return render(request, "catalogue/recipe.html", context)


def _similar(request: AccountRequest, taste: Taste, to: Recipe) -> list[Card]:
    similarity, shelf, bars = taste.similarity_to(to.pk), taste.shelf, request.account.bars()
    if similarity is None:
        return []
    mask = suitable(shelf, bars) & shelf.in_course(to.course) & ~taste.excluded
    mask &= (similarity > 0) & (shelf.column("id") != to.pk)
    return suggestions(shelf, best(similarity, mask, SIMILAR_SHOWN), bars)


def _opinion(request: AccountRequest, about: Recipe) -> dict[str, Any]:
    own = Interaction.objects.filter(person_id=request.account.person_id, recipe=about)
    rows = list(own.values_list("kind", "value", "date"))
    cooked = [day for kind, _, day in rows if kind == Kind.COOKED]
    return {
        "recipe": about,
        "stars": next((round(value or 0) for kind, value, _ in rows if kind == Kind.RATED), 0),
        "star_choices": range(1, 6),
        "times_cooked": len(cooked),
        "cooked_today": request.account.today() in cooked,
        "excluded": any(kind == Kind.EXCLUDED for kind, _, _ in rows),
    }


def _show_opinion(request: AccountRequest, about: Recipe) -> HttpResponse:
    if request.htmx:
        return render(request, "catalogue/opinion.html", _opinion(request, about))
    return redirect(about)


@require_POST
def rate(request: AccountRequest, pk: int) -> HttpResponse:
    found, stars = readable_recipe(request, pk), request.POST.get("stars")
    if stars not in ("0", "1", "2", "3", "4", "5"):
        return HttpResponseBadRequest("Give 1 to 5 stars.")
    history.rate(request.account.person_id, pk, int(stars) or None, request.account.today())
    return _show_opinion(request, found)


@require_POST
def cooked(request: AccountRequest, pk: int) -> HttpResponse:
    found, account = readable_recipe(request, pk), request.account
    interaction = history.record(account.person_id, pk, Kind.COOKED, account.today())
    if "undo" in request.POST:
        interaction.delete()
    return _show_opinion(request, found)


@require_safe
def why(request: AccountRequest, pk: int) -> HttpResponse:
    found = readable_recipe(request, pk)
    context = {"recipe": found, "reasons": Taste.of(request.account).reasons([pk])[0]}
    return render(request, "catalogue/why.html", context)


@require_safe
def photo(request: AccountRequest, pk: int) -> FileResponse:
    found = readable_recipe(request, pk)
    if not found.photo or not found.photo.storage.exists(found.photo.name):
        raise Http404
    return FileResponse(found.photo.open("rb"))
