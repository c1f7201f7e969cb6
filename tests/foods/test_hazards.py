import csv
from pathlib import Path

import pytest

from foodsite.foods.analysis import analyze, analyze_many
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText


def holds(label, analysis):
    """Labels: an allergen, !diet that is barred, +flag, -flag that is absent, or ~trace."""
    name = label[1:].replace(".", " ")
    return {
        "!": name not in analysis.diets,
        "+": name in analysis.flags,
        "-": name not in analysis.flags,
        "~": name in analysis.traces,
    }.get(label[0], label in analysis.allergens)


def test_checked_tricky_recipes_have_their_labelled_allergens_diets_flags_and_traces():
    with Path(__file__).with_name("tricky_recipes.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    analyses = analyze_many(
        RecipeText(row["lines"].split(" | "), 2, row["title"], [row["steps"]] * bool(row["steps"]))
        for row in rows
    )
    checked = [pair for pair in zip(rows, analyses, strict=True) if pair[1].checked]
    assert len(checked) > 0.7 * len(rows)
    wrong = [row for row, a in checked if not all(holds(x, a) for x in row["expected"].split())]
    assert wrong == [row for row in rows if row["still_missed"]]


@pytest.mark.parametrize(
    "line", ["gluten-free spelt flour", "Thai dressing", "white pasta sauce", "ginger thins"]
)
def test_known_words_that_together_mean_another_food_are_in_doubt(line):
    assert not analyze(RecipeText([line])).checked


@pytest.mark.parametrize(
    "line", ["1 chilli", "1 cup chillies", "400 g baked beans", "2 tbsp jelly"]
)
def test_a_second_sense_needs_its_measure(line):
    assert "vegetarian" in analyze(RecipeText([line], 2)).diets


@pytest.mark.parametrize(
    ("line", "suits"),
    [
        ("50 g Parmesan", False),
        ("2 tbsp pesto", False),
        ("50 g vegetarian Parmesan", True),
        ("2 tbsp dairy-free pesto", True),
        ("50 g cheddar", True),
    ],
)
def test_cheese_made_with_animal_rennet_is_not_vegetarian(line, suits):
    analysis = analyze(RecipeText([line], 2))
    assert analysis.checked
    assert ("vegetarian" in analysis.diets) is suits


def test_an_unknown_food_that_a_step_serves_leaves_the_recipe_unchecked_with_its_figures():
    analysis = analyze(RecipeText(["200 g rice"], 2, steps=["Boil. Serve with hot zorblax."]))
    assert analysis.unrecognised == ["hot zorblax"]
    assert not analysis.checked
    assert not analysis.diets
    assert analysis.provenance["kcal"] == "computed"


@pytest.mark.parametrize(
    "step", ["Add the rice and baste.", "Top with rice and close.", "Add gradually, stirring."]
)
def test_the_rest_of_a_step_is_not_taken_for_an_unknown_food(step):
    assert analyze(RecipeText(["200 g rice"], 2, steps=[step])).checked


def test_a_food_with_no_nutrients_makes_figures_partial_and_nothing_low_carb():
    table = load_table().with_edits({"zorblax": {"family": "other"}}, {})
    analysis = analyze(RecipeText(["200 g chicken", "300 g zorblax"], 2), table)
    assert analysis.checked
    assert analysis.provenance["kcal"] == analysis.provenance["sodium_mg"] == "partial"
    assert "low_carb" not in analysis.diets


def test_fresh_wheat_noodles_are_not_counted_as_dried():
    fresh, dried = (
        analyze(RecipeText([f"200 g {state} wheat noodles"], 1)).per_serving
        for state in ("fresh", "dried")
    )
    assert fresh["sodium_mg"] < dried["sodium_mg"] / 2
