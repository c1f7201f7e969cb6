import numpy as np

from foodsite.foods.vocabulary import NUTRIENTS
from planner.health_filter import features, least_suitable


def dishes(sodium):
    nutrients = np.zeros((len(sodium), len(NUTRIENTS)))
    nutrients[:, 0], nutrients[:, NUTRIENTS.index("sodium_mg")] = 500, sodium
    nutrients[:, NUTRIENTS.index("fibre_g")] = [2, 9] * (len(sodium) // 2)
    return features(nutrients, np.zeros((len(sodium), 2)))


def test_it_removes_the_saltiest_fifth_for_high_blood_pressure():
    ten = dishes(np.arange(100, 1100, 100))
    assert np.flatnonzero(least_suitable(ten, ten, ["hypertension"])).tolist() == [8, 9]


def test_it_removes_nothing_without_a_condition():
    ten = dishes(np.arange(100, 1100, 100))
    assert not least_suitable(ten, ten, []).any()
