import pytest
from playwright.sync_api import expect

from tests.browser.steps import chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")  # so that later modules can make queries
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser, served_site):
    """A fresh visitor on the shared site. A script error or a blocked resource fails the test."""
    context = browser.new_context(base_url=served_site.url, viewport={"width": 1280, "height": 900})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
    yield page
    context.close()
    assert errors == []
