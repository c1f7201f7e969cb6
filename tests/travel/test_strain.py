import pytest

from foodsite.accounts.models import Eater
from foodsite.recipes.models import Recipe
from tests.factories import set_eater
from travel.strain import strains

MILD = {"kcal": 500, "sodium_mg": 300, "sat_fat_g": 2, "protein_g": 20, "carb_g": 40}


def recipe(course="main", how="computed", **changes):
    nutrients = MILD | changes
    return Recipe(course=course, nutrients=nutrients, provenance={how: list(nutrients)})


@pytest.mark.parametrize(
    ("eater", "dish", "expected"),
    [
        ({}, recipe(sodium_mg=900), []),
        ({"conditions": ["hypertension"]}, recipe(sodium_mg=900),
         ["Sodium: 900 mg, 60% of your 1,500 mg a day"]),
        ({}, recipe(how="estimated", sodium_mg=2400),
         ["Sodium: about 2,400 mg, over your 2,300 mg a day"]),
        ({"conditions": ["diabetes"]}, recipe(), []),
        ({"conditions": ["diabetes"]}, recipe("snack"),
         ["Carbohydrate: 40 g, over your 30 g a snack"]),
        ({"conditions": ["diabetes"], "circumstances": ["insulin"]}, recipe(carb_g=10),
         ["Carbohydrate: 10 g, under your 30 g a meal"]),
        ({"own_figures": {"potassium_mg:max": 2000}}, recipe(), ["Potassium: not known"]),
        ({"conditions": ["hypertension"]}, recipe(how="partial"), ["Sodium: not known"]),
        ({"child": True}, recipe(sodium_mg=2400), []),
    ],
)  # fmt: skip
def test_a_dish_is_marked_against_the_eaters_own_targets(eater, dish, expected):
    assert strains(dish, [Eater(name="Ana", **eater)]) == expected


def test_in_a_household_it_says_whose_limit():
    household = [Eater(name="Ana"), Eater(name="Bo", conditions=["diabetes"])]
    assert strains(recipe(carb_g=75), household) == ["Carbohydrate: 75 g, over Bo’s 60 g a meal"]


def test_a_straining_dish_is_marked_and_still_offered(account, traveller):
    set_eater(account, conditions=["diabetes"])
    assert "over your 60 g a meal" in traveller.get("/explore/italy/").text
