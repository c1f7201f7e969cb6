import pytest

from foodsite.recipes.models import Interaction
from foodsite.recommend.data import Kind
from sustainability import orders
from tests.factories import own_recipe, set_eater


@pytest.fixture
def dish(account):
    return own_recipe(account, "Hummus", ["200 g chickpeas", "50 g tahini"])


def buy(client, account):
    shown = list(account.basket.values_list("pk", flat=True))
    for _ in range(2):  # a double click
        client.post("/shop/basket/bought/", {"item": shown})


@pytest.mark.parametrize("child", [{"child": True}, {"age": 7}])
def test_a_dish_is_added_once_for_the_whole_household(account, owner_client, dish, child):
    account.eaters.create(name="Child", portion_share=0.5, **child)
    for _ in range(2):
        owner_client.post(f"/shop/basket/{dish.pk}/add/")
    assert list(account.basket.values_list("servings", flat=True)) == [1.5]


@pytest.mark.parametrize("servings", ["0", "-1", "nan", "101", "lots", ""])
def test_bad_servings_change_nothing(account, owner_client, dish, servings):
    orders.add(account, dish.pk, 2)
    page = owner_client.post(f"/shop/basket/{dish.pk}/change/", {"servings": servings})
    assert "Give 0.5 to 100 servings" in page.text
    assert account.basket.get().servings == 2


def test_bought_records_one_order_that_the_recommender_reads(account, owner_client, dish):
    orders.add(account, dish.pk)
    owner_client.post(f"/shop/basket/{dish.pk}/change/", {"servings": 4})
    buy(owner_client, account)
    assert account.orders.get().lines.get().servings == 4
    assert not account.basket.exists()
    learned = account.person.interactions.values_list("recipe", "kind", "date")
    assert list(learned) == [(dish.pk, Kind.ORDERED, account.today())]


def test_a_stale_tab_buys_only_what_it_showed(account, owner_client, dish):
    orders.add(account, dish.pk)
    shown = account.basket.get().pk
    orders.add(account, own_recipe(account, "Later", ["1 egg"]).pk)
    owner_client.post("/shop/basket/bought/", {"item": shown})
    assert account.basket.get().recipe.title == "Later"


def test_a_reorder_refills_the_basket_and_shows_a_new_allergy(account, owner_client, dish):
    orders.add(account, dish.pk, 3)
    buy(owner_client, account)
    set_eater(account, allergens=["sesame"])
    assert "Contains sesame" in owner_client.get("/shop/orders/").text
    page = owner_client.post(f"/shop/orders/{account.orders.get().pk}/again/", follow=True)
    assert account.basket.get().servings == 3
    assert "Contains sesame (tahini)" in page.text


def test_removing_an_order_takes_back_what_it_taught(account, owner_client, dish):
    orders.add(account, dish.pk)
    buy(owner_client, account)
    owner_client.post(f"/shop/orders/{account.orders.get().pk}/remove/")
    assert not account.orders.exists()
    assert not Interaction.objects.filter(person=account.person).exists()


def test_a_full_basket_says_so(account, owner_client, dish, monkeypatch):
    monkeypatch.setattr(orders, "MOST_IN_A_BASKET", 1)
    orders.add(account, own_recipe(account, "First", ["1 egg"]).pk)
    assert "Buy or remove some" in owner_client.post(f"/shop/basket/{dish.pk}/add/").text
    assert account.basket.count() == 1


def test_an_outsider_cannot_touch_a_basket_or_an_order(
    account, owner_client, outsider_client, dish
):
    orders.add(account, dish.pk)
    buy(owner_client, account)
    orders.add(account, dish.pk)
    order = account.orders.get()
    assert outsider_client.post(f"/shop/orders/{order.pk}/again/").status_code == 404
    outsider_client.post(f"/shop/orders/{order.pk}/remove/")
    outsider_client.post(f"/shop/basket/{dish.pk}/change/", {"remove": ""})
    buy(outsider_client, account)
    assert (account.basket.count(), account.orders.count()) == (1, 1)
    assert "Hummus" not in outsider_client.get("/shop/orders/").text
