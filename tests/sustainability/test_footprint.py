from datetime import timedelta

import pytest

from foodsite.recipes import history
from foodsite.recommend.data import Kind
from sustainability import orders
from tests.factories import own_recipe


@pytest.fixture
def steak(account):
    return own_recipe(account, "Steak", ["400 g steak", "200 g tomatoes"])


def shown(client, query=""):
    return client.get(f"/shop/footprint/{query}").context


def test_a_newcomer_is_told_how_to_start(owner_client):
    page = owner_client.get("/shop/footprint/").text
    assert "No class yet" in page
    assert "Nothing to count" in page


def test_a_dish_ordered_planned_and_cooked_counts_once(account, owner_client, steak, plan, today):
    orders.add(account, steak.pk, 1)
    orders.buy(account, [account.basket.get().pk])
    plan(steak, 1)
    history.record(account.person_id, steak.pk, Kind.COOKED, today)
    context = shown(owner_client)
    assert context["footprint"].litres_a_day == pytest.approx(steak.nutrients["water_l"])
    assert context["footprint"].label_counts == [0, 0, 0, 0, 1]
    assert context["foods"][0].food.key == "steak"


def test_litres_are_a_persons_share_over_the_days_so_far(account, owner_client, steak, plan, today):
    account.eaters.create(name="Second")
    plan(steak, 2, today - timedelta(days=3))
    plan(steak, 2, today + timedelta(days=1))
    litres, daily = steak.nutrients["water_l"], shown(owner_client)["footprint"]
    assert [span.litres_a_day for span in daily.spans[-4:]] == pytest.approx([litres, 0, 0, 0])
    weekly = shown(owner_client, "?by=week")["footprint"]
    assert daily.litres_a_day == weekly.spans[-1].litres_a_day == pytest.approx(litres / 4)


def test_an_order_is_spread_over_the_days_that_it_feeds(account, owner_client, steak, today):
    orders.add(account, steak.pk, 4)
    orders.buy(account, [account.basket.get().pk])
    assert shown(owner_client)["footprint"].litres_a_day == pytest.approx(
        steak.nutrients["water_l"]
    )


def test_the_page_gives_the_way_to_the_next_class(account, owner_client, steak, today):
    history.rate(account.person_id, steak.pk, 3, today)
    assert "4 new D dishes" in owner_client.get("/shop/footprint/").text
