"""The server is really stopped: a browser's offline switch does not reach service workers."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up
from tests.server import wait_for

KEPT_LIST = "caches.match('/list/').then((kept) => kept ? kept.text() : '')"
READY = "navigator.serviceWorker.ready.then(() => caches.match('/offline/')).then(Boolean)"


@pytest.fixture
def phone(browser, fresh_site):
    """Someone who has just added an item to their shopping list."""
    with fresh_site.serving(worker=False):
        context = browser.new_context(
            base_url=fresh_site.url, viewport={"width": 390, "height": 800}
        )
        page = context.new_page()
        sign_up(page)
        page.goto("/list/")
        page.get_by_label("Add your own item").fill("Birthday candles")
        page.get_by_role("button", name="Add", exact=True).click()
        wait_for(lambda: "Birthday candles" in page.evaluate(KEPT_LIST), "the list to be kept")
        wait_for(lambda: page.evaluate(READY), "the service worker")
        yield page
        context.close()


def lose_signal(site, page):
    site.server.kill()
    site.server.wait()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_the_list_last_seen_opens_and_can_be_ticked_with_no_signal(phone, fresh_site):
    report = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert report["errors"] == [] and "standalone" in report["data"]
    lose_signal(fresh_site, phone)
    phone.goto("/")
    expect(phone.get_by_role("heading", name="No connection")).to_be_visible()
    phone.get_by_role("link", name="your shopping list").click()
    expect(phone.get_by_text("This is your list as it was on")).to_be_visible()
    assert "Georgia" in phone.locator("h1").evaluate("(h1) => getComputedStyle(h1).fontFamily")
    phone.get_by_role("checkbox", name="Birthday candles").check()
    phone.reload()
    expect(phone.get_by_role("checkbox", name="Birthday candles")).to_be_checked()


def test_the_list_is_forgotten_at_log_out(phone):
    phone.goto("/profile/")
    phone.get_by_role("button", name="Log out").click()
    phone.wait_for_url("**/login/")
    assert phone.evaluate(KEPT_LIST) == ""


def test_the_list_is_forgotten_when_the_session_ends_elsewhere(phone, fresh_site):
    fresh_site.rows("DELETE FROM django_session")
    phone.goto("/list/")
    expect(phone.get_by_role("heading", name="Welcome back")).to_be_visible()
    wait_for(lambda: phone.evaluate(KEPT_LIST) == "", "the list to be forgotten")
    lose_signal(fresh_site, phone)
    phone.goto("/list/")
    expect(phone.get_by_role("heading", name="No connection")).to_be_visible()
    expect(phone.get_by_role("link", name="your shopping list")).to_be_hidden()
