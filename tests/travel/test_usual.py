import pytest

from foodsite.recipes.models import Interaction
from foodsite.recommend.data import Kind
from tests.factories import own_recipe
from tests.travel.cookbook import dish, dishes_of, eat

USUAL = "/explore/usual/"


def recorded(account):
    return sorted(account.person.interactions.values_list("recipe_id", "kind"))


def test_choosing_a_home_cuisine_records_nothing_until_it_is_confirmed(account, owner_client):
    context = owner_client.get(USUAL, {"home": "thai"}).context
    assert recorded(account) == []
    for _ in range(2):
        owner_client.post(f"{USUAL}?home=thai", {"add": context["rest"]})
    assert recorded(account) == [(r.pk, Kind.EATEN_BEFORE) for r in dishes_of("thai")]


def test_taking_a_dish_back_leaves_its_other_history(account, owner_client):
    rice = dish("egg-fried-rice")
    eat(account, [rice], Kind.COOKED)
    eat(account, [rice])
    owner_client.post(USUAL, {"remove": rice.pk})
    assert recorded(account) == [(rice.pk, Kind.COOKED)]


def test_search_puts_titles_first_and_finds_own_recipes(account, owner_client):
    own = own_recipe(account, "Gran's <b>salmon</b>", ["200 g salmon"])
    response = owner_client.get(USUAL, {"q": "salmon"})
    titled = ["salmon" in recipe.title.lower() for recipe in response.context["dishes"]]
    assert titled == sorted(titled, reverse=True)
    assert own in response.context["dishes"] and "<b>salmon" not in response.text


def test_another_persons_recipe_cannot_be_seen_or_added(account, outsider_client):
    own = own_recipe(account, "Zebra pie", ["200 g flour"])
    assert "Zebra pie" not in outsider_client.get(USUAL, {"q": "zebra"}).text
    outsider_client.post(USUAL, {"add": f"{own.pk} {10**30}"})
    assert not Interaction.objects.exists()


@pytest.mark.parametrize("added", ["rice", "1 " * 100])
def test_a_bad_choice_is_refused_whole(account, owner_client, added):
    assert owner_client.post(USUAL, {"add": added}).status_code == 400
    assert recorded(account) == []


def test_it_leads_on_to_the_place_that_asked_for_it(traveller):
    assert "On to the Philippines" in traveller.get(USUAL, {"to": "philippines"}).text
