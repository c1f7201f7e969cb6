import numpy as np
import pytest

from travel.maths.balance import CAUTION, balance, newness, scaled
from travel.maths.novelty import Novelty


def scores(history, candidates):
    return Novelty(np.array(history, float), np.array(candidates, float))


def test_the_balance_is_equation_one():
    taste, ingredients = scaled(scores([1, 2, 4], [2, 8])), scaled(scores([2, 1, 5], [7, 7]))
    risk_free = 2 / 5  # the ingredient score of the dish with the lowest taste score
    expected = [(7 / 5 - risk_free) / (2 / 4), (7 / 5 - risk_free) / (8 / 4)]
    assert balance(taste, ingredients) == pytest.approx(expected)


def test_of_two_dull_dishes_the_safer_comes_first():
    safer, riskier = balance(scores([0.5, 1], [0.6, 3]), scores([1, 1], [0.5, 0.5]))
    assert 0 > safer > riskier


def test_no_risk_at_all_does_not_divide_by_zero():
    assert np.isfinite(balance(scores([0, 1], [0]), scores([0.1, 1], [2]))).all()


def test_daring_takes_more_risk_for_more_curiosity():
    comfort, curiosity = scores([0.5, 1], [1, 1.6, 4]), scores([0.5, 1], [1, 2, 3])
    assert [balance(comfort, curiosity, CAUTION[level]).argmax() for level in CAUTION] == [0, 1, 2]


def test_newness_changes_sign_at_the_edge_of_the_history():
    placed = newness(scores([1, 2, 3, 4, 5], [0, 3.9, 4.1, 1000]))
    assert -1 < placed[0] < placed[1] < 0 < placed[2] < placed[3] < 1
