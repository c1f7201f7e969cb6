import io
import json
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from foodsite.accounts.models import Account
from foodsite.datasets import limits, photos, removal
from foodsite.datasets.models import Job
from foodsite.datasets.personal.recipes import LEFT_OUT
from foodsite.recipes import history
from foodsite.recipes.models import Dataset, Interaction, Person, Recipe
from foodsite.recommend.data import Kind
from planner.models import Dish
from tests.datasets.samples import foodcom_recipes, paprika, picture, schema_recipe, zipped
from tests.factories import draft, own_recipe, public_recipes, set_eater


def download(client):
    return b"".join(client.get("/profile/data/download/").streaming_content)


def send(client, content, name="mine.zip"):
    return client.post("/recipes/import/", {"upload": SimpleUploadedFile(name, content)})


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {
        name: json.loads(data) if name.endswith("json") else data for name, data in files.items()
    }


def comparable(content):
    files = unzipped(content)
    index = files["foodsite.json"]
    del index["made"], index["account"]["username"], index["account"]["date_joined"]
    return files


def erase(client):
    return client.post("/profile/data/delete/", {"password": "a long password"})


@pytest.fixture
def stew(account, owner_client):
    """An account that has used the site."""
    set_eater(account, name="Ada", allergens=["sesame"], conditions=["diabetes"], weight_kg=70.5,
              own_figures={"sodium_mg:max": 1800.0}, avoided=["family:kiwi"])  # fmt: skip
    account.eaters.create(name="Kit", child=True, age=7)
    recipe = own_recipe(
        account, "Stew <b>&amp;</b> crème", ["400 g kidney beans", "- 1 onion"], steps=["1. Stir."],
        about="One\nTwo", tags=["make ahead"], cuisine="welsh", published_nutrients={"kcal": 300.0},
        photo=photos.save(picture(), photos.own_folder(account.person_id)), servings=2.5,
    )  # fmt: skip
    today = account.today()
    history.rate(account.person_id, recipe.pk, 5, today)
    history.record(account.person_id, Recipe.objects.public().first().pk, Kind.COOKED, today)
    owner_client.post(f"/week/{today}/plan/")
    owner_client.post(f"/shop/basket/{recipe.pk}/add/")
    owner_client.post("/shop/basket/bought/", {"item": account.basket.get().pk})
    assert Dish.objects.count() >= 28 and account.orders.exists()
    return recipe


def test_a_download_comes_in_with_nothing_lost_however_often(stew, owner_client, outsider_client):
    original = download(owner_client)
    for _ in range(2):
        assert send(outsider_client, original).context["refusals"] == []
        assert comparable(download(outsider_client)) == comparable(original)
    send(owner_client, original)
    assert comparable(download(owner_client)) == comparable(original)


def test_a_download_holds_schema_org_recipes_and_nobody_elses_data(stew, owner_client, outsider):
    own_recipe(set_eater(outsider, name="Zelda"), "Zelda's pie", ["1 apple"])
    files = unzipped(download(owner_client))
    (recipe,) = (data for name, data in files.items() if name.endswith("recipe.json"))
    assert (recipe["@type"], recipe["recipeYield"]) == ("Recipe", "2.5")
    assert "Zelda" not in str(files) and "pbkdf2" not in str(files)


@pytest.mark.parametrize("abridged", [False, True])
def test_a_public_recipe_that_the_site_lacks_becomes_a_private_copy(
    account, owner_client, outsider, outsider_client, abridged
):
    (soup,) = public_recipes([draft("Leek soup", ["2 leeks"])], abridged=abridged)
    history.rate(account.person_id, soup.pk, 4, account.today())
    content = download(owner_client)
    erase(owner_client)
    removal.remove(Dataset.objects.get(key="test"), lambda fraction, message: None)
    send(outsider_client, content)
    copy = outsider.person.recipes.get()
    assert (copy.title, copy.interactions.get().value) == ("Leek soup", 4)
    assert (copy.checked, copy.unrecognised) == ((False, [LEFT_OUT]) if abridged else (True, []))


