import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up

FROG = "Stir-fried frog legs with ginger"


def pick_japanese_dishes(page):
    page.wait_for_load_state()
    page.goto("/explore/china/")
    page.get_by_role("link", name="Pick your usual dishes").click()
    page.wait_for_url("**/usual/*")
    page.get_by_label("Home cuisine").select_option("japanese")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("button", name="I eat all of these").click()
    page.get_by_role("link", name="On to China").click()
    page.wait_for_url("**/china/")


def test_a_newcomer_on_a_phone_plans_a_trip(page):
    page.set_viewport_size({"width": 390, "height": 844})
    sign_up(page)
    pick_japanese_dishes(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("link", name=f". {FROG}").click()
    frog = page.locator(".dish", has=page.get_by_role("heading", name=FROG))
    expect(frog).to_be_in_viewport()
    frog.get_by_role("button", name="Save for the trip").click()
    expect(frog.get_by_role("button", name="On my trip list")).to_be_focused()

    frog.get_by_role("link").click()
    sheet = page.get_by_role("dialog")
    sheet.get_by_role("group", name="taste").get_by_label("Suits me, would try").check()
    sheet.get_by_role("group", name="ingredients").get_by_label("Uneasy, but would try").check()
    sheet.get_by_role("button", name="Save answers").click()
    expect(sheet).to_contain_text("Saved. Thank you.")
    sheet.get_by_role("button", name="Tried it").click()
    expect(sheet.get_by_role("button", name="Tried it", pressed=True)).to_be_visible()
    page.keyboard.press("Escape")
    expect(frog).to_have_count(0)

    page.get_by_label("New taste, familiar ingredients", exact=True).check()
    expect(page.locator(".dish").first).to_contain_text("stinky tofu")
    page.get_by_role("link", name="Trip list").click()
    page.wait_for_url("**/trip/")
    page.emulate_media(media="print")
    expect(page.get_by_text("姜葱炒田鸡")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_quick_taps_in_the_picker_are_all_kept(page):
    sign_up(page)
    page.goto("/explore/usual/?home=italian")
    page.locator(".usual button").evaluate_all("all => all.slice(0, 5).forEach(b => b.click())")
    expect(page.get_by_role("button", pressed=True)).to_have_count(5)
    page.reload()
    expect(page.locator("#progress")).to_contain_text("5 dishes")


@pytest.fixture
def plain_page(browser, served_site):
    context = browser.new_context(base_url=served_site.url, java_script_enabled=False)
    yield context.new_page()
    context.close()


def test_it_works_without_javascript(plain_page):
    sign_up(plain_page)
    pick_japanese_dishes(plain_page)
    plain_page.get_by_label("Look up a dish").fill("frog")
    plain_page.get_by_role("button", name="Show").click()
    plain_page.get_by_role("button", name="Save for the trip").click()
    expect(plain_page.get_by_role("button", name="On my trip list")).to_be_visible()
    expect(plain_page.locator(".dish")).to_have_count(1)
