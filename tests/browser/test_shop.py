"""The shop and the list, as a person uses them on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up


@pytest.fixture
def shopper(page):
    page.set_viewport_size({"width": 390, "height": 844})
    sign_up(page)
    page.goto("/shop/")
    page.get_by_role("button", name="Add to basket").first.click()
    expect(page.get_by_role("link", name="In your basket")).to_be_focused()
    return page


def test_from_the_shelves_to_an_order_and_a_class(shopper):
    page = shopper
    page.get_by_role("radio", name="Slider").check()
    expect(page.get_by_text("weigh your taste against")).to_be_visible()
    page.get_by_role("slider").fill("100")
    page.get_by_role("link", name="Basket 1").click()
    total = page.locator("#basket [role=status]")
    before = total.inner_text()
    page.get_by_label("Servings").fill("4")
    page.get_by_label("Servings").press("Enter")
    expect(total).not_to_have_text(before)
    page.get_by_role("button", name="Mark as bought").click()
    expect(page.get_by_text("4 servings")).to_be_visible()
    page.get_by_role("link", name="Footprint").click()
    expect(page.get_by_role("heading", name="You are in class")).to_be_visible()


def test_enter_keeps_a_dish_in_the_basket_and_remove_takes_it_out(shopper):
    shopper.goto("/shop/basket/")
    with shopper.expect_response("**/change/") as saved:
        shopper.get_by_label("Servings").press("Enter")
    assert "Your basket is empty" not in saved.value.text()
    shopper.reload()
    shopper.get_by_role("button", name="Remove").click()
    expect(shopper.get_by_text("Your basket is empty")).to_be_visible()


def test_a_tick_made_without_a_signal_is_saved_later(shopper):
    page = shopper
    page.goto("/list/")
    page.context.set_offline(True)
    page.get_by_role("checkbox").first.check()
    expect(page.get_by_text("Ticks are kept here")).to_be_visible()
    with page.expect_response("**/list/tick/**"):
        page.context.set_offline(False)
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_role("checkbox").first).to_be_checked()


def test_an_old_copy_of_the_list_shows_the_ticks_made_since(shopper):
    page = shopper
    page.goto("/list/")
    page.wait_for_function(
        "async () => navigator.serviceWorker.controller && await caches.match('/list/')"
    )
    page.wait_for_load_state("networkidle")
    with page.expect_response("**/list/tick/**"):
        page.get_by_role("checkbox").first.check()
    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("checkbox").first).to_be_checked()


def test_own_items_hiding_and_copying(shopper):
    page = shopper
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/list/")
    for item in ("Candles", "Soap"):
        page.get_by_label("Add your own item").fill(item)
        page.keyboard.press("Enter")
        expect(page.get_by_role("checkbox", name=item)).to_be_visible()
    with page.expect_response("**/list/tick/**"):
        page.get_by_role("checkbox", name="Soap").check()
    page.get_by_role("button", name="Hide ticked").click()
    expect(page.get_by_role("checkbox", name="Soap")).to_be_hidden()
    page.get_by_role("link", name="Copy as text").click()
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("- Candles")
