import numpy as np
import pytest

from foodsite.recommend.data import Events, Kind
from foodsite.recommend.opinions import summarise


def opinion(*rows):
    """From one person's (kind, value, day) rows about one recipe."""
    kind, value, day = zip(*rows, strict=True)
    summary = summarise(Events([0] * len(rows), [0] * len(rows), kind, value, day))
    return summary.liking.item(), summary.stars.item()


def test_only_the_latest_stars_count():
    assert opinion((Kind.RATED, 1, 9), (Kind.RATED, 5, 2)) == (-1, 1)


def test_low_stars_outweigh_having_cooked_it():
    assert opinion((Kind.COOKED, np.nan, 1), (Kind.COOKED, np.nan, 5), (Kind.RATED, 2, 3))[0] < 0


def test_an_exclusion_outweighs_five_stars():
    assert opinion((Kind.RATED, 5, 9), (Kind.EXCLUDED, np.nan, 2))[0] < 0


@pytest.mark.parametrize("value", [np.nan, 0])
def test_a_review_without_stars_is_not_a_bad_score(value):
    liking, stars = opinion((Kind.RATED, value, 1))
    assert liking > 0 and np.isnan(stars)


def test_one_order_is_a_liking_and_more_are_a_stronger_one():
    once, often = opinion((Kind.ORDERED, 1, -1)), opinion((Kind.ORDERED, 5, -1))
    assert 0 < once[0] < often[0] and (once[1], often[1]) == (4, 5)
    assert opinion(*[(Kind.ORDERED, np.nan, day) for day in range(5)]) == often
