import pytest

from foodsite.datasets.personal import archive, erasure
from foodsite.recipes.models import Recipe
from sustainability import orders
from sustainability.models import Order, Preference
from sustainability.shopping.listing import list_for
from tests.factories import own_recipe


@pytest.fixture
def shopper(account, owner_client, today):
    owner_client.post("/shop/", {"mode": "slider", "strength": 35})
    for _ in range(2):  # two orders that look alike
        orders.add(account, Recipe.objects.public().first().pk, 3)
        orders.buy(account, [account.basket.get().pk])
    orders.add(account, own_recipe(account, "Omelette", ["6 eggs", "100 g kale"]).pk, 2)
    orders.add(account, own_recipe(account, "Lasagne", ["80 g pasta"], tags=["ready-meal"]).pk, 1)
    owner_client.post("/list/pantry/", {"line": "2 eggs"})
    owner_client.post("/list/own/", {"text": "Candles"})
    got = [line.value for line in list_for(account, today).lines if line.name != "kale"]
    owner_client.post("/list/tick/", {"ticked": got})
    return account


def snapshot(account):
    preference = Preference.of(account)
    return {
        "steering": (preference.mode, preference.strength),
        "list": [(line.text, line.ticked) for line in list_for(account, account.today()).lines],
        "orders": [
            (
                order.date,
                line.recipe.title,
                line.servings,
                line.interaction.person == account.person,
            )
            for order in account.orders.all()
            for line in order.lines.all()
        ],
    }


def test_a_download_brings_the_shop_and_the_list_to_another_account(shopper, outsider, tmp_path):
    path = tmp_path / "mine.zip"
    with path.open("wb") as file:
        archive.write(shopper, file)
    for _ in range(2):
        archive.import_file(outsider, path)
        assert snapshot(outsider) == snapshot(shopper)
    assert ("1 × Lasagne", True) in snapshot(outsider)["list"]
    assert len(snapshot(outsider)["orders"]) == 2


def test_an_account_with_orders_and_a_basket_can_be_erased(shopper):
    erasure.erase(shopper)
    assert not Order.objects.exists()
