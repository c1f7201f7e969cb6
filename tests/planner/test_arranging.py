from collections import Counter

import pytest

from foodsite.accounts.models import Eater
from foodsite.recipes import derive
from foodsite.recipes.models import Recipe
from planner.assessment import day_measures, intake
from planner.plan import PlannedDish, PlannedMeal, dishes_of, meals_on
from planner.presenting import complaints
from planner.queries import batches
from planner.summary import litres
from tests.factories import draft, own_recipe, set_eater


def starter(words):
    return Recipe.objects.filter(title__icontains=words, course="main").first()


def test_a_week_has_28_different_dishes_that_belong_in_their_slots(cook):
    week = cook.plan()
    assert len({meal.main.recipe_id for meal in week.plan.values()}) == 28
    for key, dish in dishes_of(week.plan):
        # An extra snack is anything that may stand beside breakfast.
        is_extra = key.slot == "snack" and dish != week.plan[key].main
        assert ("breakfast" if is_extra else key.slot) in week.recipes[dish.recipe_id].slots
        assert all(0.5 <= servings <= 2 for servings in dish.portions.values())


def test_the_next_week_differs_and_the_first_is_kept(cook):
    first = cook.plan().plan
    cook.plan(7)
    assert cook.week().plan == first
    assert len(set(cook.mains()) & set(cook.mains(day=7))) <= 1


def test_planning_twice_changes_nothing_but_planning_again_does(cook):
    first = cook.plan().plan
    assert cook.plan().plan == first
    assert cook.plan(again="").plan != first


def test_cooking_less_means_leftovers_and_rotating_breakfasts(cook):
    cook.routine(cook_less=True, cooking_nights=3)
    week = cook.plan()
    leftovers = [(key, dish) for key, dish in dishes_of(week.plan) if dish.leftover_of]
    assert Counter(key.slot for key, _ in leftovers)["dinner"] >= 3
    assert Counter(key.slot for key, _ in leftovers)["lunch"] >= 2
    for key, dish in leftovers:
        keeps = 1 if "rice" in week.recipes[dish.recipe_id].flags else 3
        assert 1 <= (key.date - dish.leftover_of.date).days <= keeps
        assert week.plan[dish.leftover_of].main.recipe_id == dish.recipe_id
    assert len(set(cook.mains("breakfast"))) in (2, 3)


def test_a_pot_is_bought_once_and_counted_on_the_day_eaten(cook):
    cook.routine(cook_less=True)
    week = cook.plan()
    key, dish = next((key, dish) for key, dish in dishes_of(week.plan) if dish.leftover_of)
    (batch,) = [
        b for b in batches(cook.account, week.first, week.last) if b.recipe_id == dish.recipe_id
    ]
    eaten = [d for _, d in dishes_of(week.plan) if d.recipe_id == dish.recipe_id]
    assert batch.servings == sum(sum(d.portions.values()) for d in eaten)
    assert key in batch.meals
    assert f"?servings={batch.servings:g}" in cook.page()


def test_changing_a_pot_replaces_its_leftovers(cook):
    cook.routine(cook_less=True)
    pot = next(dish.leftover_of for _, dish in dishes_of(cook.plan().plan) if dish.leftover_of)
    old = cook.week().plan[pot].main.recipe_id
    cook.press("change", pot.date.day - 4, pot.slot)
    assert old not in {dish.recipe_id for _, dish in dishes_of(cook.week().plan)}


def test_time_limits_and_chosen_slots_hold(cook):
    cook.routine(weekday_minutes=20, slots=["lunch", "dinner"])
    week = cook.plan()
    assert {key.slot for key in week.plan} == {"lunch", "dinner"}
    weekdays = [meal for key, meal in week.plan.items() if key.date.weekday() < 5]
    assert max(week.recipes[meal.main.recipe_id].minutes for meal in weekdays) <= 20
    assert "Part of the day" in cook.page()


