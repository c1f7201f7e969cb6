import pytest

from foodsite.recipes.models import Interaction, Recipe
from tests.factories import draft, own_recipe, public_recipes, set_eater


@pytest.fixture
def find(owner_client):
    def search(**query):
        return [card.recipe for card in owner_client.get("/recipes/", query).context["cards"]]

    return search


@pytest.mark.parametrize("words", ["chicken soup", "SOUPS chickens", "chicken sou"])
def test_search_finds_titles_first_whatever_the_word_form(find, words):
    title = find(q=words)[0].title.lower()
    assert "chicken" in title
    assert "soup" in title or "sou" in title


def test_search_knows_foods_by_either_name_and_local_names(find):
    assert {recipe.pk for recipe in find(q="eggplant")} & {
        recipe.pk for recipe in find(q="aubergine")
    }
    assert find(q="oyakodon")[0].cuisine == "japanese"


@pytest.mark.parametrize("words", ['" OR 1=1 --', "*", "\x7f(", "é" * 200, "the"])
def test_odd_words_are_only_words(owner_client, words):
    assert owner_client.get("/recipes/", {"q": words}).status_code == 200


def test_gluten_free_comes_from_the_ingredients_not_the_authors_tag(find):
    public_recipes([draft("Zorb gluten free cake", ["200 g flour"], tags=["gluten-free"])])
    assert find(q="zorb")
    assert find(q="zorb gluten free") == find(q="zorb", any_of="gluten-free") == []


def test_filters_combine(find):
    found = find(course="main", with_foods="chicken", without_foods="garlic", kcal_max=600)
    assert found
    for recipe in found:
        assert "family:chicken" in recipe.traces
        assert "garlic" not in recipe.traces
        assert recipe.nutrients["kcal"] <= 600


def test_pages_of_results_do_not_overlap(find):
    assert len({recipe.pk for page in (1, 2, 3) for recipe in find(page=page)}) == 72


def test_search_and_recipe_mark_a_conflict_and_similar_recipes_avoid_it(
    account, owner_client, find
):
    set_eater(account, allergens=["sesame"])
    (recipe,) = public_recipes([draft("Zorb noodles", ["200 g noodles", "2 tbsp tahini"])])
    assert "Contains sesame (tahini)" in owner_client.get("/recipes/", {"q": "zorb"}).text
    assert find(q="zorb", suits="on") == []
    page = owner_client.get(recipe.get_absolute_url())
    assert "Contains sesame (tahini)" in page.text
    assert page.context["similar"]
    assert not any("sesame" in card.recipe.allergens for card in page.context["similar"])


def test_scaling_changes_the_amounts_and_not_the_serving(account, owner_client):
    recipe = own_recipe(
        account,
        "Pasta",
        ["320 g pasta"],
        servings=4,
        published_nutrients={"kcal": 400, "sodium_mg": 600},
    )
    page = owner_client.get(recipe.get_absolute_url(), {"servings": 3}).text
    assert "240 g pasta" in page
    assert "400 kcal" in page
    assert "600 mg <span>(1.5 g salt)" in page
    assert (
        "Give 0.1 to 1,000" in owner_client.get(recipe.get_absolute_url(), {"servings": "-1"}).text
    )


def test_an_unknown_ingredient_makes_figures_at_least_and_the_recipe_not_checked(
    account, owner_client
):
    recipe = own_recipe(account, "Rice", ["200 g rice", "2 glorps"])
    page = owner_client.get(recipe.get_absolute_url()).text
    assert "not counted: 2 glorps" in page
    assert "Not checked." in page


def test_a_rating_replaces_the_last_and_changes_the_very_next_page(owner_client, find):
    recipe, before = Recipe.objects.filter(cuisine="ethiopian", course="main").first(), find()
    for stars in (2, 5):
        owner_client.post(f"/recipes/{recipe.pk}/rate/", {"stars": stars})
    assert Interaction.objects.get().value == 5
    ethiopian = [sum(r.cuisine == "ethiopian" for r in page) for page in (before, find())]
    assert ethiopian[1] > ethiopian[0]
    assert owner_client.post(f"/recipes/{recipe.pk}/rate/", {"stars": 9}).status_code == 400


def test_cooked_counts_once_a_day_and_can_be_taken_back(owner_client):
    address = f"/recipes/{Recipe.objects.first().pk}/cooked/"
    owner_client.post(address)
    owner_client.post(address)
    assert Interaction.objects.count() == 1
    owner_client.post(address, {"undo": ""})
    assert not Interaction.objects.exists()


@pytest.mark.parametrize(("path", "queries"), [("/recipes/?q=soup", 12), ("/recipes/{}/", 15)])
def test_pages_make_a_fixed_number_of_queries(
    owner_client, django_assert_max_num_queries, path, queries
):
    address = path.format(Recipe.objects.first().pk)
    owner_client.get(address)
    with django_assert_max_num_queries(queries):
        owner_client.get(address)


@pytest.mark.parametrize(
    "query",
    [
        {"without_foods": "dairy, gluten, nuts"},
        {"without_foods": "Dairy / gluten and no nuts"},
        {"without_foods": "milk or gluten-free or nut"},
        {"q": "zorb no nuts without dairy gluten free"},
    ],
)
def test_an_allergen_that_is_asked_away_is_held_like_an_allergy(find, query):
    extras = ["1 leek", "1 tbsp ghee", "1 tbsp soy sauce", "2 tbsp peanut butter", "1 zorblax"]
    extras.append("2 tbsp ground almonds")
    plain, *_ = public_recipes([draft(f"Zorb {at}", ["1 onion", x]) for at, x in enumerate(extras)])
    public_recipes([draft("Zorb in short", ["1 onion"])], abridged=True, key="short")
    assert len(find(q="zorb")) == 7
    assert find(**{"q": "zorb"} | query) == [plain]
