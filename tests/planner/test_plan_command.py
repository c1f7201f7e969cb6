import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.models import Interaction
from planner.models import Day


@pytest.fixture
def plan(db, tmp_path):
    def run(*questions):
        path, run.out = tmp_path / "profiles.jsonl", StringIO()
        path.write_text("\n".join(json.dumps(question) for question in questions))
        call_command("plan", str(path), stdout=run.out)
        return [json.loads(line) for line in run.out.getvalue().splitlines()]

    return run


def total(day, nutrient):
    dishes = [dish for meal in day["meals"] for dish in meal["dishes"]]
    return sum(dish["portions"] * dish["per_serving"][nutrient] for dish in dishes)


def test_it_plans_seven_days_within_the_limits_and_stores_nothing(plan):
    (week,) = plan({"kcal": 1500, "conditions": ["Hypertension", "obesity"]})
    assert len(week["days"]) == 7
    for day in week["days"]:
        assert [meal["slot"] for meal in day["meals"]] == list(SLOTS)
        assert 1350 <= total(day, "kcal") <= 1650
        assert total(day, "sodium_mg") <= 1500
        assert day["unmet"] == []
    assert not Day.objects.exists()
    assert not Interaction.objects.exists()


def test_the_same_seed_gives_the_same_week_and_another_does_not(plan):
    first, other, again = plan({"seed": 1}, {"seed": 2}, {"seed": 1})
    assert first == again != other


def test_an_impossible_day_names_what_it_misses(plan):
    (week,) = plan(
        {
            "kcal": 6000,
            "conditions": ["hypertension", "cardiovascular"],
            "diets": ["low_carb", "vegan"],
        }
    )
    short = [day for day in week["days"] if total(day, "kcal") < 5400]
    assert short
    assert all(any("Energy is" in miss for miss in day["unmet"]) for day in short)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"allergens": ["nuts"]}, "not one of the allergens"),
        ({"allergies": ["peanuts"]}, "not a field"),
        ({"allergens": "peanuts"}, "list of strings"),
        ({"kcal": 300}, "from 1200"),
        ({"allow_abridged": "no"}, "true or false"),
        ([], "JSON object"),
    ],
)
def test_a_bad_line_is_refused_and_the_others_answered(plan, question, message):
    with pytest.raises(CommandError, match=f"Line 1: .*{message}"):
        plan(question, {})
    assert [list(json.loads(line)) for line in plan.out.getvalue().splitlines()] == [
        ["error"],
        ["days"],
    ]
