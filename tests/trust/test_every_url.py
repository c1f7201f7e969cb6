"""Every address, as its owner, another user, an administrator and a visitor."""

import json
import logging
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.trust.addresses import PUBLIC, every_address, pattern_names
from tests.trust.health import health_in, health_in_addresses, make_distinctive
from tests.trust.household import OWNED, SHARED, Household, logged_in, planned, rows_of
from tests.trust.requesting import failures, send, try_out, undone, walk

MARKER = "Quokka"  # in everything that the owner typed
OUR_PACKAGES = ("foodsite.", "planner", "sustainability", "travel")


def is_admin(address):
    return address.url.startswith("/admin/")


def test_every_pattern_and_model_is_listed_and_the_owner_has_everything(home, admin):
    assert {address.name for address in every_address(home, admin)} == set(pattern_names())
    ours = {m._meta.label for m in apps.get_models() if m.__module__.startswith(OUR_PACKAGES)}
    assert ours == {*OWNED, *SHARED} - {"auth.User"}
    assert [label for label, rows in rows_of(home.account).items() if not rows] == []


def test_the_owner_reaches_everything_and_pages_tell_nothing_to_others(home, admin, caplog, capsys):
    caplog.set_level(logging.INFO)
    make_distinctive(home)
    walked = list(walk(home, [a for a in every_address(home, admin) if not is_admin(a)]))
    answers = [answer for _, answer in walked]
    assert failures(answers) == []
    reached = {address.name for address, answer in walked if answer.status < 400}
    assert {address.name for address, _ in walked} - reached == {"setup"}
    assert sum(answer.mentions(MARKER) for answer in answers) > 40
    assert sum(bool(health_in(answer.text)) for answer in answers) > 10
    assert foreign_links(answers) == set()
    assert inline_code(answers) == set()
    assert health_in_addresses(answers) == set()
    assert health_in(caplog.text + "".join(capsys.readouterr())) == []
    policies = {answer.headers["Content-Security-Policy"] for answer in answers}
    assert all("default-src 'self'" in policy and "unsafe" not in policy for policy in policies)


def foreign_links(answers):
    return {
        (answer.request, link)
        for answer in answers
        for tag, link in answer.links()
        if (parts := urlsplit(link)).scheme not in ("", "data") or parts.netloc
        if parts.netloc != "localhost"
        if not (tag.name == "a" and parts.netloc == "source.example" and tells_no_referrer(tag))
    }


def tells_no_referrer(link):
    return "noreferrer" in link.get("rel", ())


def inline_code(answers):
    """What the content security policy would block, and so break."""
    return {
        (answer.request, str(tag)[:80])
        for answer in answers
        for tag in answer.page.find_all(True)
        if tag.name == "style"
        or (tag.name == "script" and not tag.get("src") and "json" not in tag.get("type", ""))
        or any(name == "style" or name.startswith(("on", "hx-on")) for name in tag.attrs)
    }


def test_a_recipes_remote_picture_is_never_shown_from_there(account):
    recipe = {
        "@type": "Recipe", "name": "Dal", "recipeIngredient": ["200 g lentils"],
        "image": "https://pictures.example/dal.jpg",
        "recipeInstructions": 'Simmer. <img src="https://pictures.example/step.jpg">',
    }  # fmt: skip
    home = Household(account, logged_in(account.user))
    upload = SimpleUploadedFile("dal.json", json.dumps(recipe).encode())
    home.post("import_own", upload=upload, status=200)
    page = send(home, account.person.recipes.get().get_absolute_url())
    assert page.mentions("Simmer") and not page.mentions("pictures.example")
    assert "img-src 'self' data:" in page.headers["Content-Security-Policy"].split("; ")


def test_a_visitor_reaches_only_the_public_pages(home, admin):
    walked = list(walk(None, every_address(home, admin)))
    assert failures(answer for _, answer in walked) == []

    def is_turned_away(answer):
        to_log_in = answer.redirect.startswith(("/login/", "/admin/login/"))
        return to_log_in or (answer.headers.get("HX-Redirect") == "/" and not answer.body)

    assert {address.name for address, answer in walked if not is_turned_away(answer)} == PUBLIC
    assert {address.name for address, answer in walked if answer.mentions(MARKER)} == {"calendar"}
    assert foreign_links(answer for _, answer in walked) == set()


def test_another_user_neither_sees_nor_changes_what_is_the_owners(home, admin, outsider):
    other, before = planned(outsider), rows_of(home.account)
    addresses = [a for a in every_address(home, admin, other) if a.name != "calendar"]
    answers = []
    for address in addresses:
        answers.append(try_out(other, address.url))
        with undone():
            answers.append(send(other, address.url, address.form or {}, htmx=True))
            if answers[-1].status != 405 and not is_admin(address):
                assert rows_of(home.account) == before, address.url
        if is_admin(address) and address.name not in PUBLIC:
            assert all(a.redirect.startswith("/admin/") for a in answers[-2:]), address.url
            assert all("login" in a.redirect or "logout" in a.request for a in answers[-2:])
    assert failures(answers) == []
    assert [answer.request for answer in answers if answer.mentions(MARKER)] == []
    assert rows_of(home.account) == before


def test_every_post_needs_the_csrf_token(home, admin):
    for address in every_address(home, admin):
        person = admin if is_admin(address) else home
        answer = try_out(person, address.url, address.form or {}, check_csrf=True)
        assert answer.status == 403, answer.request


def test_reading_a_page_changes_nothing(home, admin):
    before = rows_of(home.account)
    for address in every_address(home, admin):
        send(admin if is_admin(address) else home, address.url)
    assert rows_of(home.account) == before


@pytest.mark.parametrize("superuser", [True, False])
def test_the_admin_shows_no_health_data_or_private_recipe(home, admin, superuser):
    user = admin.account.user
    user.is_superuser = superuser
    user.save()
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    addresses = [a for a in every_address(home, admin) if is_admin(a) or "recipe" in a.name]
    answers = [answer for _, answer in walk(admin, addresses)]
    assert failures(answers) == []
    assert sum(answer.status == 200 and "/admin/" in answer.request for answer in answers) > 15
    assert [answer.request for answer in answers if answer.mentions(MARKER)] == []
    secrets = (
        "diabetes",
        "blood pressure",
        "insulin",
        home.first("planner.Routine").calendar_token,
    )
    in_admin = [answer for answer in answers if "/admin/" in answer.request]
    assert inline_code(in_admin) == set()
    assert [(a.request, word) for a in in_admin for word in secrets if a.mentions(word)] == []
    assert foreign_links(answers) == set()
