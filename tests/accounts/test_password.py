import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.cache import cache
from django.test import Client

from foodsite.mail import mailer
from tests.accounts.mail_server import mail_server

OLD, NEW = "a long password", "another long one"
NEW_TWICE = {"new_password1": NEW, "new_password2": NEW}
LINK = r"/password/reset/[\w-]+/[\w-]+/"


@pytest.fixture
def sends_email(settings, account):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://127.0.0.1", "https://food.example.org"
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    User.objects.update(email="ada@example.org")
    cache.clear()


def log_in(password):
    return Client().post("/login/", {"username": "owner", "password": password}).status_code == 302


def use(link):
    """Whether the link let the password be set."""
    client = Client()
    opened = client.get(link)
    return opened.status_code == 302 and client.post(opened.url, NEW_TWICE).status_code == 302


def administrators_link(client, account):
    fields = {"action": "make_reset_links", "_selected_action": account.user_id}
    return re.findall(LINK, client.post("/admin/auth/user/", fields).text)


def test_changing_the_password_needs_the_old_one_and_logs_out_other_devices(account, owner_client):
    phone = Client()
    phone.force_login(account.user)
    owner_client.post("/profile/password/", NEW_TWICE | {"old_password": "wrong"})
    assert log_in(OLD)
    owner_client.post("/profile/password/", NEW_TWICE | {"old_password": OLD})
    assert log_in(NEW) and not log_in(OLD)
    assert [client.get("/profile/").status_code for client in (owner_client, phone)] == [200, 302]


def test_without_email_people_are_sent_to_the_administrator(account, client, mailoutbox):
    User.objects.update(email="ada@example.org")
    response = client.post("/password/reset/", {"email": "ada@example.org"}, follow=True)
    assert "Ask the person who runs this site" in response.text
    assert mailoutbox == []


def test_the_administrators_link_works_once_and_lifts_a_lock_out(account, admin_client):
    for _ in range(5):
        log_in("wrong")
    (link,) = administrators_link(admin_client, account)
    assert use(link) and not use(link)
    assert log_in(NEW)


def test_a_link_expires_after_a_day(account, admin_client, monkeypatch):
    (link,) = administrators_link(admin_client, account)
    monkeypatch.setattr(
        default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25)
    )
    assert "no longer works" in Client().get(link).text


def test_only_an_administrator_can_make_a_link(account, outsider_client):
    assert administrators_link(outsider_client, account) == []


def test_the_emailed_link_names_the_configured_site_and_works(sends_email, client, mailoutbox):
    client.post("/password/reset/", {"email": "ADA@example.org"}, HTTP_HOST="localhost:666")
    (message,) = mailoutbox
    (link,) = re.findall(f"https://food.example.org({LINK})", message.body)
    assert message.to == ["ada@example.org"] and "localhost" not in message.body
    assert use(link) and log_in(NEW)


@pytest.fixture
def through_smtp(sends_email, settings):
    """Sets the site up from FOODSITE_EMAIL_URL, as settings.py does."""

    def point_at(address):
        settings.MAILERS = {"default": mailer(address)}

    return point_at


def test_a_link_is_sent_through_a_mail_server_that_wants_a_log_in(through_smtp, client):
    with mail_server() as server:
        through_smtp(f"smtp://site:p%40ss@127.0.0.1:{server.port}")
        client.post("/password/reset/", {"email": "ada@example.org"})
    assert (server.log_in, server.recipients) == (["site", "p@ss"], ["ada@example.org"])
    (link,) = re.findall(f"https://food.example.org({LINK})", server.message.get_content())
    assert use(link) and log_in(NEW)


def test_a_mail_server_that_refuses_is_logged_and_tells_the_visitor_nothing(
    through_smtp, client, caplog
):
    with mail_server(accepts=False) as server:
        through_smtp(f"smtp://127.0.0.1:{server.port}")
        response = client.post("/password/reset/", {"email": "ada@example.org"}, follow=True)
    assert "If an account has that address" in response.text
    assert "Relaying denied" in caplog.text and not re.search(LINK, caplog.text)


def test_asking_reveals_no_address_and_cannot_flood_one(sends_email, client, mailoutbox):
    for address in ("ada@example.org", "Ada@example.org", "stranger@example.org"):
        response = client.post("/password/reset/", {"email": address}, follow=True)
        assert "If an account has that address" in response.text
    assert len(mailoutbox) == 1


def test_changing_the_address_needs_the_password(sends_email, owner_client):
    owner_client.post("/profile/email/", {"email": "new@example.org", "password": "wrong"})
    assert User.objects.get().email == "ada@example.org"
    owner_client.post("/profile/email/", {"email": "new@example.org", "password": OLD})
    assert User.objects.get().email == "new@example.org"
