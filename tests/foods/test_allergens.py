import pytest
import rtoml
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.foods.analysis import analyze
from foodsite.foods.entries import TABLE
from foodsite.foods.evaluation.allergens import missed, run_tricky
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import AllergenSource, RecipeText


def allergens(*lines, title="", steps=()):
    return analyze(RecipeText(lines, 2, title, steps)).allergens


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("soy sauce", {"soy", "gluten"}),
        ("Worcestershire sauce", {"fish"}),
        ("pesto", {"milk", "tree_nuts"}),
        ("mayonnaise", {"eggs"}),
        ("butter or olive oil", {"milk"}),
        ("walnuts (optional)", {"tree_nuts"}),
    ],
)
def test_compound_foods_alternatives_and_options_count(line, expected):
    assert expected <= allergens(line)


@pytest.mark.parametrize(
    ("line", "allergen"),
    [
        ("coconut milk", "milk"),
        ("eggplant", "eggs"),
        ("nutmeg", "tree_nuts"),
        ("buckwheat", "gluten"),
        ("peanut butter", "milk"),
        ("smooth or crunchy peanut butter", "milk"),
    ],
)
def test_a_name_that_only_sounds_like_an_allergen_is_not_one(line, allergen):
    assert allergen not in allergens(line)


def test_no_tricky_line_is_called_checked_with_an_allergen_missed():
    runs = run_tricky()
    assert len(runs) >= 400
    assert [sample.lines for sample, analysis in runs if missed(sample, analysis)] == []


def test_no_tricky_line_gets_an_allergen_that_it_is_labelled_to_lack():
    wrong = [s.lines for s, a in run_tricky() if a.allergens & set(s.row["lacks"].split())]
    assert wrong == []


def test_the_food_behind_an_allergen_is_named():
    sources = analyze(RecipeText(["2 tbsp tahini"], 2)).allergen_sources
    assert AllergenSource("sesame", "tahini", "contains") in sources


def test_a_misspelling_adds_its_allergen_and_leaves_the_recipe_unchecked():
    analysis = analyze(RecipeText(["1 cup rice", "1 cup walnutts"], 2))
    assert "tree_nuts" in analysis.allergens
    assert not analysis.checked
    assert not analysis.diets


@pytest.mark.parametrize(
    ("lines", "title", "step", "allergen"),
    [
        (["noodles"], "Sesame noodles", "", "sesame"),
        (["flour", "yeast"], "Walnut bread", "", "tree_nuts"),
        (["chicken"], "Pesto chicken", "", "tree_nuts"),
        (["chicken", "lime"], "Thai peanut sauce", "", "peanuts"),
        (["rice"], "", "Sprinkle with chopped peanuts.", "peanuts"),
        (["rice"], "", "Serve with crusty bread.", "wheat"),
        (["rice"], "", "Butter the dish.", "milk"),
        (["peanut butter"], "", "Melt peanut butter and butter.", "milk"),
        (["potatoes"], "", "Pour stock and cream over them.", "milk"),
        (["apples", "sugar"], "", "Pour into the crust.", "wheat"),
        (["oyster mushrooms"], "", "Add the oyster sauce.", "molluscs"),
        (["soy milk", "tomato sauce"], "", "Add the soy sauce.", "wheat"),
        (["egg-free mayonnaise"], "", "Beat in the egg.", "eggs"),
        (["Hummus:", "chickpeas", "lemon"], "", "", "sesame"),
        (["For the almond topping:", "sugar"], "", "", "tree_nuts"),
    ],
)
def test_a_title_heading_or_step_adds_an_allergen(lines, title, step, allergen):
    assert allergen in allergens(*lines, title=title, steps=[step])


@pytest.mark.parametrize(
    ("lines", "title", "step", "allergen"),
    [
        (["peanut butter"], "", "Stir in the peanut butter.", "milk"),
        (["gluten-free flour"], "Banana bread", "Add the flour. Bake the bread.", "wheat"),
        (["rice noodles"], "", "Soak the rice noodles. Drain the noodles.", "wheat"),
        (["vegan margarine", "sugar"], "", "Cream the margarine and sugar.", "milk"),
        (["coconut milk"], "", "Pour in the milk.", "milk"),
        (["rice"], "Egg-free fried rice", "", "eggs"),
        (["rice"], "", "Roll into balls the size of a walnut.", "tree_nuts"),
        (["rice"], "", "Turn with a fish slice, in a cake tin.", "fish"),
        (["tofu", "leek"], "Crustless quiche", "", "eggs"),
        (["spaghetti", "mushrooms"], "Vegan carbonara", "", "eggs"),
        (["rice"], "Gluten and dairy free rice", "Use no dairy.", "gluten"),
        (["rice"], "", "Use no dairy.", "milk"),
        (["rice"], "", "Freeze in sandwich bags.", "wheat"),
        (["gluten-free flour"], "", "Dust with flour.", "wheat"),
        (["corn tortillas"], "", "Cover with the other tortilla.", "wheat"),
        (["cornstarch", "chicken stock"], "Gravy", "", "wheat"),
        (["tomatoes"], "", "Simmer the sauce and sprinkle with salt.", "soy"),
    ],
)
def test_a_way_of_speaking_adds_no_allergen(lines, title, step, allergen):
    assert allergen not in allergens(*lines, title=title, steps=[step])


@pytest.mark.parametrize(
    "section", ["prose_implies", "title_implies", "makings", "unsaid", "measured_as"]
)
def test_every_food_that_the_lexicon_implies_is_in_the_table(section):
    lexicon = rtoml.load(TABLE.parent / "lexicon.toml")
    assert [name for name in lexicon[section] if not load_table().find(name)] == []


def test_a_title_never_clears_an_allergen():
    assert "wheat" in allergens("1 cup flour", title="Gluten-free pancakes")


FOODS = st.sampled_from([f for f in load_table().foods.values() if f.contains])
FORMS = ["{} or {}", "1 cup {} (or {})", "{}, {}", "{} and 2 tbsp {}", "{} with {}", "{}/{}"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(FOODS, FOODS, st.sampled_from(FORMS))
def test_joining_two_foods_in_a_line_loses_no_allergen(first, second, form):
    assert first.contains | second.contains <= allergens(form.format(first.key, second.key))
