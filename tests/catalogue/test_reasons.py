from types import SimpleNamespace

import pytest

from foodsite.catalogue.templatetags.reasons import in_cooks_words
from foodsite.foods.foodtable import load_table
from foodsite.recipes.models import Recipe

FOODS = [
    "red bell pepper", "black pepper", "canola oil", "scallion", "olive oil", "rice vinegar",
    "reduced-salt soy sauce",
]  # fmt: skip


def worded(reason, units="metric"):
    grams = {load_table().find(name).key: 10 for name in FOODS}
    context = {"request": SimpleNamespace(account=SimpleNamespace(units=units))}
    return in_cooks_words(context, reason, Recipe(title="Penang noodles", food_grams=grams))


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ("pepper, bell", "red pepper"),
        ("canola, scallion, olive", "rapeseed oil, spring onion and olive oil"),
        ("soy, sauce, vinegar", "soy sauce and vinegar"),
        ("penang, noodle", "“Penang” and noodles"),
        ("sauce", "similar ingredients"),
    ],
)
def test_shared_words_are_named_as_foods(terms, words):
    assert worded(f"both mention {terms}; cooks agree") == f"both mention {words}; cooks agree"


def test_us_cooks_read_us_names():
    assert worded("both mention canola, scallion", "us") == "both mention canola oil and scallion"
