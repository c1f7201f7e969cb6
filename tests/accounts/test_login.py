from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

PASSWORD = "a long password"


def log_in(password=PASSWORD, username="owner", path="/login/", address="203.0.113.1", **more):
    fields = {"username": username, "password": password, **more}
    return Client(REMOTE_ADDR=address).post(path, fields)


def guess(times, **options):
    for _ in range(times):
        log_in("a wrong guess", **options)


def test_logging_in_returns_to_the_page_asked_for_but_never_to_another_site(account):
    assert log_in(next="/profile/").url == "/profile/"
    assert log_in(next="https://other.example/").url == "/"


@pytest.mark.parametrize("username", ["owner", "nobody"])
def test_a_failure_does_not_tell_whether_the_account_exists(account, username):
    assert "do not match" in log_in("wrong", username).text
    guess(4, username=username)
    assert log_in(username=username).status_code == 429


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_five_wrong_passwords_lock_out_for_a_quarter_of_an_hour(account, path):
    guess(5, path=path)
    response = log_in()
    assert response.status_code == 429
    assert "Try again in 15 minutes" in response.text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in().status_code == 302


def test_a_lock_out_spares_the_owner_elsewhere_and_others_at_the_same_address(account, outsider):
    guess(5)
    assert log_in(address="203.0.113.2").status_code == 302
    assert log_in(username="outsider").status_code == 302


def test_logging_in_forgives_earlier_slips(account):
    for _ in range(2):
        guess(4)
        assert log_in().status_code == 302


def test_wrong_passwords_are_neither_stored_nor_logged(account, caplog):
    guess(5)
    assert "a wrong guess" not in str(list(AccessAttempt.objects.values())) + caplog.text


@pytest.mark.parametrize("username", ["x" * 5000, "nul\x00name", "<b>é</b>", ""])
def test_an_odd_username_is_just_a_failure(db, username):
    assert log_in(username=username).status_code == 200


def test_the_administrator_can_lift_a_lock_out(account, admin_client):
    guess(5)
    admin_client.post(
        "/admin/auth/user/", {"action": "unlock", "_selected_action": account.user_id}
    )
    assert log_in().status_code == 302


def test_logging_out_needs_a_post_and_clears_the_device(owner_client):
    assert owner_client.get("/logout/").status_code == 405
    assert owner_client.post("/logout/")["Clear-Site-Data"] == '"storage"'
    assert owner_client.get("/profile/").status_code == 302
