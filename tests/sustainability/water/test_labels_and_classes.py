import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.foods.foodtable import load_table
from foodsite.recommend.data import UNDATED, Events, Kind
from sustainability.water import classes, labels, steering, swaps
from sustainability.water.classes import EQUAL_WEIGHTS, Classifier, ratings_of

BY_ITEM = np.arange(500) % 5  # dish 0 is an A, dish 1 a B, and so on


def events(*rows):
    """Rows of user, item, kind, value, day."""
    return Events(*np.array(rows, float).reshape(-1, 5).T)


def orders(user, items, day=1):
    return [(user, item, Kind.ORDERED, 1, day) for item in items]


def classed(rows, people=1, weights=EQUAL_WEIGHTS):
    ratings = ratings_of(events(*rows))
    classifier = Classifier.fit(ratings, BY_ITEM, people, weights)
    return classifier, classifier.classes(ratings, BY_ITEM, people).tolist()


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 10_000), min_size=5, max_size=60, unique=True))
def test_labels_are_fifths_that_rise_with_litres(values):
    litres = np.sort(np.array(values, float))
    found = labels.label(litres, labels.fifths(litres))
    assert (np.diff(found) >= 0).all()
    assert np.ptp(np.bincount(found, minlength=5)) <= 1


def test_a_dish_is_compared_with_its_own_course():
    litres = np.array([1, 2, 3, 4, 5, 100, 200, 300, 400, 500, 450, np.nan])
    course = np.array([0] * 5 + [1] * 5 + [2, 2])
    found = labels.label(litres, labels.cut_points(litres, course, 3)[course])
    assert "".join(map(labels.letter, found)) == "ABCDEABCDEE?"


def test_orders_become_ratings_by_frequency_and_stars_overrule_them():
    rows = [*orders(0, [0, 1, 1, 1]), (0, 2, Kind.ORDERED, 40, 1), (0, 3, Kind.ORDERED, 9, 1)]
    ratings = ratings_of(events(*rows, (0, 3, Kind.RATED, 2, 1), (0, 4, Kind.EXCLUDED, np.nan, 1)))
    assert dict(zip(ratings.item.tolist(), ratings.rating.tolist(), strict=True)) == {
        0: 1, 1: 3, 2: 5, 3: 2
    }  # fmt: skip


def test_the_vector_is_count_times_mean_rating_times_weight_over_its_maximum():
    rated = [(0, item, Kind.RATED, stars, 1) for item, stars in ((0, 2), (5, 4), (4, 5))]
    sums = classes.totals(ratings_of(events(*rated)), BY_ITEM, 1)
    assert classes.normalised(sums, np.array([0.5, 1, 1, 1, 1])).tolist() == [[0.6, 0, 0, 0, 1]]


def test_only_the_latest_dishes_count_unless_there_are_no_dates():
    steaks, salads = range(4, 400, 5), range(0, 150, 5)
    assert classed([*orders(0, steaks, 1), *orders(0, salads, 2)])[1] == [0]
    assert classed([*orders(0, salads, UNDATED), *orders(0, steaks, UNDATED)])[1] == [4]


def test_few_people_take_their_own_majority_and_a_stranger_has_no_class():
    classifier, found = classed(orders(0, [1, 6, 4]), people=2)
    assert (len(classifier.centres), found) == (0, [1, labels.UNKNOWN])


def test_k_means_finds_five_kinds_of_eater():
    random = np.random.default_rng(0)
    rows = [
        row
        for user in range(100)
        for row in orders(user, [*range(user % 5, 40, 5), *random.integers(100, 500, 3)])
    ]
    classifier, found = classed(rows, people=100)
    assert sorted(classifier.centre_classes) == [0, 1, 2, 3, 4]
    assert found == [user % 5 for user in range(100)]


@pytest.mark.parametrize(
    ("mode", "kept"),
    [("hold", ["A", "AB", "ABC", "ABCD", "ABCDE"]), ("step_down", ["A", "A", "AB", "ABC", "ACD"])],
)
def test_the_papers_two_filters(mode, kept):
    allowed = (steering.allowed_labels(mode, person) for person in range(5))
    assert ["".join(map(labels.letter, row)) for row in allowed] == kept


def test_stepping_down_reverses_a_slight_taste_for_lentils_only_for_a_meat_eater():
    steak, chicken, lentils = range(3)
    dishes = steering.Dishes(
        np.array([3000.0, 800, 500]), np.array([4, 3, 3]), np.zeros(3, int),
        np.array([False, False, True]), np.array([[100.0, 200, 400, 900]]),
    )  # fmt: skip

    def first(eaten):
        way = steering.Steering(dishes, "step_down", 4, ratings_of(events(*orders(0, [eaten]))))
        return way.order(np.array([3.0, 1, 2]), np.array([lentils, chicken]))[0]

    assert (first(steak), first(lentils)) == (chicken, lentils)


def test_every_stand_in_is_a_food_of_the_table():
    table = load_table()
    assert [key for rule in swaps.RULES for key in rule.instead if key not in table.foods] == []
    assert {family for rule in swaps.RULES for family in rule.families} <= set(table.families)
