import csv
import io
from datetime import date, timedelta

import pytest

from sustainability import orders
from sustainability.shopping.listing import list_for
from tests.factories import own_recipe, set_eater

MONDAY, TUESDAY, WEDNESDAY = (date(2027, 1, day) for day in (4, 5, 6))
NEXT_MONDAY = MONDAY + timedelta(days=7)


@pytest.fixture
def cook(account, plan):
    def cook(*lines, day=MONDAY, portions=2, title="Dish", slot="dinner", **fields):
        return plan(own_recipe(account, title, list(lines), **fields), portions, day, slot)

    return cook


def texts(account, day=MONDAY):
    return [line.text for line in list_for(account, day).lines]


def line_for(account, name):
    return next(line for line in list_for(account, MONDAY).lines if name in line.name)


def tick(client, account, name):
    assert client.post("/list/tick/", {"ticked": line_for(account, name).value}).status_code == 302


def test_eggs_of_three_meals_are_one_line_that_shows_its_meals(account, owner_client, cook):
    cook("2 eggs", slot="breakfast")
    cook("1 egg", day=TUESDAY, slot="lunch")
    cook("3 large eggs", day=WEDNESDAY)
    assert texts(account) == ["6 eggs"]
    assert "Mon breakfast, Tue lunch, Wed dinner" in owner_client.get("/list/").text


def test_grams_and_cups_of_flour_add_up(account, owner_client, cook):
    cook("200 g flour")
    cook("1 cup flour", day=TUESDAY)
    owner_client.post("/list/line/?key=food:all-purpose flour", {"action": "buy"})
    assert texts(account) == ["325 g plain flour"]


def test_without_a_density_one_line_has_both_amounts(account, cook):
    cook("200 g flour tortillas")
    cook("1 cup flour tortillas", day=TUESDAY)
    (line,) = list_for(account, MONDAY).lines
    assert line.amount.startswith("200 g + ")


def test_what_is_at_home_is_taken_off_once(account, owner_client, cook):
    cook("400 g tofu")
    cook("400 g tofu", day=TUESDAY)
    cook("400 g tofu", day=NEXT_MONDAY)
    owner_client.post("/list/pantry/", {"line": "400 g tofu"})
    assert texts(account) == texts(account, NEXT_MONDAY) == ["400 g firm tofu"]
    assert line_for(account, "tofu").notes == ["besides 400 g at home"]


def test_what_this_week_leaves_at_home_counts_next_week(account, owner_client, cook):
    cook("4 eggs")
    cook("5 eggs", day=NEXT_MONDAY)
    owner_client.post("/list/pantry/", {"line": "6 Eggs"})
    assert texts(account) == []
    assert texts(account, NEXT_MONDAY) == ["3 eggs"]


def test_a_bought_basket_uses_up_what_was_at_home(account, owner_client, today):
    recipe = own_recipe(account, "Stir-fry", ["400 g tofu"])
    owner_client.post("/list/pantry/", {"line": "500 g tofu"})
    orders.add(account, recipe.pk, 2)
    assert texts(account) == []
    orders.buy(account, [account.basket.get().pk])
    orders.add(account, recipe.pk, 2)
    assert texts(account) == ["300 g firm tofu"]


def test_a_staple_stays_off_while_the_rest_doubles(account, cook):
    cook("2 tbsp olive oil", "300 g spinach", portions=4)
    assert texts(account) == ["600 g spinach"]
    assert [line.name for line in list_for(account, MONDAY).at_home] == ["olive oil"]


def test_a_staple_that_ran_out_is_listed_for_that_week_only(account, owner_client, cook):
    cook("2 tbsp olive oil")
    cook("2 tbsp olive oil", day=NEXT_MONDAY)
    owner_client.post("/list/line/?key=food:olive oil", {"action": "buy"})
    assert (texts(account), texts(account, NEXT_MONDAY)) == (["2 tbsp olive oil"], [])
    owner_client.post("/list/line/?key=food:olive oil", {"action": "out"})
    assert texts(account, NEXT_MONDAY) == ["2 tbsp olive oil"]


def test_a_food_that_is_always_at_home_leaves_the_list_until_removed(account, owner_client, cook):
    cook("300 g spinach")
    owner_client.post("/list/line/?key=food:spinach", {"action": "always"})
    assert texts(account) == []
    assert "Always at home" in owner_client.get("/list/pantry/").text
    owner_client.post("/list/pantry/", {"remove": "spinach"})
    assert texts(account) == ["300 g spinach"]


@pytest.mark.parametrize(
    ("typed", "advice"), [("400 g tofuu zz", "do not know"), ("2 eggs and 1 leek", "one food")]
)
def test_the_pantry_explains_what_it_cannot_read(account, owner_client, typed, advice):
    page = owner_client.post("/list/pantry/", {"line": typed}).text
    assert advice in page
    assert typed in page
    assert not account.pantry.exists()


