import pytest
from django.urls import reverse

from foodsite.recipes.models import Recipe
from tests.factories import own_recipe, set_eater
from tests.travel.cookbook import dish, dishes_of, every_page
from travel.models import SurveyAnswer

TRIP = "/explore/china/trip/"


@pytest.fixture
def frog(db):
    return dish("baochao-tianji")


def at(recipe, action=""):
    return f"/explore/dishes/{recipe.pk}/{action and action + '/'}"


def test_a_saved_dish_is_listed_once_with_its_local_name(account, traveller, frog):
    for _ in range(2):
        traveller.post(at(frog, "save"))
    assert account.trip_dishes.count() == 1
    assert frog.local_name in traveller.get(TRIP).text
    assert frog.local_name in traveller.get("/explore/east-asia/trip/").text
    assert "1 dish saved" in traveller.get("/explore/").text
    traveller.post(at(frog, "save"), {"undo": ""})
    assert "No dishes saved yet" in traveller.get(TRIP).text


def test_a_new_allergy_marks_a_dish_that_was_saved_before(account, traveller, frog):
    traveller.post(at(frog, "save"))
    set_eater(account, allergens=["soy"])
    for address in (TRIP, at(frog)):
        page = traveller.get(address).text
        assert "Contains soy" in page and "Cook it at home" not in page


def test_tried_it_joins_the_history_and_can_be_undone(traveller, frog):
    def state():
        offered = [portrait.recipe for portrait in every_page(traveller, "china")]
        return frog in offered, len(traveller.get("/explore/").context["palate"].history)

    _, known = state()
    traveller.post(at(frog, "tried"))
    assert state() == (False, known + 1)
    assert traveller.get(at(frog)).context["dish"].like != frog
    traveller.post(at(frog, "tried"), {"undo": ""})
    assert state() == (True, known)


def test_a_dish_shows_its_profile_and_leads_to_the_plan(traveller, frog):
    page = traveller.get(at(frog)).text
    assert page.count("your usual is") == 8
    assert reverse("place", args=[frog.pk]) in page


def test_a_dish_opens_with_no_history_and_after_it_is_retired(owner_client, frog, rebuild):
    assert frog.local_name in owner_client.get(at(frog)).text
    owner_client.post(at(frog, "save"))
    Recipe.objects.filter(pk=frog.pk).update(retired=True)
    rebuild()
    assert frog.local_name in owner_client.get(at(frog)).text
    assert frog.local_name in owner_client.get(TRIP).text


def test_a_later_answer_replaces_the_first_and_half_an_answer_is_refused(traveller, frog):
    traveller.post(at(frog, "survey"), {"taste": 4, "ingredients": 4})
    traveller.post(at(frog, "survey"), {"taste": 1, "ingredients": 3})
    assert "required" in traveller.post(at(frog, "survey"), {"taste": 2}).text
    assert list(SurveyAnswer.objects.values_list("taste", "ingredients")) == [(1, 3)]
    traveller.post(at(frog, "survey"), {"undo": ""})
    assert not SurveyAnswer.objects.exists()


@pytest.mark.parametrize(
    ("taste", "ingredients", "wanted"),
    [(1, 1, (True, True)), (2, 3, (True, False)), (3, 2, (False, True)), (1, 4, (False, False))],
)
def test_relevance_is_the_papers(taste, ingredients, wanted):
    answer = SurveyAnswer(taste=taste, ingredients=ingredients)
    assert (answer.wanted_in("ingredients"), answer.wanted_in("taste")) == wanted


@pytest.mark.parametrize("back", [TRIP, "https://example.com/explore/", "/profile/"])
def test_without_javascript_a_button_returns_only_to_an_explore_page(traveller, frog, back):
    response = traveller.post(at(frog, "save"), {"next": back})
    assert response.url == (back if back == TRIP else at(frog))


def test_an_outsider_sees_and_changes_nothing(account, traveller, outsider_client, frog):
    traveller.post(at(frog, "save"))
    outsider_client.post(at(frog, "save"), {"undo": ""})
    assert account.trip_dishes.exists() and frog.title not in outsider_client.get(TRIP).text
    own = own_recipe(account, "My dumplings", ["200 g flour"], cuisine="chinese")
    assert outsider_client.get(at(own)).status_code == 404
    for action in ("save", "tried", "survey"):
        assert outsider_client.post(at(own, action)).status_code == 404


def test_a_regions_trip_has_a_card_for_each_language_on_the_list(account, traveller):
    set_eater(account, allergens=["peanuts"])
    for cuisine in ("italian", "greek", "italian"):
        traveller.post(at(dishes_of(cuisine)[0], "save"))
    response = traveller.get("/explore/europe/trip/")
    assert [card.language for card in response.context["cards"]] == ["it", "el"]
    assert all(words in response.text for words in ("Arachidi", "Peanuts", "model-translated"))
