from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from foodsite.catalogue import own_history
from foodsite.catalogue.cards import best
from foodsite.catalogue.training import interaction_table
from foodsite.recipes import history
from foodsite.recipes.models import Interaction, Recipe


def test_a_remembered_history_follows_new_changed_and_removed_ratings(account, monkeypatch):
    monkeypatch.setattr(own_history, "LONG", 2)
    monkeypatch.setattr(own_history, "UNSETTLED", 1)
    monkeypatch.setattr(own_history, "connection", SimpleNamespace(in_atomic_block=False))
    person, (a, b, c) = account.person_id, Recipe.objects.values_list("pk", flat=True)[:3]
    for recipe, stars in [(a, 5), (b, 4), (a, 1), (c, 3), (c, None), (b, None), (c, 2), (a, 2)]:
        history.rate(person, recipe, stars, account.today())
        stored = interaction_table(Interaction.objects.filter(person_id=person), "recipe_id")
        for _ in range(2):
            np.testing.assert_array_equal(own_history.read(person, "a build"), stored)


@given(st.integers(0, 1000), st.sampled_from([2, 50, 10**6]), st.floats(0, 1), st.integers(0, 30))
def test_the_best_are_those_of_a_full_sort(seed, levels, share, count):
    random = np.random.default_rng(seed)
    scores, mask = random.integers(levels, size=3000).astype(float), random.random(3000) < share
    expected = [at for at in np.argsort(-scores, kind="stable") if mask[at]][:count]
    assert best(scores, mask, count).tolist() == expected