def test_amounts_follow_the_portions(account, cook):
    cook("320 g spaghetti", servings=4, portions=3)
    assert texts(account) == ["240 g spaghetti"]


def test_leftovers_are_bought_once(account, plan):
    recipe = own_recipe(account, "Stew", ["600 g spinach"], servings=6)
    plan(recipe, 2, WEDNESDAY, leftover_of=plan(recipe, 4))
    assert texts(account) == ["600 g spinach"]
    assert line_for(account, "spinach").meals == "Stew (Mon dinner + Wed dinner)"


def test_pieces_and_cans_are_whole(account, cook):
    cook("1 onion", "1 (400 g) can chickpeas", servings=8, portions=3)
    assert texts(account) == ["1 onion", "1 can (400 g) tinned chickpeas"]


@pytest.mark.parametrize(
    ("lines", "bought"),
    [
        (["1 lime", "2 tbsp lime juice"], "2 limes"),
        (["juice of 1 lemon", "1 tsp lemon zest"], "2 lemons"),
        (["100 g white rice", "280 g cooked white rice"], "200 g white rice"),
        (["3 basil leaves", "1 tbsp chopped fresh basil"], "1 bunch basil"),
        (["1 tsp fish sauce"], "1 tsp fish sauce"),
        (["300 g green beans"], "300 g green beans"),
        (["2 red chillies"], "2 red chillies"),
    ],
)
def test_foods_are_listed_as_shops_sell_them(account, cook, lines, bought):
    cook(*lines)
    assert texts(account) == [bought]


def test_us_units_can_be_chosen_on_the_list(owner_client, cook):
    cook("454 g courgette")
    page = owner_client.post("/list/units/", {"units": "us"}, follow=True).text
    assert "<b>1 lb</b> zucchini" in page


def test_a_week_that_starts_on_saturday_covers_saturday_to_friday(account, cook):
    account.week_start = 5
    for day, food in ((8, "kale"), (9, "spinach"), (15, "tofu"), (16, "salmon")):
        cook(f"100 g {food}", day=date(2027, 1, day))
    assert texts(account, date(2027, 1, 12)) == ["100 g spinach", "100 g firm tofu"]


def test_past_days_can_be_left_out(account, cook):
    cook("100 g kale")
    cook("100 g spinach", day=WEDNESDAY)
    assert [line.name for line in list_for(account, MONDAY, TUESDAY).lines] == ["spinach"]


def test_plan_and_basket_make_one_list(account, cook):
    cook("2 eggs")
    orders.add(account, own_recipe(account, "Omelette", ["3 eggs"]).pk, 2)
    assert texts(account) == ["5 eggs"]
    assert "Omelette (basket)" in line_for(account, "egg").meals


def test_a_ready_meal_is_one_line(account, cook):
    cook("80 g pasta", "50 g beef", title="Lasagne", servings=1, portions=1.5, tags=["ready-meal"])
    assert texts(account) == ["2 × Lasagne"]


def test_a_recipe_without_amounts_lists_its_foods_and_says_so(account, owner_client, cook):
    cook("leeks", "eggs", title="Vague", servings=None)
    cook("2 eggs", day=TUESDAY)
    assert texts(account) == ["leek", "2 eggs"]
    assert line_for(account, "egg").notes == ["plus some that is not measured"]
    assert "Listed without amounts" in owner_client.get("/list/").text


def test_a_recipe_without_a_yield_is_listed_as_written_and_says_so(account, cook):
    cook("300 g kale", servings=None, portions=5)
    line = line_for(account, "kale")
    assert (line.amount, line.notes) == ("300 g", ["not scaled to your portions"])


def test_a_line_that_we_cannot_read_is_kept_and_scaled(account, cook):
    cook("100 g zzyzx", "100 g kale", portions=4)
    assert texts(account) == ["200 g kale", "200 g zzyzx"]


def test_ticks_survive_a_change_of_plan(account, owner_client, cook):
    cook("300 g spinach")
    changed = cook("200 g salmon", day=TUESDAY)
    tick(owner_client, account, "spinach")
    changed.delete()
    cook("400 g tofu", day=TUESDAY)
    lines = list_for(account, MONDAY).lines
    assert {line.name: line.ticked for line in lines} == {"spinach": True, "firm tofu": False}


def test_a_line_that_outgrows_its_tick_comes_back_and_says_why(account, owner_client, cook):
    cook("2 eggs")
    tick(owner_client, account, "egg")
    cook("3 eggs", day=TUESDAY)
    line = line_for(account, "egg")
    assert (line.ticked, line.notes) == (False, ["you ticked 2 before the plan changed"])


