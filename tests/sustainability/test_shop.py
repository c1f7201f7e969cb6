from datetime import timedelta

import numpy as np
import pytest

from foodsite.catalogue.shelf import current_build
from foodsite.catalogue.taste import Taste
from foodsite.datasets.models import Job
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes import history
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Kind
from sustainability.labelling import label_of, litres_of
from sustainability.person import WaterProfile
from sustainability.water.labels import letter
from tests.factories import own_recipe, set_eater


def class_of(account):
    return letter(WaterProfile(Taste.of(account)).person_class)


def offers(client, query="", **steering):
    if steering:
        client.post("/shop/", {"strength": 50} | steering)
    return client.get(f"/shop/{query}").context["aisle"].offers


def letters(cards):
    cuts = current_build().step("water")["cuts"]
    return {letter(label_of(card.recipe, cuts)) for card in cards}


def eat(account, title, lines, times=1, days_ago=10):
    for number in range(times):
        recipe = own_recipe(account, f"{title} {number}", lines)
        day = account.today() - timedelta(days=days_ago)
        history.record(account.person_id, recipe.pk, Kind.COOKED, day)


@pytest.fixture
def steak_lover(account):
    eat(account, "Grilled steak", ["500 g sirloin steak", "1 onion", "300 g potatoes"], 4)
    return account


def test_each_course_of_the_build_is_cut_into_fifths(db):
    built = current_build()
    labels = built.step("water")["labels"][built.columns.arrays["course"] == COURSES.index("main")]
    assert np.ptp(np.bincount(labels[labels >= 0])) <= 2


def test_a_newcomer_has_no_class_and_gets_the_lighter_labels(account, owner_client):
    assert class_of(account) == "?"
    assert letters(offers(owner_client)) <= set("ABC")
    assert "a typical main" in owner_client.get("/shop/").text


def test_the_class_follows_what_is_cooked_at_once(steak_lover):
    assert class_of(steak_lover) == "E"
    eat(steak_lover, "Salad", ["200 g tomatoes"], 5)
    assert class_of(steak_lover) == "A"


def test_a_steak_lover_is_led_to_chicken_before_lentils(steak_lover, owner_client):
    shown = offers(owner_client)
    assert letters(shown) <= set("ACD")
    assert not any("vegetarian" in card.recipe.diets for card in shown[:4])
    assert any("chicken" in food for card in shown[:6] for food in card.recipe.food_grams)


def test_each_card_says_what_it_saves_and_why(steak_lover, owner_client):
    usual = litres_of(Recipe.objects.filter(owner=steak_lover.person).first())
    for card in offers(owner_client):
        assert card.saved == pytest.approx(usual - litres_of(card.recipe))
    page = owner_client.get("/shop/").text
    assert page.count("L on your usual main") == page.count("for your taste") == 12
    assert "like your “Grilled steak" in page
    ranks = [card.taste_rank for card in offers(owner_client, mode="off")]
    assert ranks == sorted(ranks)
    assert ranks[0] == 1


def test_hold_never_goes_above_the_class(account, owner_client):
    eat(account, "Salad", ["200 g tomatoes"], 3)
    assert letters(offers(owner_client, mode="hold")) == {"A"}


def test_the_slider_trades_taste_for_litres(steak_lover, owner_client):
    off = offers(owner_client, mode="off")
    slid = [offers(owner_client, mode="slider", strength=strength) for strength in (0, 50, 100)]
    assert [card.recipe for card in slid[0]] == [card.recipe for card in off]
    none, half, full = (sum(litres_of(card.recipe) for card in cards) for cards in slid)
    assert none > half > full


@pytest.mark.parametrize("mode", ["off", "hold", "step_down", "slider"])
def test_no_mode_offers_an_allergen_or_an_excluded_dish(steak_lover, owner_client, mode):
    set_eater(steak_lover, allergens=["milk", "gluten"])
    unwanted = offers(owner_client, mode=mode)[0].recipe
    history.record(steak_lover.person_id, unwanted.pk, Kind.EXCLUDED, steak_lover.today())
    for course in ("main", "breakfast", "snack"):
        shown = [card.recipe for card in offers(owner_client, f"?course={course}")]
        assert {recipe.course for recipe in shown} == {course}
        assert unwanted not in shown
        assert not any({"milk", "gluten"} & set(recipe.allergens) for recipe in shown)


