from playwright.sync_api import expect

from tests.browser.steps import sign_up


def first_week(page):
    sign_up(page)
    page.get_by_label("Peanuts").check()
    page.get_by_label("High blood pressure").check()
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Something new every meal").check()
    page.get_by_role("button", name="Continue").click()
    for at in (0, 3, 6):
        page.locator("input[name=liked]").nth(at).check()
    page.get_by_role("button", name="Plan my week").click()
    expect(page.locator(".meal h3")).to_have_count(28)


def test_from_sign_up_through_all_four_buttons_to_an_explanation(page):
    first_week(page)
    breakfast, lunch, snack, dinner = (page.locator(".today .meal").nth(at) for at in range(4))
    toast, sheet = page.locator("#toast"), page.locator("#sheet")

    breakfast.get_by_role("button", name="Keep").click()
    expect(breakfast.get_by_role("button", name="Keep")).to_have_attribute("aria-pressed", "true")

    excluded = snack.locator("h3").inner_text()
    snack.get_by_role("button", name="Exclude").dblclick()
    expect(snack.locator("h3")).not_to_have_text(excluded)

    dinner.get_by_role("link", name="Change").click()
    expect(sheet.get_by_role("button", name="Choose")).to_have_count(3)
    chosen, changed = sheet.locator("h2").nth(1).inner_text(), dinner.locator("h3").inner_text()
    sheet.get_by_role("button", name="Choose").nth(1).click()
    expect(dinner.locator("h3")).to_have_text(chosen)
    toast.get_by_role("button", name="Undo").click()
    expect(dinner.locator("h3")).to_have_text(changed)

    lunch.get_by_role("link", name="Filter").click()
    sheet.get_by_label("Kind of dish").fill("soup")
    sheet.get_by_role("button", name="Replace").click()
    expect(toast).to_contain_text("we will favour lunches like this: soup")
    expect(sheet).to_be_hidden()

    lunch.get_by_role("link", name="Why this?").click()
    expect(sheet).to_contain_text("For high blood pressure")
    expect(sheet).to_contain_text("It matches your recent filter: soup")

    sheet.get_by_role("link", name="What we have learned").click()
    expect(page.get_by_role("button", name="Allow")).to_have_count(1)


def test_the_keyboard_keeps_its_place_through_a_change_and_an_undo(page):
    first_week(page)
    dinner = page.locator(".today .meal").nth(3)
    before, change = dinner.locator("h3").inner_text(), dinner.get_by_role("link", name="Change")
    change.press("Enter")
    page.get_by_role("button", name="Choose").first.press("Enter")
    expect(dinner.locator("h3")).not_to_have_text(before)
    expect(change).to_be_focused()
    page.keyboard.press("Control+z")
    expect(dinner.locator("h3")).to_have_text(before)


def test_a_phone_stays_at_the_meal_when_the_next_day_changes_too(page):
    page.set_viewport_size({"width": 390, "height": 844})
    sign_up(page)
    page.goto("/welcome/taste/")
    page.get_by_role("button", name="Plan my week").click()
    page.get_by_role("link", name="Next week").click()
    page.get_by_role("button", name="Plan next week").click()
    dinner = page.locator(".meal").nth(3)  # its leftovers are eaten later in the week
    before = dinner.locator("h3").inner_text()
    dinner.evaluate("meal => meal.scrollIntoView({block: 'center'})")
    scrolled = page.evaluate("scrollY")
    dinner.get_by_role("button", name="Exclude").click()
    expect(dinner.locator("h3")).not_to_have_text(before)
    assert page.evaluate("scrollY") == scrolled
