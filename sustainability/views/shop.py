"""The shop's shelves, and the water parts of a recipe's page."""

from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.shelf import current_build
from foodsite.catalogue.taste import Taste
from foodsite.catalogue.views.recipe import readable_recipe
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.derive import site_table
from sustainability import suggestions
from sustainability.forms import AisleForm, PreferenceForm
from sustainability.labelling import STEP, label_of
from sustainability.models import Preference
from sustainability.person import WaterProfile
from sustainability.stand_ins import checked_swaps
from sustainability.water.breakdown import Breakdown
from sustainability.water.labels import letter
from sustainability.water.steering import allowed_labels

PAGE_SIZE = 12
COURSE_NAMES = {
    "main": ("Mains", "main"), "breakfast": ("Breakfasts", "breakfast"), "side": ("Sides", "side"),
    "snack": ("Snacks", "snack"), "dessert": ("Desserts", "dessert"), "drink": ("Drinks", "drink"),
    "sauce": ("Sauces", "sauce"), "other": ("Other", "dish of its kind"),
}  # fmt: skip


@require_http_methods(["GET", "HEAD", "POST"])
def shop(request: AccountRequest) -> HttpResponse:
    account, where = request.account, AisleForm(request.GET)
    if not where.is_valid():
        raise Http404
    course, page = where.cleaned_data["course"] or "main", where.cleaned_data["page"] or 1
    if request.method == "POST":
        form = PreferenceForm(request.POST)
        if not form.is_valid():
            return HttpResponseBadRequest("Choose a mode, and a strength from 0 to 100.")
        Preference.objects.update_or_create(account_id=account.pk, defaults=form.cleaned_data)
        if not request.htmx:
            return redirect(f"{reverse('shop')}?course={course}")
    preference, profile = Preference.of(account), WaterProfile(Taste.of(account))
    shown = slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    aisle = suggestions.aisle(profile, preference, account.bars(), course, shown)
    basket = set(account.basket.values_list("recipe_id", flat=True))
    for offer in aisle.offers:
        offer.in_basket = offer.recipe.pk in basket
    stocked = [name for name in COURSE_NAMES if profile.taste.shelf.in_course(name).any()]
    context = {
        "aisle": aisle,
        "against": f"{'your usual' if aisle.own_usual else 'a typical'} {COURSE_NAMES[course][1]}",
        "course": course,
        "course_name": COURSE_NAMES[course][0],
        "courses": [(name, COURSE_NAMES[name][0]) for name in stocked],
        "page": page,
        "preference": preference,
        "modes": Preference.Mode.choices,
        "person_class": profile.person_class,
        "letters": [letter(at) for at in allowed_labels(preference.mode, profile.person_class)],
        "basket_size": len(basket),
    }
    return render(request, f"sustainability/{'shelves' if request.htmx else 'shop'}.html", context)


@require_safe
def recipe_water(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, bars, table = readable_recipe(request, pk), request.account.bars(), site_table()
    profile = WaterProfile(Taste.of(request.account))
    cuts = profile.dishes.cuts
    context = {
        "recipe": recipe,
        "label": label_of(recipe, cuts),
        "kind": COURSE_NAMES[recipe.course][1],
        "typical": float(profile.dishes.typical[COURSES.index(recipe.course)]),
        "estimated": not recipe.has_amounts or recipe.provenance_of("water_l") == "estimated",
        "breakdown": Breakdown.of(recipe.food_grams, table),
        "swaps": checked_swaps(profile.taste.shelf, recipe, bars, table),
        "lighter": suggestions.lighter_dishes(profile, recipe, bars),
    }
    return render(request, "sustainability/recipe_water.html", context)


@require_safe
def method(request: AccountRequest) -> HttpResponse:
    cuts = current_build().step(STEP)["cuts"]
    rows = [(names[0], cuts[COURSES.index(key)].tolist()) for key, names in COURSE_NAMES.items()]
    return render(request, "sustainability/method.html", {"cuts": rows})
