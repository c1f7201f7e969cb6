"""Things that people do in many browser tests."""

import shutil
import uuid
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PASSWORD = "a long password"


@contextmanager
def chromium():
    """Playwright's event loop makes Django refuse queries while this is open."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def sign_up(page, path="/signup/"):
    username = f"cook{uuid.uuid4().hex[:8]}"
    page.goto(path)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url(lambda url: path not in url)
    return username
