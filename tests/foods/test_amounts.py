from functools import reduce
from operator import add

import pytest

from foodsite.foods.amounts import show_line
from foodsite.foods.foodtable import load_table
from foodsite.foods.purchases import line_purchases


@pytest.mark.parametrize(
    ("text", "factor", "units", "shown"),
    [
        ("320 g pasta", 0.75, "original", "240 g pasta"),
        ("1/4 tsp cayenne", 1 / 8, "original", "a pinch of cayenne"),
        ("3-4 shallots", 2, "original", "6–8 shallots"),
        ("2 lb potatoes", 1, "metric", "900 g potatoes"),
        ("2 lb potatoes", 1, "original", "2 lb potatoes"),
        ("500 ml stock", 1, "us", "2 cups stock"),
        ("2 tbsp oil", 2, "metric", "4 tbsp oil"),
        ("1 tbsp oil", 1 / 3, "original", "1 tsp oil"),
        ("600 g flour", 2, "original", "1.2 kg flour"),
        ("1 cup milk", 1 / 3, "original", "⅓ cup milk"),
        ("1 onion, cut into 8 wedges", 2, "original", "2 onions, cut into 8 wedges"),
        ("2 carrots, in 1 cm slices", 0.5, "original", "1 carrot, in 1 cm slices"),
        ("2 (14 oz) cans white beans", 0.5, "original", "1 (14 oz) can white beans"),
        ("400 g tin tomatoes", 2, "original", "2 × 400 g tin tomatoes"),
        ("1 cup (125 g) flour", 2, "original", "2 cups (250 g) flour"),
        ("juice of 1 lemon", 2, "original", "juice of 2 lemons"),
        ("1 cup 2% milk", 2, "original", "2 cups 2% milk"),
        ("2 cups zorblax", 2, "original", "4 cups zorblax"),
        ("2 onions", 1.625, "original", "3½ onions"),
        ("2 onions", 0.6, "original", "1 onion"),
        ("1 onion", 0.3, "original", "¼ onion"),
        ("4 cloves garlic", 1.8, "original", "7 cloves garlic"),
        ("50 g ginger", 1.625, "original", "80 g ginger"),
        ("7 g yeast", 0.5, "original", "3.5 g yeast"),
        ("1 stick butter", 1.25, "original", "1¼ sticks butter"),
        ("salt, to taste", 3, "us", "salt, to taste"),
    ],
)
def test_a_line_is_scaled_and_converted(text, factor, units, shown):
    assert show_line(text, factor, units) == shown


def shopping(*lines, factor=1, units="metric", table=None):
    purchases = [purchase for line in lines for purchase in line_purchases(line, factor, table)]
    foods = dict.fromkeys(purchase.food.key for purchase in purchases)
    return {k: reduce(add, [p for p in purchases if p.food.key == k]).show(units) for k in foods}


def test_eggs_add_up_to_whole_eggs():
    assert shopping("2 eggs", "1 large egg", "3 eggs") == {"egg": "6"}
    assert shopping("3 eggs", factor=0.5) == {"egg": "2"}


def test_a_weight_and_a_volume_add_up_by_density():
    assert shopping("200 g flour", "1 cup flour") == {"all-purpose flour": "325 g"}


def test_with_no_density_both_amounts_are_shown():
    table = load_table().with_edits({"zorblax": {"family": "other"}}, {})
    both = shopping("200 g zorblax", "1 cup zorblax", table=table)
    assert both == {"zorblax": "200 g + 235 ml"}


def test_cans_are_bought_whole_and_with_their_brine():
    beans = shopping("1 (400 g) can white beans, drained", factor=1.5)
    assert beans == {"canned white bean": "2 cans (400 g each)"}


def test_both_foods_of_a_line_are_bought_but_not_water_or_an_alternative():
    bought = shopping("salt and pepper", "1 cup water", "50 g butter or oil", "For the top:")
    assert bought == {"salt": "", "black pepper": "", "butter": "50 g"}


def test_juice_is_bought_as_fruit_and_a_range_at_its_top():
    assert shopping("juice of 2 lemons", "3-4 shallots") == {"lemon": "2", "shallot": "4"}


def test_us_readers_get_pounds_and_cups():
    bought = shopping("900 g potatoes", "475 ml milk", units="us")
    assert bought == {"potato": "2 lb", "milk": "2 cups"}


def test_what_is_at_home_is_taken_off():
    (tofu,) = line_purchases("800 g tofu")
    assert tofu.less(400).show() == "400 g"
    assert tofu.less(800) is None
