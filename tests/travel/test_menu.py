import pytest

from foodsite.recipes.models import Dataset, Recipe
from foodsite.recommend.data import Kind
from tests.factories import draft, own_recipe, public_recipes, set_eater
from tests.travel.cookbook import dish, dishes_of, eat, every_page
from travel import menu
from travel.maths.novelty import METHODS

CHINA = "/explore/china/"
RICE, FROG, STINKY_TOFU = "egg-fried-rice", "baochao-tianji", "chou-doufu"
CENTURY_EGGS = ("pidan-shourou-zhou", "pidan-doufu")
NOODLES = ["200 g rice noodles", "100 g bok choy", "1 tbsp soy sauce"]


def ids(portraits):
    return [portrait.recipe.source_id for portrait in portraits]


@pytest.mark.parametrize(("mood", "winner"), [("ingredients", FROG), ("taste", STINKY_TOFU)])
def test_the_papers_example(traveller, mood, winner):
    ranked = every_page(traveller, "china", mood=mood)
    order = ids(ranked)
    assert all(order.index(winner) < order.index(other) for other in (RICE, *CENTURY_EGGS))
    assert {ranked[order.index(egg)].quadrant[0] for egg in CENTURY_EGGS} == {"leap"}


def test_a_dish_is_explained_by_the_persons_own_dishes(traveller):
    found = {p.recipe.source_id: p for p in every_page(traveller, "china")}
    assert "frog" in found[FROG].new_foods[0]
    assert not {"salt", "spring onion", "white rice"} & set(found[FROG].new_foods)
    assert {portrait.like.cuisine for portrait in found.values()} == {"japanese"}
    assert "more pungent" in [bar.words for bar in found[STINKY_TOFU].bars]


def test_the_ranking_follows_the_history(account, owner_client, outsider, outsider_client):
    eat(account, dishes_of("british"))
    eat(outsider, dishes_of("thai"))
    assert ids(every_page(owner_client, "china")) != ids(every_page(outsider_client, "china"))


def test_each_method_ranks_every_dish_of_a_region_once_in_its_own_order(traveller):
    expected = sorted(r.source_id for r in dishes_of("chinese") + dishes_of("korean"))
    orders = [tuple(ids(every_page(traveller, "east-asia", method=name))) for name in METHODS]
    assert all(sorted(order) == expected for order in orders)
    assert len(set(orders)) == len(METHODS)


def test_daring_takes_more_risk_than_careful(traveller):
    def risk(daring):
        shown = traveller.get("/explore/europe/", {"daring": daring}).context["menu"].dishes
        return sum(portrait.point[0] for portrait in shown)

    assert risk("careful") < risk("balanced") < risk("daring")


def test_under_three_dishes_it_asks_for_more(account, owner_client):
    eat(account, dishes_of("japanese")[:2] * 3, Kind.COOKED)
    eat(account, [own_recipe(account, "Mystery", ["1 cup xyzzy"])])
    assert "We need 1 more" in owner_client.get(CHINA).text
    eat(account, [own_recipe(account, "My noodles", NOODLES)], Kind.COOKED)
    assert owner_client.get(CHINA).context["menu"].dishes


def test_history_is_what_was_eaten_and_not_disliked(account, owner_client):
    cooked, ordered, liked, loved, hated, kept, excluded, *_ = dishes_of("chinese")
    for recipe, kind, value in [
        (cooked, Kind.COOKED, None),
        (ordered, Kind.ORDERED, 1),
        (liked, Kind.LIKED, None),
        (loved, Kind.RATED, 5),
        (hated, Kind.RATED, 1),
        (kept, Kind.KEPT, None),
        (excluded, Kind.EXCLUDED, None),
    ]:
        eat(account, [recipe], kind, value)
    palate = owner_client.get(CHINA).context["palate"]
    history = set(palate.shelf.column("id")[palate.history])
    assert history == {cooked.pk, ordered.pk, liked.pk, loved.pk}
    offered = {portrait.recipe.pk for portrait in every_page(owner_client, "china")}
    assert kept.pk in offered and not offered & {*history, hated.pk, excluded.pk}