def test_pages_do_not_repeat_and_a_dish_just_cooked_rests(account, owner_client):
    first = [card.recipe for card in offers(owner_client)]
    assert not set(first) & {card.recipe for card in offers(owner_client, "?page=2")}
    history.record(account.person_id, first[0].pk, Kind.COOKED, account.today())
    assert first[0] not in [card.recipe for card in offers(owner_client, mode="off")]


def test_a_persons_own_dishes_do_not_fill_the_shelves(account, owner_client):
    eat(account, "Salad", ["200 g tomatoes"], 12)
    assert sum(card.recipe.owner_id is not None for card in offers(owner_client, mode="off")) <= 3


def test_bad_choices_are_refused(owner_client):
    assert owner_client.get("/shop/?course=soup").status_code == 404
    assert owner_client.post("/shop/", {"mode": "slider", "strength": 101}).status_code == 400


def test_the_shop_runs_a_fixed_number_of_queries(
    steak_lover, owner_client, django_assert_max_num_queries
):
    owner_client.get("/shop/")
    with django_assert_max_num_queries(16):
        owner_client.get("/shop/")


def test_a_recipe_page_breaks_litres_down_with_sources(account, owner_client):
    recipe = own_recipe(account, "Chilli", ["400 g minced beef", "200 g tomatoes"])
    address = f"/shop/recipes/{recipe.pk}/"
    assert address in owner_client.get(recipe.get_absolute_url()).text
    page = owner_client.get(address)
    assert page.context["breakdown"].litres == pytest.approx(recipe.nutrients["water_l"], rel=1e-3)
    assert "15,415 L/kg, Mekonnen &amp; Hoekstra · green" in page.text
    assert page.context["lighter"]
    assert "E" not in letters(page.context["lighter"])


def test_swaps_and_lighter_dishes_are_checked_against_the_household(account, owner_client):
    recipe = own_recipe(account, "Roast", ["400 g chicken breast", "500 ml milk"])

    def water():
        context = owner_client.get(f"/shop/recipes/{recipe.pk}/").context
        return {c.swap.instead.key: c for c in context["swaps"]}, context["lighter"]

    swaps, _ = water()
    assert swaps["firm tofu"].new_allergens == ["soy"]
    assert swaps["firm tofu"].swap.saved == pytest.approx(0.2 * (4325 - 572), rel=0.01)
    set_eater(account, allergens=["soy", "gluten"], avoided=["family:chickpea"])
    swaps, lighter = water()
    assert set(swaps) == {"mushroom"}
    assert not any({"soy", "gluten"} & set(card.recipe.allergens) for card in lighter)


@pytest.mark.parametrize(("step", "offered"), [("Fry until cooked.", True), ("Serve raw.", False)])
def test_no_poultry_stands_in_for_meat_that_is_eaten_raw(account, owner_client, step, offered):
    recipe = own_recipe(account, "Beef", ["300 g beef tenderloin"], steps=[step])
    swaps = owner_client.get(f"/shop/recipes/{recipe.pk}/").context["swaps"]
    assert swaps and any(c.swap.instead.family == "chicken" for c in swaps) is offered


def test_an_outsider_cannot_open_or_buy_a_private_recipe(account, outsider_client):
    recipe = own_recipe(account, "Secret", ["2 eggs"])
    assert outsider_client.get(f"/shop/recipes/{recipe.pk}/").status_code == 404
    assert outsider_client.post(f"/shop/basket/{recipe.pk}/add/").status_code == 404


def test_the_method_page_gives_the_cut_points(owner_client):
    cut = current_build().step("water")["cuts"][COURSES.index("main"), 0]
    assert f"{cut:,.0f} L" in owner_client.get("/shop/method/").text


def test_weights_set_in_the_admin_change_classes_after_a_build(steak_lover, admin_client, rebuild):
    eat(steak_lover, "Salad", ["200 g tomatoes"], 3)
    address = admin_client.get("/admin/sustainability/watersettings/").url
    admin_client.post(address, {f"weight_{x}": 0.5 if x == "e" else 1 for x in "abcde"})
    assert Job.objects.filter(kind="build", state="queued").exists()
    assert class_of(steak_lover) == "E"
    rebuild()
    assert class_of(steak_lover) == "A"
