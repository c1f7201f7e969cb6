import pytest

from foodsite.accounts.models import Account, Eater


@pytest.fixture
def save(account, owner_client):
    def post(path="", **fields):
        eater = account.eaters.first()
        response = owner_client.post(f"/profile/eaters/{eater.pk}/{path}", {"name": "Ana"} | fields)
        return response, account.eaters.first()

    return post


def test_an_avoided_food_covers_its_whole_family_and_survives_saving_again(save, owner_client):
    _, eater = save(avoided="Lentils; kiwi,grapefruit")
    assert eater.avoided == ["family:lentil", "family:kiwi", "grapefruit"]
    shown = owner_client.get(f"/profile/eaters/{eater.pk}/").context["form"]["avoided"].value()
    assert save(avoided=shown)[1].avoided == eater.avoided


def test_an_allergen_typed_among_other_foods_becomes_that_allergy(save):
    _, eater = save(allergens=["eggs"], avoided="dairy, nuts, shellfish")
    assert set(eater.allergens) == {
        "eggs",
        "milk",
        "tree_nuts",
        "peanuts",
        "crustaceans",
        "molluscs",
    }


@pytest.mark.parametrize(
    ("typed", "allergen"),
    [("groundnuts", "peanuts"), ("cow's milk", "milk"), ("sesame seeds", "sesame"),
     ("soya beans", "soy"), ("hen's eggs", "eggs"), ("wheat flour", "wheat"), ("casein", "milk")],
)  # fmt: skip
def test_another_name_for_an_allergen_becomes_that_allergy(save, typed, allergen):
    _, eater = save(avoided=f"{typed}, peanut butter")
    assert (eater.allergens, eater.avoided) == ([allergen], ["peanut butter"])


@pytest.mark.parametrize(
    ("typed", "family"),
    [("Red meat", "lamb"), ("meat", "turkey"), ("poultry", "duck"), ("fruit", "apple_pear")],
)
def test_a_word_for_a_group_covers_every_kind(save, owner_client, typed, family):
    _, eater = save(avoided=typed)
    assert f"family:{family}" in eater.avoided
    shown = owner_client.get(f"/profile/eaters/{eater.pk}/").context["form"]["avoided"].value()
    assert set(save(avoided=shown)[1].avoided) >= set(eater.avoided)


def test_a_food_that_we_cannot_check_for_is_refused(save):
    response, eater = save(avoided="mushroms", allergens=["eggs"])
    assert "Did you mean" in response.text
    assert (eater.name, eater.allergens) == ("You", [])


def test_us_measures_are_stored_in_metric(save, account):
    Account.objects.filter(pk=account.pk).update(units="us")
    _, eater = save(height=65, weight=150)
    assert (eater.height_cm, eater.weight_kg) == pytest.approx((165.1, 68.04), abs=0.01)


@pytest.mark.parametrize(
    ("fields", "message"), [({"height": 1.7}, "60 to 250 cm"), ({"age": 0}, "under one year")]
)
def test_implausible_body_data_is_refused(save, fields, message):
    assert message in save(**fields)[0].text


def test_targets_show_their_source_and_give_way_to_own_figures(save, owner_client):
    _, eater = save(conditions=["hypertension"])
    assert "DASH" in owner_client.get(f"/profile/eaters/{eater.pk}/targets/").text
    _, eater = save("targets/", own_kcal=1800, **{"sodium_mg:max": 2000})
    assert (eater.targets.kcal, eater.own_figures) == (1800, {"sodium_mg:max": 2000})


def test_a_floor_above_its_ceiling_is_refused(save):
    response, eater = save("targets/", **{"protein_g:min": 90, "protein_g:max": 60})
    assert "above your ceiling" in response.text
    assert eater.own_figures == {}


def test_the_last_eater_cannot_be_removed(save):
    assert save("remove/")[1] is not None


@pytest.mark.parametrize("path", ["", "targets/", "remove/"])
def test_another_households_eater_is_not_found(account, outsider_client, path):
    eater = account.eaters.get()
    assert (
        outsider_client.post(f"/profile/eaters/{eater.pk}/{path}", {"name": "X"}).status_code == 404
    )
    assert Eater.objects.get(pk=eater.pk).name == "You"
