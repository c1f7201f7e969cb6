import pytest

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.cards import suggestions
from foodsite.catalogue.shelf import PersonalShelf
from foodsite.catalogue.suitability import suitable
from foodsite.recipes import derive
from foodsite.recipes.models import Dataset, Recipe
from tests.factories import draft, own_recipe, public_recipes

SESAME, VEGAN = Bars(allergens=frozenset(["sesame"])), Bars(diets=frozenset(["vegan"]))


def suits(recipe, bars, person=None):
    shelf = PersonalShelf(person)
    return bool(suitable(shelf, bars)[shelf.column("id") == recipe.pk].any())


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize(
    ("lines", "steps", "bars", "expected"),
    [
        (["200 g rice"], [], SESAME, True),
        (["200 g rice", "1 tbsp tahini"], [], SESAME, False),
        (["200 g rice"], ["Sprinkle with sesame seeds."], SESAME, False),
        (["200 g rice", "2 glorps"], [], SESAME, False),
        (["200 g rice", "2 glorps"], [], VEGAN, False),
        (["200 g rice", "2 glorps"], [], Bars(), True),
        (["200 g rice", "ketchup"], [], Bars(avoided=frozenset(["family:tomato"])), False),
        (["rice", "peas"], [], Bars(need_amounts=True), False),
        (["200 g rice", "1 tsp salt substitute"], [], Bars(), False),
    ],
)
def test_bars_hold_in_the_overlay_and_in_the_build(rebuild, built, lines, steps, bars, expected):
    (recipe,) = public_recipes([draft("Plain dish", lines, steps=steps)])
    if built:
        rebuild()
    assert suits(recipe, bars) is expected


@pytest.mark.parametrize(
    ("avoided", "barred", "allowed"),
    [
        ("shrimp", ["cooked prawns", "dried shrimp", "curry paste", "kimchi"], ["crab", "cod"]),
        ("cashew", ["praline", "mixed nuts"], ["almonds", "peanuts"]),
        ("cod", ["fish", "fish stock", "salt cod"], ["salmon"]),
        ("pearl barley", ["cooked barley", "barley flour"], ["quinoa"]),
        ("beef liver", ["chicken liver"], ["beef"]),
    ],
)
def test_an_avoided_food_is_avoided_in_every_form_and_where_it_may_hide(
    db, avoided, barred, allowed
):
    recipes = public_recipes([draft(food, [f"50 g {food}"]) for food in barred + allowed])
    assert all(recipe.checked for recipe in recipes)
    assert [r.title for r in recipes if suits(r, Bars(avoided=frozenset([avoided])))] == allowed


def test_abridged_recipes_reach_someone_with_an_allergy_only_if_they_ask(db):
    (recipe,) = public_recipes([draft("Rice", ["rice"])], abridged=True)
    assert suits(recipe, VEGAN)
    assert not suits(recipe, SESAME)
    assert not suits(recipe, Bars(avoided=frozenset(["kiwi"])))
    assert suits(recipe, Bars(allergens=SESAME.allergens, allow_abridged=True))


def test_an_edit_counts_before_the_next_build(rebuild):
    (recipe,) = public_recipes([draft("Rice", ["200 g rice"])])
    rebuild()
    derive.rewrite({recipe.pk: draft("Rice", ["200 g rice", "1 tsp sesame oil"])})
    assert not suits(recipe, SESAME)
    assert suits(recipe, Bars())


def test_a_suggestion_is_rechecked_and_a_stale_row_is_not_checked(db):
    recipe = Recipe.objects.get(title="An apple")
    shelf = PersonalShelf(None)
    assert suggestions(shelf, shelf.positions([recipe.pk]), SESAME)
    Recipe.objects.filter(pk=recipe.pk).update(table_version="older")
    assert suggestions(shelf, shelf.positions([recipe.pk]), SESAME) == []


def test_a_disabled_dataset_offers_nothing(db):
    Dataset.objects.update(enabled=False)
    assert not suitable(PersonalShelf(None), Bars()).any()


def test_an_own_recipe_is_on_no_other_shelf_even_after_a_build(account, outsider, rebuild):
    recipe = own_recipe(account, "Secret rice", ["200 g rice"])
    rebuild()
    assert suits(recipe, Bars(), account.person_id)
    assert not suits(recipe, Bars(), outsider.person_id)
    assert not len(PersonalShelf(None).having("title:secret"))


def test_an_edit_during_a_recheck_is_not_overwritten(account, monkeypatch):
    recipe, analyze = own_recipe(account, "Rice", ["150 g rice"]), derive.derive_all

    def edit_meanwhile(*arguments):
        monkeypatch.setattr(derive, "derive_all", analyze)
        derive.rewrite({recipe.pk: draft("Rice", ["150 g rice", "1 tbsp tahini"])})
        return analyze(*arguments)

    monkeypatch.setattr(derive, "derive_all", edit_meanwhile)
    derive.rederive([[recipe.pk]])
    assert recipe.ingredients.count() == 2
    assert not suits(recipe, SESAME, account.person_id)


def test_other_peoples_recipes_do_not_crowd_out_new_public_ones(account, outsider, monkeypatch):
    monkeypatch.setattr("foodsite.catalogue.shelf.MOST_OVERLAID", 1)
    (public,) = public_recipes([draft("New", ["100 g rice"])])
    own_recipe(outsider, "Egg", ["1 egg"])
    assert PersonalShelf(account.person_id).extra == [public]
