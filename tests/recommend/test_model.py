"""The contract that every scorer keeps."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.recommend import model as building
from foodsite.recommend.data import Events, History, Items, Kind, Training
from foodsite.recommend.model import SCORERS, TasteModel, fit
from tests.recommend import world
from tests.recommend.world import CUISINE, N_ITEMS, TODAY, fan_of, history, recipes

PERSONAL = [name for name in SCORERS if name != "popular"]
every_scorer = pytest.mark.parametrize("scorer", SCORERS)


@every_scorer
@pytest.mark.parametrize("model", [world.site_model, world.household_model])
@pytest.mark.parametrize("past", [history(), fan_of(0), history({N_ITEMS: 5, 3: np.nan})])
def test_every_recipe_gets_a_finite_score_and_they_differ(scorer, model, past):
    scores = model().score(replace(past, extra=recipes([0, 1])), scorer)
    assert scores.shape == (N_ITEMS + 2,) and scores.dtype == np.float32
    assert np.isfinite(scores).all() and scores.std() > 0


@pytest.mark.parametrize("scorer", PERSONAL)
@pytest.mark.parametrize("model", [world.site_model, world.household_model])
@pytest.mark.parametrize("cuisine", range(4))
def test_a_newcomer_is_offered_their_own_cuisine(scorer, model, cuisine):
    assert world.cuisine_means(model().score(fan_of(cuisine), scorer)).argmax() == cuisine


@pytest.mark.parametrize("scorer", PERSONAL)
def test_a_rating_counts_without_a_rebuild(scorer):
    model, before = world.site_model(), {0: 5, 4: 5, 1: 3}
    loved, hated = (history(before | dict.fromkeys(range(2, 40, 4), stars)) for stars in (5, 1))
    means = [world.cuisine_means(model.score(past, scorer)) for past in (loved, hated)]
    assert means[0][2] - means[0].mean() > means[1][2] - means[1].mean()


@pytest.mark.parametrize("scorer", PERSONAL)
def test_reasons_name_the_persons_own_liked_dishes(scorer):
    model, past = world.site_model(), fan_of(2)
    best = 100 + int(model.score(past, scorer)[100:].argmax())
    reasons = model.explain(past, best, scorer)
    named = {reason.item for reason in reasons if reason.kind == "your_dish"}
    assert named and named <= set(past.item[past.value == 5].tolist())
    weights = [reason.weight for reason in reasons]
    assert weights == sorted(weights, reverse=True) and weights[-1] > 0
    assert all(reason.detail for reason in reasons)


@every_scorer
def test_no_reason_reveals_what_one_other_person_rated(scorer):
    events = world.ratings([(user, item, 5 - item // 2) for user in (0, 1) for item in range(4)])
    model = TasteModel(fit(Training(events, 2, world.blank_recipes(6), TODAY)))
    past = history({0: 5, 2: 4, 3: 4}, user=0)
    assert [model.explain(past, item, scorer) for item in range(6)] == [[]] * 6


@every_scorer
def test_memory_mapped_arrays_score_alike_from_many_threads(scorer, tmp_path):
    mapped = {}
    for name, array in world.site_arrays().items():
        np.save(tmp_path / name, array, allow_pickle=False)
        mapped[name] = np.load(tmp_path / f"{name}.npy", mmap_mode="r")
    model, people = TasteModel(mapped), [fan_of(n % 4, extra=recipes([n % 4])) for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda past: model.score(past, scorer), people))
    for past, scores in zip(people, results, strict=True):
        np.testing.assert_allclose(scores, world.site_model().score(past, scorer), atol=1e-4)
    assert model.explain(people[0], 100, scorer)


def test_blocks_in_any_order_give_the_same_tables(monkeypatch):
    whole = world.site_arrays()
    monkeypatch.setattr(building, "OPINIONS_PER_BLOCK", 1500)
    prepared = building.prepare(world.site())
    count = building.block_count(prepared)
    blocks = [building.fit_block(prepared, index) for index in reversed(range(count))]
    arrays = building.assemble(prepared, blocks)
    assert count == 4 and arrays.keys() == whole.keys()
    for name in ("similarity_data", "similarity_indices", "together_data", "together_indices"):
        np.testing.assert_allclose(arrays[name], whole[name], rtol=1e-6)
    with pytest.raises(ValueError, match="Expected 4 blocks"):
        building.assemble(prepared, blocks[1:])


def test_progress_rises_to_one():
    seen = []
    fit(world.site(), seen.append)
    assert seen == sorted(seen) and len(seen) > 2 and seen[-1] == 1


def test_arrays_grow_with_the_recipes_and_not_with_their_square():
    def size(count):
        events = world.ratings([(n // 10, n * 7 % count, 5) for n in range(count * 5)])
        arrays = fit(Training(events, count, recipes(np.arange(count) % 4), TODAY))
        return sum(array.nbytes for array in arrays.values())

    assert size(4000) < 4.5 * size(1000)


def test_serving_imports_only_numpy_and_scipy(tmp_path):
    np.savez(tmp_path / "model", **world.site_arrays())
    script = f"""
