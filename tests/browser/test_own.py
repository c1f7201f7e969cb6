from playwright.sync_api import expect

from tests.browser.steps import sign_up
from tests.datasets.samples import picture, write


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_someone_writes_a_recipe_corrects_it_and_takes_it_to_a_new_account(page, tmp_path):
    sign_up(page)
    page.goto("/recipes/")
    page.get_by_role("link", name="Add a recipe").click()
    page.get_by_role("link", name="Write a recipe").click()
    page.get_by_label("Photo").set_input_files(write(tmp_path, "soup.png", picture()))
    page.get_by_label("Ingredients").fill("200 g red lentils\n2 tbsp tahinni")
    expect(button(page, "2 tbsp tahini")).to_be_visible()
    expect(page.get_by_label("Ingredients")).to_be_focused()

    button(page, "2 tbsp tahini").click()
    expect(page.get_by_text("Every line is understood")).to_be_visible()
    expect(page.get_by_label("Ingredients")).to_have_value("200 g red lentils\n2 tbsp tahini")
    page.get_by_label("Title").fill("Gran's soup")
    page.get_by_label("Title").press("Enter")
    expect(page.get_by_role("heading", name="Gran's soup")).to_be_visible()

    page.goto("/profile/data/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    download.value.save_as(tmp_path / "mine.zip")
    page.context.clear_cookies()
    sign_up(page)
    page.goto("/recipes/import/")
    page.get_by_label("Files to import").set_input_files(tmp_path / "mine.zip")
    button(page, "Import").click()
    page.get_by_role("link", name="See my recipes").click()
    expect(page.locator(".card", has_text="Gran's soup").locator("img")).to_be_visible()
