from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from foodsite.accounts.forms.account import SignUpForm
from foodsite.accounts.models import Account, Invitation, SiteSettings
from foodsite.accounts.setup_link import setup_path

pytestmark = pytest.mark.django_db


def sign_up(path="/signup/", username="ada", password="a long password", **more):
    fields = {"username": username, "password1": password, "password2": password}
    return Client().post(path, fields | more)


def set_sign_up(mode):
    SiteSettings(pk=1, sign_up=mode).save()


def invite(**fields):
    return f"/invitation/{Invitation.objects.create(**fields).token}/"


def test_signing_up_opens_an_ordinary_account_and_logs_in():
    response = sign_up(time_zone="Asia/Tokyo", is_superuser="on")
    account = Account.objects.get(user__username="ada")
    assert (account.time_zone, len(account.household)) == ("Asia/Tokyo", 1)
    assert not account.user.is_staff and not account.user.is_superuser
    assert response.client.get("/profile/").status_code == 200


@pytest.mark.parametrize(
    ("username", "password"),
    [("bob", "short"), ("bob", "password123"), ("OWNER", "a long password")],
)
def test_a_weak_password_or_a_taken_name_is_refused(account, username, password):
    assert sign_up(username=username, password=password).context["form"].errors
    assert User.objects.count() == 1


def test_a_name_taken_while_the_form_was_being_checked_keeps_the_invitation(monkeypatch):
    link, save = invite(), SignUpForm.save

    def save_after_a_rival(form, commit):
        User.objects.create_user("ada")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", save_after_a_rival)
    assert "just taken" in sign_up(link).text
    assert Invitation.objects.exists() and not Account.objects.exists()


@pytest.mark.parametrize("mode", ["invitation", "closed"])
def test_nobody_walks_in_unless_sign_up_is_open(client, mode):
    assert "/signup/" in client.get("/login/").text
    set_sign_up(mode)
    assert sign_up().status_code == 403
    assert "/signup/" not in client.get("/login/").text
    assert not User.objects.exists()


def test_an_invitation_makes_one_account_and_outlasts_a_look_or_a_mistake(client):
    set_sign_up("invitation")
    link = invite()
    assert client.get(link).status_code == 200
    assert sign_up(link, password="short").status_code == 200
    assert sign_up(link).status_code == 302
    assert sign_up(link, username="bob").status_code == 403
    assert [user.username for user in User.objects.all()] == ["ada"]


def test_an_expired_or_invented_invitation_is_refused():
    assert sign_up(invite(expires_at=timezone.now() - timedelta(seconds=1))).status_code == 403
    assert sign_up("/invitation/invented/").status_code == 403


def test_closing_sign_up_stops_invitations_too():
    set_sign_up("closed")
    assert sign_up(invite()).status_code == 403


def test_the_admin_shows_a_link_that_works(admin_client, settings):
    settings.PUBLIC_URL = "https://food.example.org"
    fields = {"note": "Ada", "expires_at_0": "2999-01-01", "expires_at_1": "12:00"}
    listing = admin_client.post("/admin/accounts/invitation/add/", fields, follow=True).text
    path = f"/invitation/{Invitation.objects.get().token}/"
    assert f"https://food.example.org{path}" in listing
    assert sign_up(path).status_code == 302


def test_the_setup_link_makes_one_administrator_even_when_sign_up_is_closed():
    set_sign_up("closed")
    link = setup_path()
    assert sign_up(link[:-3] + "/").status_code == 403
    assert sign_up(link).status_code == 302
    assert sign_up(link, username="bob").status_code == 403
    assert User.objects.get().is_superuser and setup_path() is None


def test_an_email_address_is_asked_for_only_where_it_can_be_used(client, settings):
    assert 'name="email"' not in client.get("/signup/").text
    settings.EMAIL_URL = "smtp://127.0.0.1"
    sign_up(email="ada@example.org")
    sign_up(username="bob")
    assert [user.email for user in User.objects.order_by("pk")] == ["ada@example.org", ""]