def test_a_stale_tab_does_not_undo_other_ticks(account, owner_client, cook):
    cook("2 eggs", "100 g kale")
    tick(owner_client, account, "egg")
    tick(owner_client, account, "kale")
    tick(owner_client, account, "kale")
    assert list_for(account, MONDAY).left == 0
    owner_client.post("/list/tick/", {"was": line_for(account, "kale").value})
    assert (line_for(account, "egg").ticked, line_for(account, "kale").ticked) == (True, False)


def test_a_bought_basket_takes_its_ticks_with_it(account, owner_client, cook):
    cook("2 eggs")
    recipe = own_recipe(account, "Omelette", ["3 eggs", "100 g kale"])
    orders.add(account, recipe.pk, 2)
    tick(owner_client, account, "egg")
    tick(owner_client, account, "kale")
    orders.buy(account, [account.basket.get().pk])
    assert [(x.text, x.ticked) for x in list_for(account, MONDAY).lines] == [("2 eggs", True)]
    orders.add(account, recipe.pk, 2)
    assert list_for(account, MONDAY).left == 2


def test_own_items_are_added_once_ticked_and_cleared(account, owner_client, today):
    for text in ("Candles", " Candles ", "Soap"):
        owner_client.post("/list/own/", {"text": text})
    tick(owner_client, account, "Candles")
    owner_client.post("/list/clear/")
    assert texts(account) == ["Soap"]
    owner_client.post(f"/list/line/?key={line_for(account, 'Soap').key}", {"action": "remove"})
    assert texts(account) == []


def test_an_outsider_can_neither_see_nor_change_the_list(account, outsider_client, cook):
    cook("300 g spinach")
    item = account.own_items.create(text="Candles")
    outsider_client.post("/list/tick/", {"ticked": [f"0|own:{item.pk}", "999|food:spinach"]})
    outsider_client.post(f"/list/line/?key=own:{item.pk}", {"action": "remove"})
    assert "Nothing to buy" in outsider_client.get("/list/").text
    assert list_for(account, MONDAY).left == 2


def test_made_up_foods_say_to_check_the_label(account, cook):
    cook("100 g pesto", "100 g kale")
    account = set_eater(account, allergens=["sesame"])
    assert line_for(account, "pesto").warning == "Check the label for sesame"
    assert line_for(account, "kale").warning == ""


def test_a_lines_sheet_names_its_dishes_and_what_the_label_may_show(owner_client, cook):
    cook("100 g dark chocolate", title="Mousse", portions=3)
    page = owner_client.get("/list/line/?key=food:dark chocolate").text
    assert '?servings=3">Mousse</a>' in page
    assert "Check the label for " in page
    assert owner_client.get("/list/line/?key=food:kale").status_code == 404


def test_a_basket_dish_with_an_allergen_is_flagged_on_the_list(account, owner_client, today):
    orders.add(account, own_recipe(account, "Dip", ["100 g tahini"]).pk)
    set_eater(account, allergens=["sesame"])
    assert "Contains sesame (tahini)" in owner_client.get("/list/").text


def test_exports_hold_the_list_and_keep_text_as_text(account, owner_client, cook):
    cook("2 eggs", "100 g kale", title="=Eggs")
    owner_client.post("/list/own/", {"text": "=1+1 <b>"})
    tick(owner_client, account, "kale")
    table = csv.reader(io.StringIO(owner_client.get("/list/csv/").content.decode("utf-8-sig")))
    assert [row[1:] for row in table][1:] == [
        ["kale", "100 g", "'=Eggs (Mon dinner)", "", "yes"],
        ["eggs", "2", "'=Eggs (Mon dinner)", "", "no"],
        ["'=1+1 <b>", "", "", "", "no"],
    ]
    text = owner_client.get("/list/text/").text
    assert "- 2 eggs" in text
    assert "kale" not in text
    assert "=1+1 &lt;b&gt;" in owner_client.get("/list/").text


def test_bad_input_is_refused(owner_client):
    assert owner_client.get("/list/?week=soon").status_code == 400
    assert owner_client.get("/list/?week=9999-12-31").status_code == 400
    assert owner_client.post("/list/tick/", {"ticked": "nan|own:x"}).status_code == 400
    assert "at most 200" in owner_client.post("/list/own/", {"text": "x" * 201}).text


def test_queries_do_not_grow_with_the_plan(owner_client, cook, django_assert_max_num_queries):
    for day in range(7):
        cook("2 eggs", f"{day + 1} leeks", day=MONDAY + timedelta(days=day))
    with django_assert_max_num_queries(13):
        page = owner_client.get("/list/")
    assert [line.text for line in page.context["list"].lines] == ["28 leeks", "14 eggs"]
