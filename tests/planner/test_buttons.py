from datetime import date
from itertools import pairwise

import pytest

from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind
from planner.assessment import day_measures, unmet
from planner.models import Choice
from planner.plan import meals_on
from tests.factories import disable_cookbook, draft, public_recipes, set_eater

FOODS = [
    "chicken",
    "salmon",
    "tofu",
    "chickpeas",
    "lentils",
    "cod",
    "turkey",
    "shrimp",
    "pork",
    "beef",
]
BALANCED = {"kcal": 700, "protein_g": 35, "sat_fat_g": 4, "sodium_mg": 500}


def ten_dinners(cook, tags=lambda at: []):
    disable_cookbook()
    cook.routine(slots=["dinner"])
    lines = ["160 g rice", "200 g carrots", "2 tbsp olive oil"]
    drafts = [
        draft(
            f"{food} dinner", [f"250 g {food}", *lines], tags=tags(at), published_nutrients=BALANCED
        )
        for at, food in enumerate(FOODS)
    ]
    return public_recipes(drafts)


def missed(week):
    (eater,) = week.account.household
    days = (meals_on(week.plan, day) for day in week.days)
    return [
        m for day in days for m in unmet(day_measures(day, eater.pk, eater.targets, week.recipes))
    ]


def test_ten_dinners_fill_a_week_and_a_change_brings_none_of_the_other_six(cook):
    ten_dinners(cook)
    cook.plan()
    before = cook.mains()
    cook.press("change", 1)
    after = cook.mains()
    assert len(set(before)) == 7
    assert after[1] not in before
    assert after[:1] + after[2:] == before[:1] + before[2:]


def test_change_offers_three_alternatives_and_takes_the_one_picked(cook):
    cook.plan()
    offer = cook.client.get("/week/2027-01-05/dinner/change/").context["alternatives"]
    assert len({option.recipe.pk for option in offer} - {cook.recipe(1).pk}) == 3
    assert all(any("kcal" in effect for effect in option.effects) for option in offer)
    cook.press("change", 1, pick=offer[2].recipe.pk)
    assert cook.recipe(1) == offer[2].recipe


def test_a_pick_holds_when_the_offer_has_been_reordered_since(cook):
    rankings = cook.plan().rankings
    pick = int(rankings.shelf.column("id")[rankings.for_slot("dinner").positions[150]])
    cook.press("change", 1, pick=pick)
    assert cook.recipe(1).pk == pick


def test_change_refuses_a_pick_that_does_not_belong(cook):
    cook.plan()
    before, breakfast = cook.recipe(1), cook.recipe(1, "breakfast")
    assert "choose again" in cook.press("change", 1, pick=breakfast.pk)
    assert cook.recipe(1) == before


def test_a_changed_dish_is_demoted_and_may_return(cook, clock):
    cook.plan()
    changed = cook.recipe(0)
    cook.press("change", 0)

    def against():
        rankings = cook.week().rankings
        ranking = rankings.for_slot("dinner")
        return ranking.against[rankings.shelf.column("id")[ranking.positions] == changed.pk][0]

    assert against() >= 2
    clock(date(2027, 1, 11))
    assert against() == 0


@pytest.mark.parametrize("button", ["change", "exclude", "filter"])
@pytest.mark.parametrize("slot", ["dinner", "day"])
def test_buttons_keep_the_day_within_limits_and_leave_a_kept_meal_alone(cook, button, slot):
    set_eater(cook.account, conditions=["diabetes", "hypertension"])
    cook.plan()
    cook.press("keep", 2, "lunch")
    kept, dinner = cook.meal(2, "lunch"), cook.recipe(2)
    cook.press(button, 2, slot, any_of="vegetarian")
    assert cook.meal(2, "lunch") == kept
    assert cook.recipe(2) != dinner
    assert missed(cook.week()) == []


