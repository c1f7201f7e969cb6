from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from tests.factories import own_recipe


def chips(*recipes):
    page = Template("{% load water %}{% for r in recipes %}{% water_chip r %}{% endfor %}")
    return page.render(Context({"recipes": recipes}))


def test_a_steak_is_e_and_a_salad_is_a_in_letters(account):
    steak = chips(own_recipe(account, "Steak", ["500 g beef steak"]))
    assert "Water label E" in steak
    assert ">E</text>" in steak
    assert "Water label A" in chips(own_recipe(account, "Salad", ["200 g tomatoes"]))


def test_a_mostly_unknown_recipe_gets_no_label_and_a_lower_bound(account):
    chip = chips(own_recipe(account, "Mystery", ["1 kg zzyzx", "200 g tomatoes"]))
    assert "Water label unknown" in chip
    assert "≥ " in chip


def test_any_number_of_chips_cost_one_query(account):
    recipe = own_recipe(account, "Steak", ["500 g beef steak"])
    chips(recipe)
    with CaptureQueriesContext(connection) as queries:
        chips(*[recipe] * 30)
    assert len(queries) == 1


def test_every_search_card_has_a_chip(owner_client):
    page = owner_client.get("/recipes/").text
    assert page.count("Water label") == page.count('<li class="card">') > 0
