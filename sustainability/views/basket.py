"""The basket and past orders."""

from collections.abc import Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from foodsite.accounts.forms.fields import row_id
from foodsite.accounts.middleware import AccountRequest
from foodsite.catalogue.cards import marked_cards
from foodsite.catalogue.views.recipe import readable_recipe
from foodsite.datasets.readers.planeat import READY_MEAL
from sustainability import orders
from sustainability.forms import ServingsForm
from sustainability.models import LEAST_SERVINGS, MOST_SERVINGS, BasketItem, OrderLine

ORDERS_PER_PAGE = 10
_BAD_SERVINGS = f"Give {LEAST_SERVINGS} to {MOST_SERVINGS} servings."


def _litres(lines: Iterable[BasketItem | OrderLine]) -> float:
    return sum(line.servings * (line.recipe.nutrients.get("water_l") or 0) for line in lines)


@require_safe
def basket(request: AccountRequest) -> HttpResponse:
    return _show_basket(request)


def _show_basket(request: AccountRequest, error: str = "") -> HttpResponse:
    items = orders.basket_of(request.account)
    cards = marked_cards([item.recipe for item in items], request.account.bars())
    context = {
        "rows": list(zip(items, cards, strict=True)),
        "litres": _litres(items),
        "basket_size": len(items),
        "ready_meal": READY_MEAL,
        "error": error,
    }
    return render(request, "sustainability/basket.html", context)


@require_POST
def add(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, form = readable_recipe(request, pk), ServingsForm(request.POST)
    error = "" if form.is_valid() else _BAD_SERVINGS
    if not error:
        try:
            orders.add(request.account, pk, form.cleaned_data["servings"])
        except orders.BasketFull as full:
            error = str(full)
    if not request.htmx:
        return _show_basket(request, error) if error else redirect("basket")
    context = {"recipe": recipe, "error": error, "basket_size": request.account.basket.count()}
    return render(request, "sustainability/added.html", context)


@require_POST
def change(request: AccountRequest, pk: int) -> HttpResponse:
    recipe, form = readable_recipe(request, pk), ServingsForm(request.POST)
    item = request.account.basket.filter(recipe=recipe)
    if "remove" in request.POST:
        item.delete()
    elif form.is_valid() and form.cleaned_data["servings"]:
        item.update(servings=form.cleaned_data["servings"])
    else:
        return _show_basket(request, _BAD_SERVINGS)
    return _show_basket(request) if request.htmx else redirect("basket")


@require_POST
def buy(request: AccountRequest) -> HttpResponse:
    shown = request.POST.getlist("item")
    if not all(map(row_id, shown)):
        return HttpResponseBadRequest("That is not an item of the basket.")
    if orders.buy(request.account, [int(text) for text in shown]):
        messages.success(request, "Recorded. Your suggestions and your class now count this order.")
    return redirect("orders")


@require_safe
def history(request: AccountRequest) -> HttpResponse:
    lines = OrderLine.objects.select_related("recipe").defer("recipe__steps")
    rows = request.account.orders.prefetch_related(Prefetch("lines", lines))
    page = Paginator(rows, ORDERS_PER_PAGE).get_page(request.GET.get("page"))
    recipes = list({line.recipe for order in page for line in order.lines.all()})
    cards = {c.recipe: c for c in marked_cards(recipes, request.account.bars())}
    context = {
        "page": page,
        "orders": [
            (order, _litres(order.lines.all()), [(x, cards[x.recipe]) for x in order.lines.all()])
            for order in page
        ],
        "basket_size": request.account.basket.count(),
    }
    return render(request, "sustainability/orders.html", context)


@require_POST
def reorder(request: AccountRequest, pk: int) -> HttpResponse:
    try:
        orders.reorder(request.account, get_object_or_404(request.account.orders, pk=pk))
    except orders.BasketFull as full:
        messages.error(request, str(full))
    return redirect("basket")


@require_POST
def cancel(request: AccountRequest, pk: int) -> HttpResponse:
    for order in request.account.orders.filter(pk=pk):
        orders.cancel(order)
        messages.success(request, "The order is removed, and no longer shapes your suggestions.")
    return redirect("orders")
