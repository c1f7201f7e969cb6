import re
from io import BytesIO

import pytest

from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind
from planner.models import Choice, Pin, Routine
from tests.factories import disable_cookbook, set_eater


def test_a_visitor_sees_the_landing_page_and_a_newcomer_the_welcome(client, owner_client):
    assert "Plan my first week" in client.get("/").text
    assert owner_client.get("/").url == "/welcome/"


def test_every_welcome_step_can_be_skipped(cook):
    page = cook.client.post("/welcome/taste/", follow=True)
    assert len(page.context["days"]) == 7


def test_welcome_offers_only_suitable_dishes_and_learns_from_the_picks(cook):
    cook.client.post("/welcome/", {"name": "Ana", "allergens": ["eggs"], "diets": ["vegetarian"]})
    offered = [card.recipe for card in cook.client.get("/welcome/taste/").context["cards"]]
    assert len(offered) == 24
    assert all("vegetarian" in r.diets and "eggs" not in r.allergens for r in offered)
    cook.client.post("/welcome/taste/", {"liked": [offered[0].pk, "x"]})
    assert Interaction.objects.get(kind=Kind.LIKED).recipe == offered[0]


def test_liked_dishes_shape_the_week_and_are_named_as_reasons(cook):
    indian = list(Recipe.objects.filter(cuisine="indian", course="main")[:5])
    cook.client.post("/welcome/taste/", {"liked": [recipe.pk for recipe in indian]})
    days = [day for day in range(7) if cook.recipe(day).cuisine == "indian"]
    assert days
    reasons = cook.client.get(f"/week/{cook.key(days[0]).date}/dinner/why/").context["reasons"]
    assert {reason.recipe for reason in reasons} & set(indian)


def test_why_this_says_what_the_dish_does_for_the_condition(cook):
    set_eater(cook.account, conditions=["hypertension"])
    cook.plan()
    meal, week = cook.meal(0), cook.week()
    sodium = sum(
        week.recipes[d.recipe_id].nutrients["sodium_mg"] * sum(d.portions.values())
        for d in meal.dishes
    )
    expected = f"For high blood pressure, it has {sodium:,.0f} mg sodium, {sodium / 1500:.0%}"
    assert expected in cook.page(0, "dinner/why/")


def test_the_days_targets_give_each_nutrient_one_row(cook):
    set_eater(cook.account, conditions=["obesity"], weight_kg=100, height_cm=170)
    cook.plan()
    page = cook.page(0, "day/targets/")
    assert page.count("<b>Protein</b>") == 1
    assert re.search(r"Protein</b> <small>limit: \d+ to \d+ g; aim: at least \d+ g", page)


def test_a_day_with_no_dish_gets_one_plain_warning(cook):
    disable_cookbook()
    cook.plan()
    page = cook.page()
    assert page.count("No recipe fits any meal of this day") == 7
    assert "bigger portion" not in page


def test_another_account_sees_and_changes_nothing(cook, stranger):
    before = cook.plan().plan
    cook.press("pin", 0)
    cook.press("exclude", 1)
    exclusion = Interaction.objects.get()
    assert "Nothing planned yet" in stranger.page()
    assert stranger.client.post("/week/2027-01-04/lunch/exclude/").status_code == 404
    assert exclusion.recipe.title not in stranger.client.get("/profile/learned/").text
    stranger.client.post("/profile/learned/", {"interaction": exclusion.pk})
    stranger.client.post(f"/profile/routine/pins/{Pin.objects.get().pk}/remove/")
    assert Pin.objects.exists()
    assert Interaction.objects.exists()
    assert cook.meal(0, "lunch") == before[cook.key(0, "lunch")]


@pytest.mark.parametrize(
    ("path", "queries"),
    [("", 19), ("summary/", 15), ("dinner/change/", 18), ("dinner/why/", 16), ("day/targets/", 7)],
)
def test_pages_make_a_fixed_number_of_queries(cook, django_assert_max_num_queries, path, queries):
    cook.plan()
    cook.page(0, path)
    with django_assert_max_num_queries(queries):
        cook.page(0, path)


def test_a_plan_moves_to_another_account_whole(cook, stranger):
    cook.routine(cook_less=True, weekday_minutes=45)
    cook.plan()
    cook.press("pin", 3)
    cook.press("exclude", 0)
    cook.press("filter", 1, any_of="soup", kcal_max=700)
    download = b"".join(cook.client.get("/profile/data/download/"))
    for _ in range(2):
        upload = BytesIO(download)
        upload.name = "foodsite.zip"
        stranger.client.post("/recipes/import/", {"upload": [upload]})

    def outline(week):
        return {
            key: (
                meal.kept,
                [(d.recipe_id, [*d.portions.values()], d.leftover_of) for d in meal.dishes],
            )
            for key, meal in week.plan.items()
        }

    assert outline(stranger.week()) == outline(cook.week())
    assert stranger.week().weights == cook.week().weights
    assert Routine.of(stranger.account).weekday_minutes == 45
    assert Pin.objects.count() == 2
    assert Choice.objects.count() == 6
