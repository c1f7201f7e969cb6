"""A dish that suited when it was planned must not come back after something has changed."""

from datetime import timedelta

import pytest

from foodsite.recipes import derive
from planner.actions import recheck
from tests.factories import draft, own_recipe
from tests.planner.conftest import MONDAY

PLAIN = ["300 g chicken breast", "150 g rice"]
SATAY = [*PLAIN, "100 g peanut butter"]


def dinner_tonight(cook, lines):
    cook.plan()  # first, or the recipe might be planned on other days too
    recipe = own_recipe(cook.account, "Chicken and rice", lines, slots=["dinner"])
    cook.place(recipe, 0)
    cook.press("keep", 0, kept="0")
    return recipe


def test_yesterdays_dinner_does_not_shift_past_a_new_allergy(cook, clock):
    recipe = dinner_tonight(cook, SATAY)
    clock(MONDAY + timedelta(days=1))
    cook.edit_eater(allergens=["peanuts"])
    cook.press("shift", 0)
    assert "no longer suits" in cook.last.text
    assert cook.recipe(1) != recipe


@pytest.mark.parametrize("change", ["removed", "gains an allergen"])
def test_undo_does_not_bring_back_a_recipe_that_has_changed(cook, change):
    cook.edit_eater(allergens=["peanuts"])
    recipe = dinner_tonight(cook, PLAIN)
    cook.press("skip", 0)
    undo = cook.last.context["undo"]
    if change == "removed":
        cook.client.post(f"/recipes/{recipe.pk}/remove/")
    else:
        derive.rewrite({recipe.pk: draft(recipe.title, SATAY)})
    assert "no longer be undone" in cook.undo(undo)


def test_a_removed_favourite_is_not_planned_again(cook):
    recipe = dinner_tonight(cook, PLAIN)
    cook.press("pin", 0)
    cook.client.post(f"/recipes/{recipe.pk}/remove/")
    cook.plan(7)
    assert cook.recipe(7) != recipe


def test_one_households_failure_does_not_stop_the_recheck_of_others(cook, outsider, monkeypatch):
    cook.plan()
    outsider.days.create(date=MONDAY)
    tried = []

    def fail(account):
        tried.append(account)
        raise RuntimeError

    monkeypatch.setattr(recheck, "coming_weeks", fail)
    recheck.follow_recipes()
    assert set(tried) == {cook.account, outsider}
