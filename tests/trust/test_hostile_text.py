"""What people type, and what files hold, stays text everywhere that it is shown."""

import csv
import io
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from icalendar import Calendar

from planner.models import Meal
from tests.trust.addresses import at, every_address, recipe_pages
from tests.trust.administration import administered, recipe_file
from tests.trust.household import furnished
from tests.trust.requesting import failures, try_out
from tests.visitor import PASSWORD

# Each fits an eater's name, and starts as a spreadsheet's formula does.
HOSTILE = {
    "markup": "=zq\"'></textarea></title><x-bad onx=1>",
    "quotes and templates": "@zq\" onx=1 ' onx=1 {{7|add:2}}{%x%}{0}",
    "line breaks": "+zq\r\nX-Bad: 1\r\nBEGIN:VEVENT\\",
}
SHOWN_IN = {
    "profile", "eater", "week", "recipe", "edit_recipe", "recipes", "learned", "basket",
    "orders", "list", "list_text", "explore_trip", "admin:dataset", "admin:preview", "admin:job",
    "admin:recipes_recipe_changelist", "admin:accounts_invitation_changelist",
}  # fmt: skip
_TYPED = {"q", "any_of", "with_foods", "next", "to", "dataset", "name", "food", "term"}


def tidy(text):
    return " ".join(text.split()).casefold()


def escapes(answer):
    """The ways in which text became something else."""
    page = answer.page
    found = [str(tag)[:80] for tag in page.select("x-bad, [onx]")]
    found += [link for _, link in answer.links() if tidy(link).startswith("javascript:")]
    found += [tag.string for tag in page("script") if "zq" in (tag.string or "")]
    found += [twice for twice in ("&lt;", "&quot;", "&#x27;") if twice in page.get_text()]
    found += [name for name, value in answer.headers.items() if name == "X-Bad" or "\n" in value]
    if "csv" in answer.headers.get("Content-Type", ""):
        found += [cell for cell in cells(answer) if cell.lstrip().startswith(tuple("=+-@"))]
    return [(answer.request, escape) for escape in found]


def cells(answer):
    return [cell for row in csv.reader(io.StringIO(answer.text, newline="")) for cell in row]


def answers_to(address, person, text):
    """The page, its fragment, what its form answers, and both with `text` typed in."""
    yield try_out(person, address.url)
    if not address.url.startswith("/admin/"):
        yield try_out(person, address.url, address.form, htmx=True)
    if typed := dict.fromkeys(address.query.keys() & _TYPED, text):
        yield try_out(person, replace(address, query=address.query | typed).url)
    if address.form:
        typed = {name: text for name in address.form if name != "seen"}
        yield try_out(person, address.url, address.form | typed)


@pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
def test_hostile_text_stays_text(account, text):
    home, admin = furnished(account, text), administered(text, url="javascript:alert(1)")
    imported = [page for r in admin.dataset.recipes.all() for page in recipe_pages(r.pk)]
    upload = at("import_own", form={"upload": recipe_file(text)})
    answers, shown = [try_out(home, upload.url, upload.form)], set()
    for address in [*every_address(home, admin), *imported]:
        person = admin if address.url.startswith("/admin/") else home
        page, *others = answers_to(address, person, text)
        answers += [page, *others]
        boxes = [box.get("value", "") for box in page.page("input")]
        if tidy(text.splitlines()[0]) in tidy(" ".join([page.page.get_text(), *boxes])):
            shown.add(address.name)

    assert failures(answers) == []
    assert [escape for answer in answers for escape in escapes(answer)] == []
    assert SHOWN_IN - shown == set()
    assert f"'{tidy(text)}" in map(tidy, cells(try_out(home, at("list_csv", week=home.day).url)))
    check_calendar(home, text)


def check_calendar(home, text):
    feed = try_out(None, reverse("calendar", args=[home.first("planner.Routine").calendar_token]))
    events = Calendar.from_ical(feed.body).walk("VEVENT")
    meals = Meal.objects.filter(day__account=home.account).exclude(dishes=None)
    assert len(events) == meals.count()
    assert any(tidy(text) in tidy(event["summary"]) for event in events)


@pytest.mark.parametrize(
    "address",
    ["javascript:alert(1)", " JaVaScRiPt://source.example/%0Aalert(1)", "data:text/html,x"],
)
def test_a_source_that_is_not_a_web_page_is_refused(owner_client, account, address):
    form = {"title": "Dal", "lines": "200 g lentils", "course": "main", "source_url": address}
    response = owner_client.post(reverse("new_recipe"), form)
    assert list(response.context["form"].errors) == ["source_url"]
    assert not account.person.recipes.exists()


def test_a_username_holds_no_markup(client, db):
    for username in [*HOSTILE.values(), "+zq@-1"]:
        form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        client.post(reverse("sign_up"), form)
    assert list(User.objects.values_list("username", flat=True)) == ["+zq@-1"]
