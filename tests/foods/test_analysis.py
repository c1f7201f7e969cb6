import json

import pytest

from foodsite.foods.analysis import analyze, analyze_many
from foodsite.foods.report import analysis_json
from foodsite.foods.results import RecipeText
from foodsite.foods.vocabulary import NUTRIENTS


def recipe(*lines, servings=2, **more):
    return analyze(RecipeText(lines, servings, **more))


def test_nutrients_and_litres_are_per_serving():
    analysis = recipe("200 g sugar", "100 g butter", servings=4)
    assert analysis.per_serving["kcal"] == pytest.approx(50 * 3.87 + 25 * 7.17, rel=0.01)
    assert analysis.per_serving["free_sugar_g"] == pytest.approx(50, rel=0.01)
    assert analysis.per_serving["water_l"] > 100
    assert analysis.food_grams == {"sugar": 50, "butter": 25}
    assert set(analysis.provenance.values()) == {"computed"}


def test_a_gram_and_a_half_of_salt_is_600_mg_of_sodium():
    sodium = recipe("1.5 g salt", servings=1).per_serving["sodium_mg"]
    assert sodium == pytest.approx(600, rel=0.04)


def test_an_unknown_ingredient_makes_figures_lower_bounds_and_is_named():
    analysis = recipe("100 g sugar", "1 cup zorblax")
    assert analysis.unrecognised == ["1 cup zorblax"]
    assert analysis.provenance["kcal"] == "partial"
    assert (analysis.per_serving["fat_g"], analysis.provenance["fat_g"]) == (None, "unknown")


@pytest.mark.parametrize("lines", [[], ["For the sauce:"], ["zorblax"]])
def test_a_recipe_with_no_food_has_no_figures(lines):
    analysis = recipe(*lines)
    assert not analysis.checked
    assert analysis.per_serving == dict.fromkeys(NUTRIENTS)


def test_published_figures_win_and_bound_their_parts():
    analysis = recipe("200 g sugar", published={"kcal": 90, "sugar_g": 20, "fat_g": float("nan")})
    assert (analysis.per_serving["kcal"], analysis.provenance["kcal"]) == (90, "published")
    assert analysis.per_serving["free_sugar_g"] == 20
    assert analysis.provenance["fat_g"] == "computed"


def test_salt_to_taste_is_estimated_and_marked():
    analysis = recipe("700 g potatoes", "salt, to taste")
    assert 100 < analysis.per_serving["sodium_mg"] < 400
    assert analysis.provenance["sodium_mg"] == "estimated"
    assert analysis.provenance["kcal"] == "computed"


def test_frying_oil_and_brine_are_not_eaten_whole():
    assert recipe("500 g potatoes", "1 litre oil, for deep-frying").food_grams["oil"] < 30
    brined = recipe("400 g pork loin", "1 litre water", "100 g salt")
    assert brined.food_grams["salt"] < 10


def test_grams_without_amounts_follow_the_published_figures():
    lines = ["chicken breasts", "rice", "olive oil"]
    meaty = recipe(*lines, published={"kcal": 500, "protein_g": 70, "carb_g": 20, "fat_g": 14})
    starchy = recipe(*lines, published={"kcal": 500, "protein_g": 18, "carb_g": 90, "fat_g": 7})
    assert meaty.food_grams["chicken breast"] == pytest.approx(300, rel=0.15)
    assert starchy.food_grams["white rice"] == pytest.approx(112, rel=0.15)
    assert not meaty.has_amounts
    assert meaty.provenance["water_l"] == "estimated"
    assert meaty.lines[0].grams is None


def test_missing_servings_are_estimated_and_never_silently_one():
    analysis = recipe("1 kg pasta", servings=None)
    assert analysis.servings > 5
    assert analysis.provenance["kcal"] == "estimated"


def test_a_batch_gives_what_single_recipes_give():
    recipes = [
        RecipeText(["rice", "eggs"], published={"kcal": 400}),
        RecipeText([]),
        RecipeText(["2 eggs", "1 zorblax"], 1),
        RecipeText(["beef", "onion", "salt", "oil"], published={"protein_g": 30}),
    ]
    assert analyze_many(recipes) == [analyze(one) for one in recipes]


def test_red_meat_is_counted_as_cooked_and_stock_is_not_meat_on_the_plate():
    assert recipe("200 g ground beef", "1 litre beef stock").per_serving["red_meat_g"] == 72


@pytest.mark.parametrize(
    ("line", "diets"),
    [
        ("100 g rice", {"vegetarian", "vegan", "pescatarian", "no_pork", "no_alcohol"}),
        ("1 tbsp honey", {"vegetarian", "pescatarian", "no_pork", "no_alcohol"}),
        ("100 g cod", {"pescatarian", "no_pork", "no_alcohol", "low_carb"}),
        ("100 g rice with bacon or wine", set()),
    ],
)
def test_diets_follow_from_every_food(line, diets):
    assert recipe(line).diets == diets


def test_a_step_can_bar_a_diet_and_leave_a_trace():
    analysis = recipe("100 g rice", steps=["Top with bacon and ketchup."])
    assert "vegetarian" not in analysis.diets
    assert "processed_meat" in analysis.flags
    assert {"ketchup", "tomato", "family:tomato"} <= analysis.traces


@pytest.mark.parametrize(
    ("lines", "title", "steps", "raw"),
    [
        (["200 g beef tenderloin"], "Steak tartare", ["Toast the bread."], True),
        (["200 g sea bass", "2 limes"], "Fish in lime", ["Marinate and serve."], True),
        (["2 egg yolks", "1 cup oil"], "Mayonnaise", [], True),
        (["2 eggs"], "Eggs", ["Fry, keeping the yolks runny."], True),
        (["2 eggs", "90 g chocolate"], "Pots", ["Heat the chocolate.", "Fold in the eggs."], True),
        (["100 g smoked salmon"], "Bagel", [], True),
        (["2 eggs"], "Eggs", ["Beat the eggs.", "Fry until no longer runny."], False),
        (["1 can tuna", "2 hard-boiled eggs"], "Salad", ["Mix."], False),
        (["200 g beef"], "Stew", ["Simmer for 2 hours."], False),
    ],
)
def test_raw_animal_food_is_told_from_foods_title_and_steps(lines, title, steps, raw):
    assert ("raw_animal" in recipe(*lines, title=title, steps=steps).flags) == raw


@pytest.mark.parametrize(
    ("line", "sweetened"),
    [("2 tbsp honey", True), ("1 tsp stevia", True), ("4 bananas", False), ("1 g sugar", False)],
)
def test_sweetened_means_free_sugar_or_a_sweetener(line, sweetened):
    assert ("sweetened" in recipe(line).flags) == sweetened


def test_wine_in_a_stew_is_alcohol_but_no_alcoholic_drink():
    stew = recipe("500 g beef", "2 carrots", "1 cup red wine").flags
    assert "alcohol" in stew
    assert "alcoholic_drink" not in stew
    assert "alcoholic_drink" in recipe("100 ml gin", "300 ml tonic water").flags


def test_the_report_is_json_with_the_fixed_fields():
    report = json.loads(json.dumps(analysis_json(recipe("100 g butter", "zorblax"))))
    assert list(report) == ["lines", "per_serving", "allergens", "diets", "unrecognised"]
    line = {"text": "100 g butter", "food": "butter", "quantity": 100, "unit": "g", "grams": 100}
    assert report["lines"][0] == line
    assert (report["allergens"], report["unrecognised"]) == (["milk"], ["zorblax"])