def test_tacos_pinned_to_thursday_come_every_thursday(cook):
    tacos = starter("tacos")
    cook.place(tacos, 3)
    cook.plan(7)
    cook.press("pin", 3)
    cook.plan(14)
    for day in (3, 10, 17):
        week = cook.week(day)
        assert cook.recipe(day) == tacos
        assert complaints(week, meals_on(week.plan, cook.key(day).date)) == []


def test_a_pin_never_overrides_a_later_allergy(cook):
    fish = starter("salmon")
    cook.place(fish, 3)
    cook.press("pin", 3)
    cook.edit_eater(allergens=["fish"])
    cook.plan(7)
    assert fish not in (cook.recipe(3), cook.recipe(10))
    assert "We left out your favourite" in cook.page(7)


def test_placing_an_allergen_needs_consent_and_stays_marked(cook):
    set_eater(cook.account, allergens=["sesame"])
    recipe = own_recipe(cook.account, "Chickpea bowl", ["400 g chickpeas", "3 tbsp tahini"])
    assert "Tick the box" in cook.place(recipe, 1)
    assert cook.week().plan == {}
    cook.place(recipe, 1, anyway="on")
    assert "Contains sesame (tahini)" in cook.page()


def test_a_placed_dish_that_breaks_a_limit_has_the_miss_named(cook):
    brine = own_recipe(cook.account, "Salty rice", ["200 g rice", "6 tsp salt"])
    page = cook.place(brine, 0)
    assert "over the limit (at most 2,300 mg). Salty rice gives" in page


def test_an_unknown_figure_never_satisfies_a_limit(cook):
    vague = own_recipe(cook.account, "Mystery rice", ["200 g rice", "2 glorps of flimflam"])
    assert "Sodium is not known for Mystery rice" in cook.place(vague, 0)


def test_a_new_allergy_replaces_planned_meals_at_once_even_kept_ones(cook):
    cook.plan()
    for day in range(7):
        cook.press("keep", day, "day")
    page = cook.edit_eater(allergens=["milk", "gluten"], avoided="tomato")
    assert "We rechecked your plan" in page
    assert "no longer" in cook.undo()
    for recipe in cook.week().recipes.values():
        assert not {"milk", "gluten"} & set(recipe.allergens)
        assert "family:tomato" not in recipe.traces


def test_a_new_condition_brings_the_week_within_its_limits(cook):
    cook.plan()
    cook.edit_eater(conditions=["hypertension", "diabetes"])
    week = cook.week()
    assert [complaints(week, meals_on(week.plan, day)) for day in week.days] == [[]] * 7


def test_eating_out_keeps_its_share_of_the_day(cook):
    cook.plan()
    cook.press("skip", 0)
    week, (eater,) = cook.week(), cook.account.household
    energy, *_ = day_measures(
        meals_on(week.plan, week.first), eater.pk, eater.targets, week.recipes
    )
    assert (energy.low, energy.high) == pytest.approx((1800 * 0.65, 2200 * 0.65))
    assert energy.met
    cook.press("skip", 0, skipped="0")
    assert cook.meal(0).main


def test_moving_swaps_two_meals(cook):
    cook.plan()
    monday, friday = cook.recipe(0), cook.recipe(4)
    cook.press("move", 0, to="2027-01-08 dinner")
    assert (cook.recipe(0), cook.recipe(4)) == (friday, monday)


def test_shifting_moves_dinners_a_day_on_past_a_kept_one(cook):
    cook.plan()
    cook.press("keep", 3)
    before = cook.mains()
    cook.press("shift", 1)
    assert cook.meal(1).skipped
    assert cook.mains() == [before[0], before[1], before[3], before[2], before[4], before[5]]


