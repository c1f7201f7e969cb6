from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.taste import Taste
from sustainability.footprint import footprint
from sustainability.person import WaterProfile
from sustainability.water.classes import CLASSES, dishes_to_next_class

FOODS_SHOWN = 8
_FOUR_WEEKS, _HALF_A_YEAR = (28, 1), (26, 7)


@require_safe
def page(request: AccountRequest) -> HttpResponse:
    account, weekly = request.account, request.GET.get("by") == "week"
    profile = WaterProfile(Taste.of(account))
    labels = profile.dishes.labels
    found = footprint(account, profile.dishes.cuts, *(_HALF_A_YEAR if weekly else _FOUR_WEEKS))
    context: dict[str, object] = {
        "footprint": found,
        "weekly": weekly,
        "person_class": profile.person_class,
        "classes": range(CLASSES),
        "dishes_counted": len(profile.ratings.item),
        "dishes_to_go": dishes_to_next_class(profile.classifier, profile.events, labels),
        "basket_size": account.basket.count(),
    }
    if found:
        context |= {
            "highest": max(span.litres_a_day for span in found.spans),
            "dishes": sum(found.label_counts),
            "foods": found.foods.parts[:FOODS_SHOWN],
            "litres": found.foods.litres,
        }
    return render(request, "sustainability/footprint.html", context)
