from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.cards import marked_cards
from travel.allergy_card import allergy_cards
from travel.eaten import marked_eaten
from travel.places import COUNTRIES
from travel.strain import strains
from travel.views.places import place_or_404


@require_safe
def trip(request: AccountRequest, slug: str) -> HttpResponse:
    account, place = request.account, place_or_404(slug)
    saved = account.trip_dishes.filter(recipe__cuisine__in=place.cuisines).select_related("recipe")
    recipes = [dish.recipe for dish in saved.defer("recipe__steps")]
    # Judged as the household is now: an allergy may be newer than the list.
    cards = marked_cards(recipes, account.bars())
    visited = [place] if place.region else [COUNTRIES[recipe.cuisine] for recipe in recipes]
    languages = dict.fromkeys(country.language for country in visited) or [""]
    context = {
        "place": place,
        "dishes": [(card, strains(card.recipe, account.household)) for card in cards],
        "tried": set(marked_eaten(account).values_list("recipe_id", flat=True)),
        "cards": [card for tag in languages for card in allergy_cards(account.household, tag)],
    }
    return render(request, "travel/trip.html", context)
