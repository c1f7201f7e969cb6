"""axe on every page, sheet and rejected form, light and dark, on a phone and on a laptop.

Django's test client makes the pages, and the browser opens copies of them.
"""

import mimetypes
import re
import shutil
from copy import copy
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client

from foodsite.datasets.models import Job
from foodsite.recipes.models import Recipe
from tests import services
from tests.browser.steps import chromium
from tests.trust.addresses import PUBLIC, at, every_address, recipe_pages
from tests.trust.administration import administered
from tests.trust.household import Household, furnished, logged_in
from tests.trust.requesting import Answer, try_out

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 900}
OF_COLOUR = ["color-contrast", "link-in-text-block"]
UNFOLD = """() => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  if (document.querySelector("#sheet-body > *")) document.getElementById("sheet").showModal();
}"""
FAULTS = """async (only) => {
  document.getAnimations().forEach((animation) => animation.cancel());
  const grave = (one) => ["serious", "critical"].includes(one.impact);
  const runOnly = only ?? axe._audit.rules.filter((rule) => rule.enabled && grave(rule)
    && !rule.tags.includes("experimental")).map((rule) => rule.id);
  const options = { runOnly, resultTypes: ["violations"], selectors: false, preload: false };
  const { violations } = await axe.run(options);
  const faults = violations.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 160)}`);
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
  if (!sheets.every((link) => link.sheet?.cssRules.length)) faults.push("unstyled");
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "too wide"] : faults;
}"""
# Shows that the checks can fail.
FLAWED = """<html lang="en"><title>Flawed</title><button></button><p style="width: 40em;
color: #000; color-scheme: light dark; background: light-dark(#fff, #111)">Text</p>"""


def is_page(answer):
    return "<main" in answer.text


def page_of(name, html):
    return Answer(name, 200, {"Content-Type": "text/html"}, html.encode())


def site_answers(home, admin, newcomer):
    starter = Recipe.objects.public().filter(cuisine="thai", course="main").first().pk
    listed = [a for a in every_address(home, admin) if not a.url.startswith("/admin/")]
    for address in [*listed, *recipe_pages(starter), at("recipes", q="zorblax")]:
        for form in (None, {}):
            if is_page(page := try_out(home, address.url, form)):
                yield page
                if page.page.select("main #sheet-title"):
                    yield in_the_sheet(page)
            if address.name in PUBLIC:
                yield try_out(None, address.url, form)
    for name in ("shop", "basket", "orders", "footprint", "list", "explore", "learned"):
        yield try_out(newcomer, at(name).url)
    yield try_out(newcomer, at("week", home.day).url)
    yield try_out(home, at("routine").url, {}, check_csrf=True)
    for name in ("400", "403", "500", "accounts/locked", "accounts/closed", "web/starting"):
        yield page_of(name, render_to_string(f"{name}.html"))
    (reset,) = (address.url for address in listed if address.name == "password_reset_confirm")
    yield page_of("new password", Client().get(reset, follow=True).text)


def in_the_sheet(answer):
    """A sheet's page, with its content where htmx puts it."""
    page = copy(answer.page)
    page.select_one("#sheet-body").extend(page.select("main > *"))
    return page_of(f"{answer.request} in the sheet", str(page))


def admin_answers(home, admin, newcomer):
    listed = [a for a in every_address(home, admin) if a.url.startswith("/admin/")]
    for state in (Job.State.RUNNING, Job.State.FAILED):
        listed.append(at("admin:job", Job.objects.create(kind="build", state=state).pk))
    for address in listed:
        for form in (None, {}):
            yield try_out(None if address.name in PUBLIC else admin, address.url, form)


def distinct(answers):
    """Each address once, and again whenever it shows markup that no page before it has."""
    addresses, markup = set(), set()
    for answer in filter(is_page, answers):
        address = re.sub(r"^GET |^POST |\?\S*|\d+", "", answer.request)
        parts = {(t.name, *t.get("class", ()), *t.attrs) for t in answer.page.find_all(True)}
        if (answer.status == 200 and address not in addresses) or not parts <= markup:
            yield answer
        addresses.add(address)
        markup |= parts


@cache
def static_file(path):
    if not (file := finders.find(path.removeprefix("/static/").lstrip("/"))):
        return {"status": 204}
    body = Path(file).read_bytes()
    # Every page runs in one window, where a script's constants could not be declared twice.
    body = b"{%b\n}" % body if path.endswith(".js") else body
    return {"body": body, "content_type": mimetypes.guess_type(file)[0]}


def faults_of(answers):
    """Writing each page into one window spares opening it and loading axe again."""
    with chromium() as browser:
        page = browser.new_page(service_workers="block")
        page.route("**/*", lambda r: r.fulfill(**static_file(urlsplit(r.request.url).path)))
        page.route("http://localhost/", lambda route: route.fulfill(content_type="text/html"))
        page.goto("http://localhost/")
        page.evaluate(AXE_SCRIPT)
        looks = [("dark", LAPTOP, OF_COLOUR), ("light", PHONE, None)]
        for answer in answers:
            page.set_content(answer.text)
            page.evaluate(UNFOLD)
            for scheme, size, rules in looks:
                page.emulate_media(color_scheme=scheme)
                page.set_viewport_size(size)
                for fault in page.evaluate(FAULTS, rules):
                    yield answer.request, scheme, fault
            looks.reverse()  # the next page starts as this one ended, which saves a layout


@pytest.mark.parametrize(("answers_of", "at_least"), [(site_answers, 60), (admin_answers, 25)])
def test_no_page_has_a_serious_violation_or_scrolls_sideways(
    account, outsider, settings, answers_of, at_least
):
    services.require("Chromium", shutil.which("chromium"))
    settings.EMAIL_URL = "smtp://127.0.0.1"
    home, newcomer = furnished(account, "Quokka"), Household(outsider, logged_in(outsider.user))
    answers = list(distinct(answers_of(home, administered("Winter soups"), newcomer)))
    assert len(answers) >= at_least
    faults = list(faults_of([*answers, page_of("flawed", FLAWED)]))
    assert [fault for fault in faults if fault[0] != "flawed"] == []
    assert sorted((scheme, fault.partition(":")[0]) for _, scheme, fault in faults) == [
        ("dark", "color-contrast"),
        ("light", "button-name"),
        ("light", "too wide"),
    ]
