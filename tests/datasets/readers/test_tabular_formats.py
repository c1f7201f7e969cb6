import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.datasets.readers.base import BadFile
from foodsite.datasets.readers.cells import python_list
from foodsite.recommend.data import Kind
from tests.datasets.samples import (
    RATINGS_HEADER,
    foodcom_recipes,
    foodcom_row,
    only_recipe,
    read,
    table,
    write,
)

PLANEAT = ["id", "name", "tags", "ingredients", "ingredients_quantity", "processed_ingredients"]


def test_foodcom_percents_become_grams(tmp_path):
    draft = only_recipe(write(tmp_path, "r.csv", foodcom_recipes(foodcom_row(1)))).draft
    assert draft.published_nutrients == {
        "kcal": 400, "fat_g": 13, "sugar_g": 10, "sodium_mg": 600, "protein_g": 25,
        "sat_fat_g": 2, "carb_g": 45,
    }  # fmt: skip
    assert (draft.title, draft.steps[0]) == ("Bean soup", "Fry the onion, gently")
    assert (draft.tags, draft.cuisine, draft.servings) == (
        ["main-dish", "italian"],
        "italian",
        None,
    )


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("easy korean bbq ribs ii", "Easy Korean BBQ ribs II"),
        ("the best chili i ve had iv", "The best chili I’ve had IV"),
        ("mom s can t fail duck a l orange", "Mom’s can’t fail duck a l’orange"),
        ("tuscan t bone with kiwi vinaigrette", "Tuscan t bone with kiwi vinaigrette"),
    ],
)
def test_foodcom_titles_get_their_capitals_and_apostrophes_back(tmp_path, name, title):
    file = write(tmp_path, "r.csv", foodcom_recipes(foodcom_row(1, name)))
    assert only_recipe(file).draft.title == title


def test_foodcom_lists_keep_their_quotes_and_commas(tmp_path):
    lines = ["confectioners' sugar", 'a 9" crust', "salt, pepper"]
    path = write(tmp_path, "r.csv", foodcom_recipes(foodcom_row(1, ingredients=lines)))
    assert only_recipe(path).draft.lines == lines


@given(st.lists(st.text(st.sampled_from("a, '\"\\[]\n"), max_size=6), max_size=4))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_list_that_python_prints_is_read_back(items):
    assert python_list(repr(items), "steps") == items


def test_a_rating_of_0_is_a_review_without_stars(tmp_path):
    (row,) = read(write(tmp_path, "i.csv", RATINGS_HEADER + "7,1,2024-01-02,0,hm\n"))
    assert (row.kind, row.value) == (Kind.RATED, None)


def test_a_foodcom_file_that_lost_a_column_does_not_pass_for_full_recipes(tmp_path):
    text = foodcom_recipes().replace("minutes", "n_steps")
    with pytest.raises(BadFile, match=r"Food.com recipes.*no column named minutes"):
        read(write(tmp_path, "r.csv", text))


def test_a_planeat_dish_is_one_serving_with_amounts(tmp_path):
    tags, amounts = ["Piatto pronto", "Primo"], "80gr, 0.30000000000000004gr, 1unit, 0.5L"
    row = [5, "Pasta", tags, "Fusilli, Timo, Uova, Latte", amounts, ""]
    draft = only_recipe(write(tmp_path, "r.csv", table(PLANEAT, row))).draft
    assert draft.lines == ["80 g Fusilli", "0.3 g Timo", "1 Uova", "0.5 l Latte"]
    assert (draft.servings, draft.slots) == (1, ["lunch", "dinner"])
    assert "ready-meal" in draft.tags


def test_planeat_amounts_that_do_not_line_up_skip_the_dish(tmp_path):
    (row,) = read(write(tmp_path, "r.csv", table(PLANEAT, [5, "Pasta", "", "a, b", "80gr", ""])))
    assert row.reason == "It has 2 ingredients but 1 amounts."


def test_planeat_ratings_are_counts_of_orders(tmp_path):
    (row,) = read(write(tmp_path, "r.csv", "user_id,id,rating\n4,19,1\n"))
    assert row[1:] == ("4", "19", Kind.ORDERED, 1, None)


def test_a_plain_recipe_gives_every_column(tmp_path):
    row = {
        "Title": "Oat pot", "Ingredients": "50 g oats\n200 ml milk", "Steps": "1. Stir.|2. Chill.",
        "Servings": "Serves 2", "Minutes": "1 h 5 min", "Meals": "Breakfast; snack",
        "Cuisine": "Swiss", "Tags": "quick, make ahead", "URL": "javascript:go()", "kcal": "250,5",
    }  # fmt: skip
    found = only_recipe(write(tmp_path, "r.csv", table(row, row.values())))
    draft = found.draft
    assert (draft.source_id, draft.lines) == ("oat-pot", ["50 g oats", "200 ml milk"])
    assert (draft.steps, draft.servings, draft.minutes) == (["Stir.", "Chill."], 2, 65)
    assert (draft.course, draft.slots) == ("breakfast", ["breakfast", "snack"])
    assert (draft.cuisine, draft.tags, draft.source_url) == ("swiss", ["quick", "make-ahead"], "")
    assert (draft.published_nutrients, found.notes) == ({"kcal": 250.5}, [])


@pytest.mark.parametrize(
    "text", ["1200", "1 200", "1,200.0", "1.200,0", "1200 mg", "1.200E+03", "１２００"]
)
def test_a_figure_may_be_spelled_in_other_ways(tmp_path, text):
    content = table(
        ["title", "ingredients", "sodium_mg", "fat_g", "kcal"], ["A", "salt", text, "1.250", "n/a"]
    )
    figures = only_recipe(write(tmp_path, "r.csv", content)).draft.published_nutrients
    assert figures == {"sodium_mg": 1200, "fat_g": 1.25}


@pytest.mark.parametrize("text", ["1440", "1 440", "1.440", "1,440", "24 hours"])
def test_minutes_may_be_spelled_in_other_ways(tmp_path, text):
    content = table(["title", "ingredients", "minutes"], ["Bread", "flour", text])
    assert only_recipe(write(tmp_path, "r.csv", content)).draft.minutes == 1440


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [
        ("meals", "brunch", "meals must be among breakfast, lunch, snack, dinner"),
        ("minutes", "ages", "minutes must be a time"),
        ("sodium_mg", "1,200", "could be 1200 or 1.2"),
        ("kcal", "-3", "kcal must be a number"),
    ],
)
def test_a_doubtful_cell_skips_its_recipe(tmp_path, column, text, reason):
    content = table(["title", "ingredients", column], ["Soup", "1 leek", text])
    (row,) = read(write(tmp_path, "r.csv", content))
    assert reason in row.reason
