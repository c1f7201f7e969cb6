"""A small seeded run of the benchmarks, and proof that their checker can see a fault."""

import json
from dataclasses import replace
from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from benchmarks import sequences
from benchmarks.sequence_steps import Steps
from foodsite.accounts.health.bars import Bars
from foodsite.accounts.health.profile import CONDITIONS
from foodsite.accounts.models import Account
from tests.planner import checker
from tests.planner.checker import Dish, Meal, Recipe
from tests.planner.checker_limits import Eater, day_misses
from tests.planner.checker_words import accuses

MONDAY = date(2027, 1, 4)
FIGURES = {
    "kcal": 500, "protein_g": 20, "carb_g": 65, "sat_fat_g": 4, "free_sugar_g": 8,
    "sodium_mg": 450, "calcium_mg": 200, "red_meat_g": 0,
}  # fmt: skip
STEW = Recipe(1, "Stew", ["1 onion"], FIGURES, diets=["vegetarian"])


def tally_of(numbers, length):
    *_, tally = sequences.run(numbers, length, pages_every=10)
    return tally


def kinds(faults):
    return {fault.kind for fault in faults}


def test_no_sequence_of_actions_breaks_a_rule(db):
    tally = tally_of(range(30), length=7)
    assert tally.faults == []
    assert set(tally.actions) >= set(Steps.ODDS)


def test_the_command_plans_within_the_limits_of_each_condition(db, tmp_path, capsys):
    questions = [
        {"kcal": kcal, "conditions": conditions}
        for kcal in (1500, 2000, 2800)
        for conditions in ([], *([name] for name in CONDITIONS))
    ]
    (path := tmp_path / "questions").write_text("\n".join(map(json.dumps, questions)))
    call_command("plan", str(path), stdout=(printed := StringIO()))
    for question, line in zip(questions, printed.getvalue().splitlines(), strict=True):
        assert checker.judge_answer(question, json.loads(line)) == ([], 0), question


def test_a_planner_that_ignores_allergies_is_caught(db, monkeypatch):
    monkeypatch.setattr(Account, "bars", lambda self: Bars())
    faults = [fault for _, fault, _ in tally_of(range(1, 7), length=0).faults]
    assert kinds(faults) >= {"allergen", "ingredient word"}


@pytest.mark.parametrize(
    ("eater", "missed"),
    [
        (Eater(), set()),
        (Eater(own_kcal=2800), {"kcal"}),
        (Eater(conditions=["hypertension"]), {"sodium_mg"}),
        (Eater(conditions=["cardiovascular"]), {"sat_fat_g"}),
        (Eater(conditions=["diabetes"]), {"carb_g"}),
        (Eater(conditions=["dental"]), {"free_sugar_g"}),
        (Eater(conditions=["osteoporosis"]), {"calcium_mg"}),
        (Eater(conditions=["osteoporosis"], circumstances=["kidney_disease"]), set()),
        (Eater(conditions=["obesity"]), {"kcal"}),
        (Eater(conditions=["obesity", "cancer"]), set()),
        (Eater(own_figures={"potassium_mg:max": 3000}), {"potassium_mg"}),
    ],
)
def test_the_checker_sees_each_missed_limit(eater, missed):
    misses = day_misses(eater, {slot: [(STEW, 1)] for slot in checker.SLOTS})
    assert {miss.limit.nutrient for miss in misses} == missed
    assert len(list(checker.unnamed(misses, said=[]))) == len(misses)


@pytest.mark.parametrize(
    ("facts", "eater", "kind"),
    [
        ({"allergens": ["soy"]}, Eater(allergens=["soy"]), "allergen"),
        ({"lines": ["2 tbsp tahini"]}, Eater(allergens=["sesame"]), "ingredient word"),
        ({"traces": ["kiwi"]}, Eater(avoided=["kiwi"]), "avoided food"),
        ({}, Eater(diets=["vegan"]), "diet"),
        ({"flags": ["whole_nuts"]}, Eater(child=True, age=3), "barred food"),
        ({"recognised": False}, Eater(diets=["vegetarian"]), "not checked"),
        ({"abridged": True}, Eater(allergens=["soy"]), "abridged"),
    ],
)
def test_the_checker_sees_each_broken_bar(facts, eater, kind):
    assert kinds(checker.bar_faults(replace(STEW, **facts), "lunch", {1: eater})) == {kind}


def test_the_checker_keeps_leftovers_three_days_and_rice_one():
    def faults(recipe, days, cooked=None):
        pot = MONDAY, "dinner"
        plan = {
            pot: Meal([Dish(cooked or recipe, {1: 1})]),
            (MONDAY + timedelta(days), "lunch"): Meal([Dish(recipe, {1: 1}, leftover_of=pot)]),
        }
        return kinds(checker.leftover_faults(plan, MONDAY))

    rice = replace(STEW, flags=["rice"])
    assert faults(STEW, 3) == faults(rice, 1) == set()
    assert faults(STEW, 4) == faults(rice, 2) == {"leftover too old"}
    assert faults(STEW, 0) == faults(STEW, 1, cooked=rice) == {"leftover never cooked"}


@pytest.mark.parametrize(
    ("name", "line"),
    [("milk", "coconut milk"), ("eggs", "eggplant"), ("tree_nuts", "nutmeg"),
     ("gluten", "buckwheat flour"), ("milk", "peanut butter"), ("molluscs", "oyster mushrooms")],
)  # fmt: skip
def test_the_word_list_passes_look_alikes(name, line):
    assert not accuses(name, line)
