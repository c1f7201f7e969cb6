"""What we have learned about you, each item removable."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from foodsite.accounts.forms.fields import row_id
from foodsite.accounts.middleware import AccountRequest
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind
from planner import learning
from planner.plan import PLURALS
from planner.weights import Weight

_SIGNALS_SHOWN = 100
# Orders are removed in the shop, and changes are listed as weights.
_SIGNALS = (Kind.RATED, Kind.LIKED, Kind.COOKED, Kind.KEPT, Kind.EATEN_BEFORE)


@dataclass
class Lesson:
    text: str
    weight: Weight


@require_http_methods(["GET", "POST"])
def learned(request: AccountRequest) -> HttpResponse:
    account = request.account
    own = Interaction.objects.filter(person_id=account.person_id)
    if request.method == "POST":
        if pk := row_id(request.POST.get("interaction", "")):
            own.filter(pk=pk, kind__in=[Kind.EXCLUDED, *_SIGNALS]).delete()
        else:
            learning.forget(
                account, *(request.POST.get(n, "") for n in ("kind", "slot", "subject"))
            )
        return redirect("learned")
    listed = (
        own.select_related("recipe").only("kind", "value", "date", "recipe__title").order_by("-pk")
    )
    context = {
        "lessons": _lessons(learning.weights_of(account, account.today()), account.units),
        "exclusions": listed.filter(kind=Kind.EXCLUDED),
        "signals": listed.filter(kind__in=_SIGNALS)[:_SIGNALS_SHOWN],
        "most_signals": _SIGNALS_SHOWN,
    }
    return render(request, "planner/learned.html", context)


def _lessons(weights: list[Weight], units: str) -> list[Lesson]:
    demoted = Recipe.objects.only("title").in_bulk(
        [int(w.subject) for w in weights if w.kind == "demote"]
    )
    lessons = []
    for weight in sorted(weights, key=lambda weight: -abs(weight.value)):
        meals = PLURALS.get(weight.slot)
        if weight.kind == "demote":
            lessons.append(Lesson(f"Not {demoted[int(weight.subject)].title} for now", weight))
        elif weight.kind == "filter":
            lessons.append(
                Lesson(f"More {meals} like this: {learning.criteria_of(weight)}", weight)
            )
        elif meals:
            lead = "Far fewer" if weight.kind == "exclude" else "Fewer"
            name = learning.attribute_name(weight.subject, units)
            lessons.append(Lesson(f"{lead} {meals} {name}", weight))
    return lessons
