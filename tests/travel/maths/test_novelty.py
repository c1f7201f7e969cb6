import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn.covariance import LedoitWolf

from tests.travel.reference import literal_kds, literal_mds, unit_vectors
from travel.maths.balance import MOODS, Comparison, Dishes
from travel.maths.novelty import METHODS, TooFewDishes, kds, mds, novelty


@pytest.mark.parametrize(("fast", "literal"), [(mds, literal_mds), (kds, literal_kds)])
@pytest.mark.parametrize(("count", "width"), [(4, 2), (5, 64), (50, 64), (120, 27)])
def test_the_papers_scores_equal_a_literal_loop(fast, literal, count, width):
    random = np.random.default_rng(count)
    history = unit_vectors(random, count, width)
    awkward = [history[0], history.mean(axis=0), history[1] * 3]
    candidates = np.vstack([unit_vectors(random, 40, width), *awkward])
    expected = literal(history, candidates)
    np.testing.assert_allclose(fast(history, candidates), expected, rtol=0, atol=1e-8)


@pytest.mark.parametrize(("fast", "literal"), [(mds, literal_mds), (kds, literal_kds)])
def test_a_candidate_at_right_angles_to_the_history_takes_an_axis_of_the_plane(fast, literal):
    random = np.random.default_rng(0)
    history = unit_vectors(random, 12, 6) * [1, 1, 1, 1, 1, 0.01]
    alien = history.mean(axis=0) + 9 * np.linalg.svd(history - history.mean(axis=0))[2][-1:]
    np.testing.assert_allclose(fast(history, alien), literal(history, alien), rtol=1e-8)
    assert fast(history, alien)[0] > fast(history, history).max()


def test_shrinkage_equals_scikit_learns_ledoit_wolf():
    random = np.random.default_rng(1)
    history, candidates = unit_vectors(random, 20, 30), unit_vectors(random, 15, 30)
    metric = {"metric": "mahalanobis", "VI": LedoitWolf().fit(history).precision_}
    expected = cdist(candidates, history, **metric).mean(axis=1) / pdist(history, **metric).mean()
    np.testing.assert_allclose(novelty(history, candidates).candidates, expected, atol=1e-8)


def test_a_persons_own_dishes_score_like_unseen_dishes_of_the_same_kind():
    dishes = unit_vectors(np.random.default_rng(2), 540, 64)
    scores = novelty(dishes[:40], dishes[40:])
    assert scores.history.mean() == pytest.approx(scores.candidates.mean(), rel=0.02)


@st.composite
def awkward_histories(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    count, width = draw(st.sampled_from([3, 4, 9, 400])), draw(st.sampled_from([3, 27, 81]))
    history = unit_vectors(random, count, width)
    match draw(st.sampled_from(["plain", "duplicates", "collinear", "close", "identical"])):
        case "duplicates":
            history = history[np.arange(count + 3) % 3]
        case "collinear":
            history = history[0] + np.linspace(0, 1, count)[:, None] * history[1]
        case "close":
            history = history[0] + 1e-9 * history
        case "identical":
            history = history[[0] * count]
    return history, unit_vectors(random, 1, width)[0]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(awkward_histories(), st.sampled_from(list(METHODS)))
def test_scores_are_finite_and_a_far_dish_is_newer_than_a_known_one(case, method):
    history, direction = case
    scores = novelty(history, np.array([history[0], history[0] + 50 * direction]), method)
    both = np.concatenate([scores.history, scores.candidates])
    assert np.isfinite(both).all() and (both >= 0).all()
    assert scores.candidates[1] > scores.candidates[0]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(awkward_histories(), st.sampled_from(list(METHODS)), st.sampled_from(MOODS))
def test_the_ranking_keeps_its_direction(case, method, mood):
    history, direction = case
    if len(np.unique(history, axis=0)) < 3:
        with pytest.raises(TooFewDishes):
            Comparison.of(Dishes(history, history), Dishes(history, history), method)
        return
    near, far = history[0], history[0] + 50 * direction
    curious, comforting = np.array([far, far, near, near]), np.array([near, far, near, far])
    spaces = (comforting, curious) if mood == "ingredients" else (curious, comforting)
    totals = Comparison.of(Dishes(history, history), Dishes(*spaces), method).balance(mood)
    wanted, strange_in_both, dull, only_risky = totals
    assert np.isfinite(totals).all()
    assert wanted > strange_in_both > only_risky and wanted > dull


def test_making_kds_positive_keeps_its_order():
    random = np.random.default_rng(3)
    history, candidates = 0.05 * unit_vectors(random, 30, 8), 0.08 * unit_vectors(random, 50, 8)
    printed, scores = kds(history, candidates), novelty(history, candidates, "kds").candidates
    assert printed.min() < 0 < scores.min()
    assert printed.argsort().tolist() == scores.argsort().tolist()


@pytest.mark.parametrize("method", METHODS)
def test_two_dishes_are_too_few_and_no_candidates_are_fine(method):
    with pytest.raises(TooFewDishes):
        novelty(np.eye(2), np.eye(2), method)
    assert novelty(np.eye(3), np.empty((0, 3)), method).candidates.shape == (0,)
