import random

import pytest

from foodsite.accounts.models import Account
from foodsite.recipes.models import Dataset, Interaction, Person, Recipe
from foodsite.recommend.data import Kind
from planner import evaluation


def test_it_asks_for_raters_when_there_are_none(db):
    with pytest.raises(ValueError, match="imported raters"):
        evaluation.evaluate([])


def test_learning_obeys_the_scenarios_and_the_site_is_left_as_it_was(rebuild, monkeypatch):
    monkeypatch.setattr(
        evaluation, "VARIANTS", {n: evaluation.VARIANTS[n] for n in ("default", "CF")}
    )
    chance, recipes = random.Random(1), list(Recipe.objects.filter(course="breakfast")[:20])
    for name in "ab":
        person = Person.objects.create(dataset=Dataset.objects.get(), source_id=name)
        for recipe in chance.sample(recipes, 12):
            person.interactions.create(recipe=recipe, kind=Kind.RATED, value=chance.randint(2, 5))
    rebuild()
    result = evaluation.evaluate([])
    assert min(result["headline"].values()) >= 0.9
    assert result["variants"]["CF"]["scenario_5"]["healthy"] < result["headline"]["scenario_5"]
    assert "scenario" in evaluation.render(result)
    assert Interaction.objects.count() == 24
    assert not Account.objects.exists()
