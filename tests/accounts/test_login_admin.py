import pytest
from django.contrib import admin
from django.contrib.auth.models import User

from foodsite.accounts.models import Account, Eater
from foodsite.recipes.models import Person, Recipe
from tests.factories import make_account, own_recipe


@pytest.fixture
def patient(db):
    account = make_account("patient", name="Grandmother", conditions=["diabetes"])
    own_recipe(account, "Secret soup", ["1 onion"])
    return account


@pytest.mark.parametrize("page", ["", "{pk}/change/", "{pk}/delete/", "{pk}/history/", "add/"])
def test_the_user_pages_show_nothing_about_the_household(patient, admin_client, page):
    response = admin_client.get("/admin/auth/user/" + page.format(pk=patient.user_id))
    assert response.status_code == 200
    assert not [word for word in ("Grandmother", "iabetes", "Secret soup") if word in response.text]


def test_households_have_no_admin_page():
    assert not admin.site.is_registered(Eater) and not admin.site.is_registered(Account)


def test_deleting_a_user_deletes_everything_of_theirs(patient, admin_client):
    admin_client.post(f"/admin/auth/user/{patient.user_id}/delete/", {"post": "yes"})
    assert not User.objects.filter(username="patient").exists()
    assert not Person.objects.filter(pk=patient.person_id).exists()
    assert not Eater.objects.filter(name="Grandmother").exists()
    assert not Recipe.objects.filter(title="Secret soup").exists()


def test_an_administrator_can_appoint_another_but_not_remove_themselves(
    patient, admin_client, admin_user
):
    fields = {"username": "patient", "is_active": "on", "is_superuser": "on"}
    admin_client.post(f"/admin/auth/user/{patient.user_id}/change/", fields)
    admin_client.post(f"/admin/auth/user/{admin_user.pk}/change/", {"username": "admin"})
    admin_client.post(f"/admin/auth/user/{admin_user.pk}/delete/", {"post": "yes"})
    assert User.objects.filter(is_active=True, is_staff=True, is_superuser=True).count() == 2
