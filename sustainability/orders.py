"""The basket, and turning it into an order."""

from collections.abc import Collection

from django.db import transaction

from foodsite.accounts.models import Account
from foodsite.recipes.models import Interaction
from foodsite.recommend.data import Kind
from sustainability.models import LEAST_SERVINGS, MOST_SERVINGS, BasketItem, Order, OrderLine
from sustainability.shopping.pantry import use_for_basket
from sustainability.shopping.ticks import spending_ticks

MOST_IN_A_BASKET = 100


class BasketFull(Exception):
    def __str__(self) -> str:
        return f"A basket holds up to {MOST_IN_A_BASKET} dishes. Buy or remove some first."


def household_servings(account: Account) -> float:
    shares = sum(eater.portion_share if eater.is_child else 1 for eater in account.household)
    return min(max(shares, LEAST_SERVINGS), MOST_SERVINGS) if shares else 1


def basket_of(account: Account) -> list[BasketItem]:
    return list(account.basket.select_related("recipe").defer("recipe__steps"))


@transaction.atomic
def add(account: Account, recipe_id: int, servings: float | None = None) -> None:
    """A dish that is already there stays as it is, so a double click adds it once."""
    if account.basket.exclude(recipe_id=recipe_id).count() >= MOST_IN_A_BASKET:
        raise BasketFull
    account.basket.get_or_create(
        recipe_id=recipe_id, defaults={"servings": servings or household_servings(account)}
    )


@transaction.atomic
def buy(account: Account, item_ids: Collection[int]) -> Order | None:
    """Order the items that the person saw. None when they have already left the basket."""
    items = list(account.basket.select_for_update().filter(pk__in=item_ids))
    if not items:
        return None
    order = Order.objects.create(account_id=account.pk, date=account.today())
    for item in items:
        # One order of the dish, however many it feeds: the count says how often it is chosen.
        interaction = Interaction.objects.create(
            person_id=account.person_id,
            recipe_id=item.recipe_id,
            kind=Kind.ORDERED,
            value=1,
            date=order.date,
        )
        OrderLine.objects.create(
            order=order, recipe_id=item.recipe_id, servings=item.servings, interaction=interaction
        )
    with spending_ticks(account):
        use_for_basket(account, {item.recipe_id for item in items})
        account.basket.filter(pk__in=[item.pk for item in items]).delete()
    return order


@transaction.atomic
def reorder(account: Account, order: Order) -> None:
    for line in order.lines.all():
        add(account, line.recipe_id, line.servings)


@transaction.atomic
def cancel(order: Order) -> None:
    """Remove an order, and what it taught."""
    Interaction.objects.filter(pk__in=order.lines.values("interaction")).delete()
    order.delete()
