import json
from dataclasses import replace

import numpy as np
import pytest

from foodsite.foods.vocabulary import COURSES
from foodsite.recommend.data import Events, Items, Kind
from sustainability import evaluation
from sustainability.evaluation import authors, corpus, protocol
from sustainability.evaluation.algorithms import fit_each
from sustainability.evaluation.trade_off import kept_at_half, trade_off
from sustainability.water.classes import ratings_of
from sustainability.water.labels import cut_points, label
from sustainability.water.steering import Dishes
from tests.realdata import DATA

RECIPES, PEOPLE = 170, 60


@pytest.fixture(scope="module")
def data():
    """Random choices among mains, and among sides that take a tenth of the water."""
    random = np.random.default_rng(0)
    course = np.resize([COURSES.index("main"), COURSES.index("side")], RECIPES)
    litres = random.uniform(100, 3000, RECIPES) / np.resize([1, 10], RECIPES)
    cuts = cut_points(litres, course, len(COURSES))
    dishes = Dishes(litres, label(litres, cuts[course]), course, np.zeros(RECIPES, bool), cuts)
    rows = [
        (user, item, Kind.RATED, random.integers(1, 6), day)
        for user in range(PEOPLE)
        for day, item in enumerate(random.permutation(RECIPES)[:50])
    ]
    titles, none = [f"Dish {at}" for at in range(RECIPES)], [[]] * RECIPES
    items = Items(titles, none, none, np.ones(RECIPES), np.ones((RECIPES, 7)))
    return corpus.Corpus(items, Events(*np.array(rows).T), PEOPLE, dishes, litres, {})


@pytest.fixture(scope="module")
def split(data):
    return protocol.split(data.training(data.events), PEOPLE)


def test_the_latest_dish_is_in_nothing_that_is_fitted_and_rivals_are_unseen(data, split):
    assert len(split.cases) == PEOPLE
    for case in split.cases:
        own = data.events.item[data.events.user == case.user]
        assert case.held_out == own[-1]
        assert case.held_out not in split.train.item[split.train.user == case.user]
        assert case.events.item.tolist() == own[:-1].tolist()
        assert len(set(case.candidates[1:]) - set(own)) == 99


def test_a_filtered_out_dish_is_a_miss_and_a_tie_is_no_hit(split):
    case, first = split.cases[0], -np.arange(100.0)
    assert (case.is_hit(first), case.is_hit(first, allowed=False)) == (True, False)
    assert not case.is_hit(np.zeros(100))


def test_our_reading_of_each_fit_equals_surprises_own_predictions(split):
    case = split.cases[0]
    for fitted in fit_each(ratings_of(split.train, np.inf), split.core):
        theirs = [fitted.algorithm.predict(case.user, at, clip=False).est for at in range(RECIPES)]
        assert fitted.scores(case) == pytest.approx(theirs), fitted.name


def test_litres_cannot_be_saved_by_serving_sides_for_mains(data, split):
    is_main = data.dishes.course == COURSES.index("main")
    dishes = replace(data.dishes, litres=np.where(is_main, 1000.0, 10.0))
    classes = np.full(PEOPLE, 4)
    found = trade_off(replace(data, dishes=dishes), split.cases, lambda _: 1.0 * is_main, classes)
    assert {row["litres"] for row in (*found["curve"], *found["filters"])} == {10_000}
    assert found["at_half_litres"]["kept"] is None


def test_the_headline_is_read_off_the_curve_at_half_the_litres():
    assert kept_at_half(np.array([100, 60, 40]), np.array([0.5, 0.4, 0.2])) == pytest.approx(0.6)


def test_random_choices_cannot_be_predicted(data):
    result = evaluation.measure(data)
    curve = result["trade_off"]["curve"]
    assert curve[0]["hit_ratio"] < 0.3
    assert [row["litres"] for row in curve] == sorted((r["litres"] for r in curve), reverse=True)
    assert "KNNBaseline" in evaluation.render(json.loads(json.dumps(result, allow_nan=False)))


def test_on_a_site_without_raters_a_meat_lover_still_steps_down_to_b(db):
    result = evaluation.evaluate([])
    classes = [week["class"] for week in result["journey"]["meat_lover"]]
    assert list(dict.fromkeys(classes)) == ["E", "D", "C", "B"]
    assert result["headline"] == {"hit_ratio_kept_at_half_litres": None}
    assert "No hit ratio" in evaluation.render(result)


def test_ratings_without_recipes_are_refused_with_advice(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text("user_id,id,rating\n1,2,3\n")
    with pytest.raises(ValueError, match="Give the recipes file too"):
        evaluation.evaluate([path])


@pytest.mark.realdata
def test_our_litres_rank_planeats_dishes_much_as_the_authors_do():
    files, theirs = authors.sort_files(sorted((DATA / "planeat").iterdir()))
    assert [path.name for path in files] == ["ratings.csv.gz", "recipes.csv.gz"]
    found = authors.compare(theirs, corpus.from_files(files[1:], frozenset(theirs["id"])).sources)
    assert found["recipes"] > 750
    assert found["rank_correlation"] > 0.8