def test_a_kept_meal_refuses_the_other_buttons_and_counts_as_a_liking(cook):
    cook.plan()
    recipe = cook.recipe(0)
    cook.press("keep", 0)
    cook.press("keep", 0)
    assert "Unlock it first" in cook.press("exclude", 0)
    assert cook.plan(again="").plan[cook.key(0)].main.recipe_id == recipe.pk
    assert Interaction.objects.filter(recipe=recipe, kind=Kind.KEPT).count() == 1
    cook.press("keep", 0, kept="0")
    assert not Interaction.objects.filter(recipe=recipe).exists()


def test_an_excluded_recipe_leaves_every_coming_week(cook):
    cook.plan()
    recipe = cook.recipe(0)
    cook.place(recipe, 9)
    cook.press("exclude", 0)
    assert recipe.pk not in cook.mains() + cook.mains(day=7)
    assert not cook.week().rankings.eligible("dinner")[cook.week().taste.excluded].any()


def test_two_egg_breakfasts_excluded_means_no_more_but_eggs_stay_elsewhere(cook):
    cook.plan()
    eggy = [
        r for r in Recipe.objects.filter(course="breakfast") if r.food_grams.get("egg", 0) >= 100
    ]
    for day, recipe in enumerate(eggy[:2]):
        cook.place(recipe, day, "breakfast")
        cook.press("keep", day, "breakfast", kept="0")
        said = cook.press("exclude", day, "breakfast")
    assert "Learned: fewer breakfasts" in said
    week = cook.plan(7)
    assert not any("egg" in week.recipes[pk].food_grams for pk in cook.mains("breakfast", 7))
    assert {weight.slot for weight in week.weights} == {"breakfast"}
    assert "fewer breakfasts with egg" in cook.client.get("/profile/learned/").text


def test_a_filter_of_soup_or_pasta_pools_both_and_an_empty_pool_names_its_rule(cook):
    ten_dinners(cook, tags=lambda at: [["soup"], ["pasta"], [], []][min(at // 3, 3)])
    cook.plan()
    cook.press("filter", 0, any_of="soup or pasta")
    assert cook.recipe(0).tags in (["soup"], ["pasta"])
    assert cook.meal(0).main.why["of"] == 6
    before = cook.meal(1)
    said = cook.press("filter", 1, any_of="soup", most_minutes=5)
    assert "because of the filter “5 minutes or less”" in said
    assert cook.meal(1) == before


def test_a_filter_is_satisfied_then_favoured_without_taking_over_the_week(cook):
    cook.plan()
    cook.press("filter", 0, with_foods="chicken", sodium_mg_max=600, most_minutes=45)
    recipe = cook.recipe(0)
    assert "family:chicken" in recipe.traces
    assert recipe.nutrients["sodium_mg"] <= 600
    assert recipe.minutes <= 45
    assert "It matches your recent filter" in cook.page(0, "dinner/why/")
    week = cook.plan(7)
    chicken = sum("family:chicken" in week.recipes[pk].traces for pk in cook.mains(day=7))
    assert 1 <= chicken <= 5


def test_a_filter_without_an_allergen_covers_the_side_too(cook):
    set_eater(cook.account, conditions=["osteoporosis"])  # calcium draws in dairy sides
    cook.plan()
    sides = 0
    for day in range(3):
        assert "without milk" in cook.press("filter", day, "day", without_foods="dairy")
        week = cook.week()
        meals = meals_on(week.plan, cook.key(day).date).values()
        dishes = [week.recipes[dish.recipe_id] for meal in meals for dish in meal.dishes]
        sides += len(dishes) - len(meals)
        assert [recipe.title for recipe in dishes if "milk" in recipe.allergens] == []
    assert sides


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "at least one box"),
        ({"with_foods": "chikcen"}, "Did you mean"),
        ({"kcal_max": "x"}, "number"),
    ],
)
def test_a_bad_filter_says_why_and_changes_nothing(cook, data, message):
    before = cook.plan().plan
    assert message in cook.press("filter", 0, **data)
    assert cook.week().plan == before
    assert not Choice.objects.exists()


