import numpy as np
import pytest

from foodsite.recommend.evaluation.metrics import hit_and_ndcg, interval, top_ten


def test_a_scorer_that_ties_everything_hits_one_time_in_ten():
    random = np.random.default_rng(0)
    hits = [0 in top_ten(np.ones(100), random) for _ in range(2000)]
    assert np.mean(hits) == pytest.approx(0.1, abs=0.02)


def test_the_top_ten_is_in_order_and_skips_what_was_removed():
    random = np.random.default_rng(0)
    assert top_ten(np.arange(30.0), random).tolist() == list(range(29, 19, -1))
    assert top_ten(np.array([1, -np.inf, 3]), random).tolist() == [2, 0]


def test_ndcg_worked_by_hand():
    top = np.arange(10)
    assert hit_and_ndcg(top, np.array([2])) == (1, 0.5)
    assert hit_and_ndcg(top, np.array([0, 50]))[1] == pytest.approx(1 / (1 + 1 / np.log2(3)))
    assert hit_and_ndcg(top, np.array([10])) == (0, 0)


def test_repeating_the_same_people_does_not_narrow_an_interval():
    values, users = np.arange(100) % 2, np.arange(100)
    assert interval(values, users) == pytest.approx([0.4015, 0.5985], abs=1e-4)
    assert interval(np.tile(values, 5), np.tile(users, 5)) == pytest.approx(interval(values, users))