def test_a_household_shares_dishes_with_own_portions_and_everyones_bars(cook):
    set_eater(cook.account, own_kcal=2800)
    small = Eater.objects.create(
        account=cook.account, name="Bo", own_kcal=1500, conditions=["diabetes"]
    )
    child = Eater.objects.create(account=cook.account, name="Kit", age=3, allergens=["peanuts"])
    cook.plan()
    cook.press("seat", 0, "lunch", eating=[small.pk], every_week="on")
    week = cook.week()
    assert cook.meal(0, "lunch").main.portions.keys() == {small.pk}
    assert cook.plan(7).plan[cook.key(7, "lunch")].main.portions.keys() == {small.pk}
    assert cook.meal(1).main.portions[child.pk] <= cook.meal(1).main.portions[small.pk]
    assert [complaints(week, meals_on(week.plan, day)) for day in week.days] == [[]] * 7
    for recipe in week.recipes.values():
        assert not {"peanuts", "whole_nuts", "raw_animal"} & {*recipe.allergens, *recipe.flags}
    assert "<b>Kit:</b> checked for peanuts" in cook.page()


def test_each_eaters_day_adds_up_from_their_own_portions():
    recipes = {
        kcal: Recipe(title="", nutrients={"kcal": kcal}) for kcal in (150, 350, 450, 550, 700)
    }
    meals = [PlannedMeal([PlannedDish(kcal, {1: 1, 2: 1})]) for kcal in (350, 550)]
    meals.append(PlannedMeal([PlannedDish(700, {1: 1, 2: 1.5})]))
    assert [intake(meals, eater, "kcal", recipes).total for eater in (1, 2)] == [1600, 1950]
    with_side = PlannedMeal([PlannedDish(450, {1: 1}), PlannedDish(150, {1: 1}, side=True)])
    assert intake([with_side], 1, "kcal", recipes).total == 600


def test_lighter_on_water_saves_litres_and_costs_no_limit(cook):
    set_eater(cook.account, conditions=["osteoporosis"])
    usual = litres(cook.plan())
    week = cook.plan(again="", water="1")
    assert litres(week) < 0.8 * usual
    assert [complaints(week, meals_on(week.plan, day)) for day in week.days] == [[]] * 7


def test_a_recipe_changed_behind_the_arrays_is_rechecked_on_its_row(cook):
    set_eater(cook.account, allergens=["peanuts"])
    chosen = set(cook.plan().recipes)
    cook.account.days.all().delete()
    Recipe.objects.filter(pk__in=chosen).update(allergens=["peanuts"])
    week = cook.plan()
    assert not chosen & week.recipes.keys()
    assert all(meal.main for meal in week.plan.values())


@pytest.mark.parametrize("path", ["/profile/eaters/new/", "/welcome/another/"])
def test_someone_who_joins_gets_portions_and_their_allergy_holds_at_once(cook, path):
    cook.plan()
    cook.client.post(path, {"name": "Kit", "allergens": ["milk"]})
    week, newcomer = cook.week(), cook.account.household[1]
    assert not any("milk" in recipe.allergens for recipe in week.recipes.values())
    assert all(newcomer.pk in dish.portions for _, dish in dishes_of(week.plan))
    assert cook.client.post(f"/profile/eaters/{newcomer.pk}/remove/").status_code == 302
    assert all(len(dish.portions) == 1 for _, dish in dishes_of(cook.week().plan))


def test_accepting_an_unchecked_dish_does_not_cover_a_later_diet(cook):
    set_eater(cook.account, allergens=["sesame"])
    vague = own_recipe(cook.account, "Mystery beef", ["300 g beef", "2 glorps"])
    cook.place(vague, 1, anyway="on")
    cook.edit_eater(allergens=["sesame"], age=40)
    assert cook.recipe(1) == vague
    cook.edit_eater(allergens=["sesame"], diets=["vegetarian"])
    assert cook.recipe(1) != vague


def test_a_public_recipe_that_gains_an_allergen_is_marked_and_then_replaced(cook, rebuild):
    set_eater(cook.account, allergens=["sesame"])
    cook.plan()
    recipe = cook.recipe(2)
    derive.rewrite({recipe.pk: draft(recipe.title, ["200 g rice", "2 tbsp tahini"])})
    assert "Contains sesame (tahini)" in cook.page()
    rebuild()
    assert cook.recipe(2) != recipe