@pytest.mark.parametrize("button", ["keep", "change", "exclude", "filter", "skip", "shift"])
def test_undo_restores_the_plan_and_forgets_the_lesson(cook, button):
    cook.routine(cook_less=True)
    before = cook.plan().plan
    cook.press(button, 0, any_of="soup")
    assert cook.week().plan != before
    assert "Undone" in cook.undo()
    assert cook.week().plan == before
    assert not Choice.objects.exists()
    assert not Interaction.objects.exists()


def test_only_the_latest_change_can_be_undone_and_only_by_its_owner(cook, stranger):
    cook.plan()
    cook.press("change", 0)
    earlier = cook.last.context["undo"]
    cook.press("exclude", 3)
    now = cook.week().plan
    assert "no longer" in cook.undo(earlier)
    assert "no longer" in stranger.undo(cook.last.context["undo"])
    assert cook.week().plan == now


@pytest.mark.parametrize("button", ["exclude", "change"])
def test_a_double_click_or_a_stale_tab_acts_once(cook, button):
    cook.plan()
    seen = cook.meal(0).stamp
    cook.press(button, 0, seen=seen)
    once = cook.week().plan
    assert "already changed" in cook.press(button, 0, seen=seen)
    assert cook.week().plan == once
    assert Choice.objects.count() == 1


def test_a_side_changes_alone(cook):
    set_eater(cook.account, conditions=["osteoporosis"], own_kcal=2800, diets=["vegan"])
    key, meal = next(item for item in cook.plan().plan.items() if item[1].side)
    cook.press("change", key.date.day - 4, key.slot, side="1")
    after = cook.week().plan[key]
    assert after.main.recipe_id == meal.main.recipe_id
    assert after.side.recipe_id != meal.side.recipe_id


def test_scarce_dishes_rotate_with_a_warning_that_names_the_rule(cook):
    ten_dinners(cook)
    set_eater(cook.account, diets=["vegan"])
    cook.plan()
    mains = cook.mains()
    assert len(set(mains)) == 3
    assert all(today != tomorrow for today, tomorrow in pairwise(mains))
    assert "Only 3 dinners are left, mostly because of the vegan diet" in cook.page()


def test_excluding_the_last_recipe_leaves_the_slot_empty_and_says_so(cook):
    ten_dinners(cook)
    set_eater(cook.account, diets=["vegan"], avoided=["family:lentil", "family:soy"])
    cook.plan()
    assert "No other dinner fits" in cook.press("change", 0)
    cook.press("exclude", 0)
    assert cook.mains() == []
    assert "No dinner is left, because of the recipes you excluded" in cook.page()


def test_a_day_that_has_passed_cannot_be_changed(cook, clock):
    cook.plan()
    clock(date(2027, 1, 6))
    assert "That day has passed" in cook.press("exclude", 0)
    assert not Choice.objects.exists()


def test_everything_learned_can_be_removed(cook):
    cook.plan()
    for day in range(3):
        cook.press("exclude", day)
    cook.press("filter", 3, any_of="soup")
    page = cook.client.get("/profile/learned/")
    assert "7 days left" in page.text
    while weights := cook.week().weights:
        fields = {name: getattr(weights[0], name) for name in ("kind", "slot", "subject")}
        cook.client.post("/profile/learned/", fields)
        assert weights[0] not in cook.week().weights
    for row in page.context["exclusions"]:
        cook.client.post("/profile/learned/", {"interaction": row.pk})
    assert not cook.week().taste.excluded.any()


def test_buttons_work_without_javascript(cook):
    cook.plan()
    data = {"seen": cook.meal(0).stamp}
    page = cook.client.post("/week/2027-01-04/dinner/exclude/", data, follow=True).text
    assert "will not be suggested again" in page
    assert ">Undo<" in page
