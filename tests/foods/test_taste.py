import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.foods.analysis import analyze
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText
from foodsite.foods.taste import METHODS, TASTE_AXES

PLAIN = ["200 g potatoes", "100 g chicken breast"]


def taste(lines, servings=1, **text):
    return dict(zip(TASTE_AXES, analyze(RecipeText(lines, servings, **text)).taste, strict=True))


@pytest.mark.parametrize(
    ("seasoning", "axis"),
    [
        ("2 tbsp sugar", "sweet"),
        ("1/2 tsp salt", "salty"),
        ("2 tbsp lemon juice", "sour"),
        ("30 g cocoa powder", "bitter"),
        ("3 tbsp fish sauce", "umami"),
        ("40 g butter", "fat"),
        ("1/4 tsp cayenne pepper", "heat"),
        ("20 g blue cheese", "pungency"),
        ("1/2 tsp cinnamon", "warm_spice"),
    ],
)
def test_a_seasoning_is_tasted_though_it_weighs_little(seasoning, axis):
    assert taste([*PLAIN, seasoning])[axis] > taste(PLAIN)[axis] + 5


def test_the_tongue_saturates():
    none, some, double = (taste([*PLAIN, f"{grams} g salt"])["salty"] for grams in (0.01, 5, 10))
    assert some - none > double - some > 0


def test_water_dilutes_and_dry_rice_counts_as_cooked():
    assert (
        taste([*PLAIN, "3 g salt", "300 ml water"])["salty"] < taste([*PLAIN, "3 g salt"])["salty"]
    )
    dry, cooked = taste(["60 g white rice", "1 g salt"]), taste(["160 g cooked rice", "1 g salt"])
    assert dry["salty"] == pytest.approx(cooked["salty"], abs=1.5)


def test_a_batch_tastes_like_one_serving():
    one, four = taste(["100 g tofu", "5 g miso"]), taste(["400 g tofu", "20 g miso"], servings=4)
    assert four == pytest.approx(one)


def test_the_method_comes_from_the_title_and_steps():
    found = taste(PLAIN, title="Grilled chicken", steps=["Steam the potatoes."])
    assert {method for method in METHODS if found[method]} == {"grilled", "steamed"}


def test_a_recipe_with_no_known_food_has_no_taste():
    assert not any(taste(["1 cup xyzzy"]).values())


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.dictionaries(st.sampled_from(list(load_table().foods)), st.integers(0, 5000), max_size=8))
def test_every_axis_stays_between_0_and_100(grams):
    found = taste([f"{weight} g {food}" for food, weight in grams.items()])
    assert all(0 <= value <= 100 for value in found.values())