import pickle, sys, numpy
from foodsite.recommend.model import SCORERS, TasteModel
model = TasteModel(dict(numpy.load(sys.argv[1])))
for scorer in SCORERS:
    model.explain(pickle.loads({pickle.dumps(fan_of(0))!r}), 100, scorer)
print(sorted({{"pandas", "sklearn", "implicit", "surprise", "django"}} & set(sys.modules)))
"""
    command = [sys.executable, "-c", script, tmp_path / "model.npz"]
    assert subprocess.check_output(command, text=True).strip() == "[]"


def test_similar_recipes_share_foods_and_include_private_ones():
    model, twin = world.household_model(), world.site().items.take(np.array([5]))
    similar = model.similar(5, twin)
    assert similar[5] == pytest.approx(1, abs=1e-5) == similar[N_ITEMS]
    assert world.cuisine_means(similar).argmax() == CUISINE[5]
    np.testing.assert_allclose(model.similar(N_ITEMS, twin), similar, atol=1e-6)


@pytest.mark.parametrize("model", [world.site_model, world.household_model])
def test_welcome_picks_cover_every_cuisine_before_repeating_one(model):
    candidates = np.tile(np.arange(40, 160), 2)
    picks = model().welcome_picks(candidates, 12)
    assert sorted(CUISINE[picks[:4]]) == [0, 1, 2, 3]
    assert len(set(picks)) == 12 and set(picks) <= set(candidates)
    assert sorted(model().welcome_picks(np.array([7, 9]), 12)) == [7, 9]
    assert not len(model().welcome_picks(np.array([]), 12))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda model: model.score(history(), "oracle"), "Unknown scorer"),
        (lambda model: model.score(history({N_ITEMS: 5})), "item index"),
        (lambda model: model.score(history({-1: 5})), "item index"),
        (lambda model: model.explain(history(), N_ITEMS), "no recipe"),
        (lambda model: model.similar(-1), "no recipe"),
        (lambda model: History([1], [], [], [], TODAY), "same length"),
        (lambda model: Training(world.ratings([(3, 0, 5)]), 3, recipes([0]), 0), "user index"),
    ],
)
def test_a_callers_mistake_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(world.household_model())


@st.composite
def odd_sites(draw):
    def items(count):
        def some(strategy):
            return draw(st.lists(strategy, min_size=count, max_size=count))

        text = st.sampled_from(["", "Egg", "eggs and ham", "麻婆豆腐", "x" * 99, "12 ½"])
        number = st.sampled_from([np.nan, np.inf, -5, 0, 30, 1e9])
        words = st.lists(text, max_size=2)
        nutrients = some(st.lists(number, min_size=7, max_size=7))
        return Items(some(text), some(words), some(words), some(number), nutrients)

    def columns(n_items):
        row = st.tuples(
            st.integers(0, 3),
            st.integers(0, max(n_items - 1, 0)),
            st.sampled_from(Kind),
            st.sampled_from([np.nan, 0, 1, 3, 5]),
            st.sampled_from([-1, 0, TODAY - 400, TODAY, TODAY + 900]),
        )
        return np.array(draw(st.lists(row, max_size=25 if n_items else 0))).reshape(-1, 5).T

    built, extra = items(draw(st.integers(0, 6))), items(draw(st.integers(0, 2)))
    user = draw(st.sampled_from([None, 0]))
    past = History(*columns(len(built) + len(extra))[1:], TODAY, user, extra)
    return Training(Events(*columns(len(built))), 4, built, TODAY), past


@settings(derandomize=True, deadline=None, max_examples=80)
@given(odd_sites())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_tiny_or_odd_site_scores_and_explains(site):
    training, past = site
    model, total = TasteModel(fit(training)), len(training.items) + len(past.extra)
    for scorer in SCORERS:
        scores = model.score(past, scorer)
        assert scores.shape == (total,) and (np.abs(scores) < 100).all()
        for item in {0, total - 1} if total else ():
            assert all(reason.weight > 0 for reason in model.explain(past, item, scorer))
