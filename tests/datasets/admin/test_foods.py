import pytest
from django.urls import reverse

from foodsite.recipes.derive import site_table
from foodsite.recipes.models import FoodEdit, Recipe
from tests.factories import draft, own_recipe, public_recipes

FOODS = "/admin/recipes/foodedit/"


def teach(client, name, food, kind="alias", **more):
    return client.post(FOODS + "add/", {"name": name, "kind": kind, "food": food, **more})


def now(recipe):
    return Recipe.objects.get(pk=recipe.pk)


@pytest.fixture
def recipes(db):
    lines = ["2 tbsp zorblax", "1 cup Zorblax", "3 quibbits", "1 leek"]
    return public_recipes([draft(f"Dish {n}", [line]) for n, line in enumerate(lines)])


def test_unrecognised_names_are_listed_commonest_first_until_they_are_taught(boss, work, recipes):
    boss.get(FOODS)
    work()
    assert [row[:2] for row in boss.get(FOODS).context["rows"]] == [("zorblax", 2), ("quibbits", 1)]
    teach(boss, "zorblax", "tahini")
    assert [row[0] for row in boss.get(FOODS).context["rows"]] == ["quibbits"]


def test_a_new_name_recomputes_the_recipes_it_touches_and_no_others(boss, work, recipes, account):
    own = own_recipe(account, "Mine", ["1 tbsp zorblax"])
    mention = own_recipe(account, "Leeks", ["1 leek"], steps=["Top with zorblax."])
    teach(boss, "2 tbsp Zorblax", "tahini")
    assert set(Recipe.objects.stale()) == {*recipes[:2], own, mention}
    work()
    for recipe in (*recipes[:2], own, mention):
        assert now(recipe).checked and "sesame" in now(recipe).allergens


def test_a_new_food_keeps_its_models_allergens_and_adds_its_own(boss, work, recipes):
    teach(boss, "zorblax", "tahini", "food", contains=["milk"], flags=["pork"], kcal=100)
    work()
    assert {"milk", "sesame"} <= set(now(recipes[0]).allergens)
    assert "vegetarian" not in now(recipes[0]).diets
    assert site_table().find("zorblax").nutrients["kcal"] == 100


def test_changing_or_removing_an_edit_rechecks_its_recipes(boss, work, recipes):
    teach(boss, "zorblax", "rice")
    work()
    edit = FoodEdit.objects.get().pk
    boss.post(reverse("admin:food_edit", args=[edit]), {"kind": "alias", "food": "peanut butter"})
    assert not now(recipes[0]).checked
    work()
    assert "peanuts" in now(recipes[0]).allergens
    boss.post(reverse("admin:food_remove", args=[edit]))
    work()
    assert now(recipes[0]).unrecognised == ["2 tbsp zorblax"]


@pytest.mark.parametrize(
    ("name", "food", "more", "cause"),
    [
        ("peanuts", "rice", {}, "already knows this"),
        ("zorblax", "tahinni", {}, "Did you mean tahini"),
        ("zorblax with walnuts", "rice", {}, "The name suggests tree nuts"),
        ("zorblax", "rice", {"contains": ["milk"]}, "Only a new food"),
    ],
)
def test_an_unsafe_edit_is_refused(boss, name, food, more, cause):
    assert cause in teach(boss, name, food, **more).text
    assert not FoodEdit.objects.exists()


def test_an_edit_whose_food_has_left_the_table_lapses_alone(db):
    FoodEdit.objects.create(name="quibbit", alias_of="a food that an upgrade dropped")
    FoodEdit.objects.create(name="zorblax", alias_of="tahini")
    assert site_table().find("quibbit") is None
    assert site_table().find("zorblax").key == "tahini"