def test_everyones_allergens_and_diets_hold(account, traveller):
    set_eater(account, allergens=["peanuts", "sesame"])
    account.eaters.create(name="Sam", diets=["vegetarian"])
    recipes = [portrait.recipe for portrait in every_page(traveller, "southeast-asia")]
    assert recipes and all("vegetarian" in recipe.diets for recipe in recipes)
    assert not any({"peanuts", "sesame"} & set(recipe.allergens) for recipe in recipes)
    assert "Restaurants vary" in traveller.get("/explore/southeast-asia/").text


def test_a_dish_is_rechecked_on_its_current_row(account, traveller):
    set_eater(account, allergens=["lupin"])
    Recipe.objects.filter(source_id=FROG).update(allergens=["lupin"])
    assert FROG not in ids(every_page(traveller, "china"))


def test_looking_up_a_barred_dish_names_the_allergen(account, traveller):
    set_eater(account, allergens=["peanuts"])
    response = traveller.get(CHINA, {"q": "kung pao"})
    assert not response.context["menu"].dishes
    assert "Contains peanuts" in response.text


@pytest.mark.parametrize("name", ["stinky", "臭豆腐", "chou doufu"])
def test_a_dish_is_found_by_either_name(traveller, name):
    assert ids(every_page(traveller, "china", q=name)) == [STINKY_TOFU]


def test_one_kind_of_dish_can_be_asked_for(traveller):
    assert {p.recipe.course for p in every_page(traveller, "britain", course="main")} == {"main"}


@pytest.mark.parametrize("built", [False, True])
def test_other_collections_are_offered_on_request_or_where_they_are_all_we_have(
    traveller, rebuild, built
):
    public_recipes([draft(name, NOODLES, cuisine=name) for name in ("chinese", "cuban")])
    if built:
        rebuild()
    assert "chinese" not in ids(every_page(traveller, "china"))
    assert "chinese" in ids(every_page(traveller, "china", home_style="on"))
    assert ids(every_page(traveller, "cuba")) == ["cuban"]
    assert "/explore/cuba/" in traveller.get("/explore/").text


def test_private_and_disabled_recipes_are_not_offered(account, outsider, traveller):
    for owner in (account, outsider):
        own_recipe(owner, "Secret noodles", NOODLES, cuisine="cuban")
    assert "Nothing new to suggest" in traveller.get("/explore/cuba/").text
    Dataset.objects.update(enabled=False)
    assert every_page(traveller, "china") == []
    assert "No destinations yet" in traveller.get("/explore/").text


def test_a_large_place_says_that_it_scored_only_the_best_known(traveller, monkeypatch):
    monkeypatch.setattr(menu, "MOST_SCORED", 5)
    assert f"5 dishes (the best known of {len(dishes_of('chinese'))})" in traveller.get(CHINA).text


def test_every_listed_dish_has_a_pin_in_its_quadrant(traveller):
    response = traveller.get("/explore/europe/")
    pins = response.context["menu"].figure.pins
    assert len(pins) == menu.PAGE_SIZE
    for _, portrait, x, y in pins:
        assert (x > 186, y < 168) == (portrait.point[0] > 0, portrait.point[1] > 0)
        assert f'href="#dish-{portrait.recipe.pk}"' in response.text


@pytest.mark.parametrize("query", ["mood=x", "page=0", "method=%00", "q=" + "x" * 300])
def test_a_bad_choice_is_named_and_the_rest_still_works(traveller, query):
    response = traveller.get(f"{CHINA}?{query}")
    assert 'role="alert"' in response.text and response.context["menu"].dishes


def test_a_page_past_the_end_shows_the_last_and_an_unknown_place_is_not_found(traveller):
    assert traveller.get(CHINA, {"page": 10**30}).context["menu"].dishes
    assert traveller.get("/explore/atlantis/").status_code == 404


def test_pages_take_few_queries(traveller, django_assert_max_num_queries):
    frog = f"/explore/dishes/{dish(FROG).pk}/"
    for address in (CHINA, "/explore/", "/explore/usual/?home=thai", f"{CHINA}trip/", frog):
        assert traveller.get(address).status_code == 200
        with django_assert_max_num_queries(15):
            traveller.get(address)
