import numpy as np
import pytest

from foodsite.foods.foodtable import load_table
from travel.maths.vectors import WIDTH, fit_space, grams_matrix

TABLE = load_table()
DINNER = {"white rice": 60, "onion": 40, "salt": 1}
SIDES = ["carrot", "pea", "tomato", "egg", "spinach", "cheddar", "chicken breast"]


def fitted(dishes):
    return fit_space(grams_matrix(dishes, TABLE.rows), TABLE)


@pytest.fixture(scope="module")
def space():
    usual = [DINNER | {first: 50, second: 50} for first in SIDES for second in SIDES]
    return fitted([*usual, DINNER | {"cooked white rice": 100}, DINNER | {"saffron": 0.1}])


def distance(space, first, second):
    one, other = space.vectors(grams_matrix([first, second], space.rows))
    return np.linalg.norm(one - other)


def test_every_dish_has_unit_length_even_with_no_known_food(space):
    vectors = space.vectors(grams_matrix([DINNER, {}, {"moon rock": 5}], space.rows))
    assert vectors.shape == (3, WIDTH)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)


def test_a_rare_food_moves_a_dish_more_than_a_common_one(space):
    influence = space.influence(DINNER | {"carrot": 50, "saffron": 0.1, "water": 100})
    assert influence["saffron"] > influence["carrot"] > influence["salt"] >= influence["water"] == 0


def test_a_meat_that_no_fitted_dish_has_still_stands_out(space):
    chicken, frog = DINNER | {"chicken breast": 140}, DINNER | {"frog leg": 180}
    assert distance(space, DINNER, frog) > distance(space, DINNER, chicken)


def test_cooked_rice_is_nearly_rice(space):
    rest = {"carrot": 50, "egg": 50}
    dry, cooked = rest | {"white rice": 55}, rest | {"cooked white rice": 150}
    assert distance(space, dry, cooked) < distance(space, dry, rest | {"cheddar": 30}) / 2


@pytest.mark.parametrize("dishes", [[], [{}], [DINNER]])
def test_a_space_can_be_fitted_to_almost_nothing(dishes):
    assert np.isfinite(fitted(dishes).vectors(grams_matrix([DINNER], TABLE.rows))).all()
