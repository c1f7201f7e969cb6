import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up
from tests.datasets.samples import table, write, zipped
from tests.server import wait_for

VEGETABLES = ["leek", "carrot", "tomato", "spinach", "courgette", "pumpkin", "celery", "cabbage"]


@pytest.fixture
def served_site(fresh_site):
    """An administrator changes things for everyone, so this site is not the shared one."""
    with fresh_site.serving() as site:
        yield site


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_an_administrator_uploads_a_dataset_and_plans_from_it(page, served_site, tmp_path):
    rows = [
        [f"Club {name} stew", 2, f"200 g lentils|300 g {name}|2 tbsp olive oil"]
        for name in VEGETABLES
    ]
    recipes = table(["title", "servings", "ingredients"], *rows, ["Empty stew", 2, ""])
    link = wait_for(lambda: re.search(r"/setup/\S+", served_site.log.read_text()), "the link")
    sign_up(page, link[0])

    page.goto("/admin/")
    page.get_by_role("link", name="Upload a dataset").click()
    page.get_by_label("Files").set_input_files(
        write(tmp_path, "club.zip", zipped({"r.csv": recipes}))
    )
    button(page, "Upload and preview").click()
    expect(page.get_by_text("Club leek stew")).to_be_visible()

    button(page, "Import").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("8 added")).to_be_visible(timeout=120_000)
    expect(page.get_by_text("“Empty stew” has no ingredients.")).to_be_visible()
    page.get_by_role("link", name="See Club").click()
    expect(page.get_by_role("heading", name="Coverage")).to_be_visible(timeout=120_000)

    page.get_by_role("link", name="Datasets").click()
    page.get_by_role("link", name="Starter cookbook").click()
    button(page, "Disable").click()
    page.goto("/welcome/taste/")
    button(page, "Plan my week").click()
    expect(page.get_by_role("link", name=re.compile("Club .* stew")).first).to_be_visible()
