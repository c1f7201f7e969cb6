import itertools

import numpy as np
import pytest

from tests.factories import make_account
from tests.travel.cookbook import dishes_of, eat
from travel.evaluation import evaluate, render
from travel.evaluation.answers import answered_lists
from travel.evaluation.survey import METRICS, ranking_metrics
from travel.maths.balance import Comparison
from travel.models import Feeling
from travel.palate import Palate

RELEVANT = np.array([0, 1, 1, 0, 0, 1])


def test_metrics_match_a_worked_example():
    found = dict(zip(METRICS, ranking_metrics(RELEVANT, -np.arange(6.0)), strict=True))
    assert (found["precision@1"], found["precision@5"]) == (0, 0.4)
    assert found["recall@3"] == pytest.approx(2 / 3)
    assert found["ndcg@3"] == pytest.approx((1 / np.log2(3) + 0.5) / (1.5 + 1 / np.log2(3)))


def test_the_baseline_is_the_mean_over_every_order():
    orders = [np.isin(range(6), places) for places in itertools.combinations(range(6), 3)]
    expected = np.mean([ranking_metrics(order, -np.arange(6.0)) for order in orders], axis=0)
    assert ranking_metrics(RELEVANT, np.zeros(6)) == pytest.approx(expected)


def answer_as_the_method_would(name, home):
    account, offered = make_account(name), dishes_of("chinese")[:9]
    eat(account, dishes_of(home))
    palate = Palate(account)
    dishes = palate.dishes(palate.shelf.positions([recipe.pk for recipe in offered]))
    scores = Comparison.of(palate.usual, dishes).balance("ingredients")
    for recipe, score in zip(offered, scores, strict=True):
        tempted = (
            Feeling.UNSURE_WOULD_TRY if score > np.median(scores) else Feeling.UNSURE_WOULD_NOT
        )
        account.survey_answers.create(recipe=recipe, taste=1, ingredients=tempted)
    return account


def test_it_says_so_when_there_are_too_few_answers(db):
    answer_as_the_method_would("only", "thai")
    result = evaluate([])
    assert result["headline"] == {"auc": None}
    assert "too few answers. There are 1 usable lists" in render(result)


def test_answers_that_follow_the_ranking_beat_random(db):
    for home in ("thai", "british", "italian", "indian", "mexican"):
        answer_as_the_method_would(home, home)
    result = evaluate([])
    methods = result["survey"]["ingredients"]["methods"]
    assert result["headline"]["auc"] == methods["shrinkage"]["precision@3"] == 1
    assert methods["shrinkage"]["wilcoxon_p"] < 0.05
    assert (methods["random"]["auc"], methods["random"]["recall@1"]) == (0.5, pytest.approx(1 / 9))
    assert result["survey"]["taste"]["too_few"] and "kds" in render(result)


def test_a_dish_tried_since_is_left_out_of_its_own_history(db):
    eat(answer_as_the_method_would("ana", "thai"), dishes_of("chinese")[:3])
    (answered,) = answered_lists()
    assert len(answered.history) == len(dishes_of("thai"))