def test_an_old_download_never_clears_a_newer_allergy(account, owner_client):
    set_eater(account, allergens=["milk"])
    content = download(owner_client)
    set_eater(account, allergens=["peanuts"])
    send(owner_client, content)
    assert account.eaters.get().allergens == ["peanuts", "milk"]


@pytest.mark.parametrize(
    ("section", "change"),
    [
        ("eaters", {"allergens": ["peanut"]}),
        ("eaters", {"weight_kg": -4}),
        ("eaters", {"own_figures": {"sodium_mg:max": "lots"}}),
        ("eaters", {"activity": "flying"}),
        ("interactions", {"value": 50}),
        ("interactions", {"recipe": 99}),
        ("interactions", {"date": "soon"}),
        ("recipes", {"file": "elsewhere.json"}),
    ],
)
def test_a_damaged_download_is_refused_whole(
    account, owner_client, outsider, outsider_client, section, change
):
    recipe = own_recipe(set_eater(account, name="Ada"), "Stew", ["1 leek"])
    history.rate(account.person_id, recipe.pk, 4, account.today())
    files, before = unzipped(download(owner_client)), comparable(download(outsider_client))
    files["foodsite.json"][section][0] |= change
    assert f"damaged in its “{section}” part" in send(outsider_client, zipped(files)).text
    assert comparable(download(outsider_client)) == before


def test_another_apps_export_is_private_rated_and_imported_once(
    account, owner_client, outsider_client
):
    for _ in range(2):
        send(owner_client, paprika(rating=4), "My.paprikarecipes")
    recipe = account.person.recipes.get()
    assert recipe.interactions.get().value == 4
    assert outsider_client.get(recipe.get_absolute_url()).status_code == 404


def test_two_recipes_of_one_name_both_come_in(account, owner_client):
    both = [schema_recipe(), schema_recipe(recipeIngredient=["1 leek"])]
    send(owner_client, json.dumps(both).encode(), "soups.json")
    assert account.person.recipes.count() == 2


def test_foodcom_rows_imported_privately_are_not_checked(account, owner_client):
    send(owner_client, foodcom_recipes().encode(), "RAW_recipes.csv")
    assert [recipe.checked for recipe in account.person.recipes.all()] == [False, False]


def test_more_recipes_than_an_account_holds_are_refused_whole(account, owner_client, monkeypatch):
    monkeypatch.setattr(limits, "OWN_RECIPES", 1)
    assert "holds at most" in send(owner_client, foodcom_recipes().encode(), "r.csv").text
    assert not account.person.recipes.exists()


def test_deleting_an_account_leaves_nothing_and_rebuilds_without_it(
    stew, account, owner_client, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        assert erase(owner_client).url == "/login/"
    for model in (User, Person, Interaction, Dish):
        assert not model.objects.exists()
    assert not Recipe.objects.filter(dataset=None)
    assert not default_storage.exists(stew.photo.name)
    assert Job.objects.filter(kind="build", state="queued").exists()


def test_deleting_needs_the_password_and_another_administrator(account, owner_client, outsider):
    assert "not your password" in owner_client.post("/profile/data/delete/", {"password": "x"}).text
    User.objects.filter(pk=account.user_id).update(is_superuser=True)
    assert "only administrator" in erase(owner_client).text
    assert User.objects.count() == 2


def test_an_old_download_loosens_nothing(client, account):
    client.force_login(account.user)
    Account.objects.update(allow_abridged=True)
    set_eater(account, age=40, weight_kg=80, own_figures={"sodium_mg:max": 2000})
    old = download(client)
    Account.objects.update(allow_abridged=False)
    newer = {"allergens": ["peanuts"], "age": 41, "own_figures": {"sodium_mg:max": 1500.0}}
    set_eater(account, weight_kg=None, **newer)
    assert not send(client, old).context["refusals"]
    account = Account.objects.get(pk=account.pk)
    assert not account.allow_abridged
    assert account.eaters.filter(weight_kg=80, **newer).count() == 1
