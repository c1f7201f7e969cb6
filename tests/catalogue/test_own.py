import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from foodsite.datasets.unrecognised import fixes
from foodsite.foods.foodtable import load_table
from foodsite.recipes.models import Recipe
from planner.models import Dish
from tests.datasets.samples import picture
from tests.factories import disable_cookbook, own_recipe, set_eater

SOUP = {
    "title": "Lentil soup", "servings": "2", "course": "main", "slots": ["lunch", "dinner"],
    "lines": "200 g red lentils\r\n\r\n1 onion\r\n2 tbsp olive oil", "steps": "Simmer.",
}  # fmt: skip
HTMX = {"HX-Request": "true"}


def as_shown(client, recipe):
    form = client.get(f"/recipes/{recipe.pk}/edit/").context["form"]
    return {field.name: field.value() for field in form if field.value()}


@pytest.fixture
def soup(owner_client, account):
    owner_client.post("/recipes/new/", SOUP | {"photo": SimpleUploadedFile("a.png", picture())})
    return account.person.recipes.get()


def test_a_written_recipe_is_analysed_and_a_double_click_saves_one(owner_client, account):
    assert (
        owner_client.post("/recipes/new/", SOUP).url == owner_client.post("/recipes/new/", SOUP).url
    )
    recipe = account.person.recipes.get()
    assert (recipe.ingredients.count(), recipe.checked) == (3, True)
    assert "vegan" in recipe.diets


def test_it_is_searched_planned_and_shopped_for_at_once(soup, owner_client, account):
    disable_cookbook()
    owner_client.post(f"/week/{account.today()}/plan/")
    assert Dish.objects.filter(recipe=soup).exists()
    assert "Lentil soup" in owner_client.get("/recipes/?q=lentil").text
    assert "lentil" in owner_client.get("/list/").text.casefold()


def test_adding_an_allergen_takes_it_out_of_the_plan(soup, owner_client, account):
    disable_cookbook()
    set_eater(account, allergens=["sesame"])
    owner_client.post(f"/week/{account.today()}/plan/")
    assert Dish.objects.filter(recipe=soup).exists()
    owner_client.post(f"/recipes/{soup.pk}/edit/", SOUP | {"lines": "1 leek\n2 tbsp tahini"})
    assert not Dish.objects.filter(recipe=soup).exists()


def test_the_preview_of_a_half_written_recipe_saves_nothing(owner_client, account):
    typed = {"lines": "2 tbsp tahinni\n<i>1 egg</i>"}
    text = owner_client.post("/recipes/new/", typed, headers=HTMX).text
    assert "Not checked" in text and ">2 tbsp tahini</button>" in text
    assert "<i>" not in text and "<html" not in text
    owner_client.post("/recipes/new/", SOUP, headers=HTMX)
    assert not account.person.recipes.exists()


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_one_tap_corrects_its_own_line_only(owner_client, account, headers):
    data = SOUP | {"lines": "1 leek\n2 tbsp tahinni", "fix": "2 tbsp tahinni\r\n2 tbsp tahini"}
    response = owner_client.post("/recipes/new/", data, headers=headers)
    assert "1 leek\n2 tbsp tahini</textarea>" in response.text
    assert not account.person.recipes.exists()


@pytest.mark.parametrize(
    "line", ["1 cup zorblax", "100 g walnuts and zorblax", "zorblax rice with peanuts"]
)
def test_no_correction_is_far_fetched_or_drops_an_allergen(line):
    assert fixes(line, load_table()) == []


def test_pasted_text_opens_in_the_editor(owner_client):
    response = owner_client.post("/recipes/add/", {"text": "Leek soup\nServes 2\n2 leeks"})
    assert response.context["form"]["lines"].value() == "2 leeks"
    assert "no ingredients" in owner_client.post("/recipes/add/", {"text": "Hello"}).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"servings": "0"}, "greater than or equal"),
        ({"lines": "salt\n" * 301}, "more than 300"),
        ({"source_url": "javascript:go()"}, "valid URL"),
        ({"photo": SimpleUploadedFile("a.jpg", b"<svg/>")}, "not a JPEG"),
    ],
)
def test_bad_input_is_explained_and_the_typing_kept(owner_client, account, change, cause):
    text = owner_client.post("/recipes/new/", SOUP | change).text
    assert cause in text and "Lentil soup" in text
    assert not account.person.recipes.exists()


def test_a_sources_figures_last_until_the_ingredients_change(owner_client, account):
    recipe = own_recipe(account, "Soup", ["1 leek"], published_nutrients={"kcal": 380})
    for change, published in (
        ({"title": "Broth"}, True),
        ({"lines": "1 leek\n50 g butter"}, False),
    ):
        owner_client.post(f"/recipes/{recipe.pk}/edit/", as_shown(owner_client, recipe) | change)
        recipe.refresh_from_db()
        assert (recipe.nutrients["kcal"] == 380) is published


def test_a_photo_outlasts_edits_until_it_is_removed(soup, owner_client):
    owner_client.post(f"/recipes/{soup.pk}/edit/", SOUP | {"title": "Dal"})
    assert owner_client.get(f"/recipes/{soup.pk}/photo/")["Content-Type"] == "image/jpeg"
    owner_client.post(f"/recipes/{soup.pk}/edit/", SOUP | {"remove_photo": "on"})
    assert not default_storage.exists(soup.photo.name)


def test_a_photo_whose_file_has_gone_is_not_found(soup, owner_client):
    default_storage.delete(soup.photo.name)
    assert owner_client.get(f"/recipes/{soup.pk}/photo/").status_code == 404


def test_nobody_else_reads_or_changes_it_and_nobody_edits_public_ones(soup, outsider_client):
    for address in ("", "photo/", "edit/"):
        assert outsider_client.get(f"/recipes/{soup.pk}/{address}").status_code == 404
    for pk in (soup.pk, Recipe.objects.public().first().pk):
        for address in ("edit/", "remove/"):
            assert outsider_client.post(f"/recipes/{pk}/{address}", SOUP).status_code == 404


@pytest.mark.parametrize("in_basket", [False, True])
def test_removal_deletes_it_unless_it_is_in_use(soup, owner_client, account, in_basket):
    if in_basket:
        owner_client.post(f"/shop/basket/{soup.pk}/add/")
    owner_client.post(f"/recipes/{soup.pk}/remove/")
    assert [recipe.retired for recipe in account.person.recipes.all()] == [True] * in_basket
    assert "Lentil soup" not in owner_client.get("/recipes/?mine=on", headers=HTMX).text


def test_the_preview_takes_few_queries(owner_client, django_assert_max_num_queries):
    with django_assert_max_num_queries(5):
        owner_client.post("/recipes/new/", SOUP, headers=HTMX)
