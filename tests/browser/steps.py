"""Things that people do in many browser tests."""

import uuid

from axe_playwright_python.sync_playwright import Axe

PASSWORD = "a long password"


def sign_up(page, path="/signup/"):
    username = f"cook{uuid.uuid4().hex[:8]}"
    page.goto(path)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url(lambda url: path not in url)
    return username


def serious_violations(page):
    violations = Axe().run(page).response["violations"]
    return [
        (page.url, v["id"], [node["html"][:120] for node in v["nodes"][:3]])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]
