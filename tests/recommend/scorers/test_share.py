import pytest

from foodsite.recommend.data import Training
from foodsite.recommend.model import TasteModel, fit
from tests.recommend.world import TODAY, blank_recipes, history, ratings

# Centred on each person's mean, over recipes 0 to 3:
STARS = [
    {0: 5, 1: 3},  # (1, -1, 0, 0): the person asking
    {0: 5, 1: 1, 2: 5, 3: 1},  # (2, -2, 2, -2): cosine 4 / (√2 × 4) = 1/√2
    {0: 5, 2: 3},  # (1, 0, -1, 0): cosine 1 / (√2 × √2) = 1/2
    {0: 1, 1: 5, 3: 3},  # (-2, 2, 0, 0): cosine -1
    {0: 5, 2: 5, 3: 2},  # (1, 0, 1, -2): cosine 1/√12, third of the ⌊√5⌋ = 2 allowed
]
NEAR, FAR = 2**-0.5, 0.5


@pytest.fixture(scope="module")
def model():
    rows = [(user, *rating) for user, own in enumerate(STARS) for rating in own.items()]
    return TasteModel(fit(Training(ratings(rows), len(STARS), blank_recipes(5), TODAY)))


def test_similarities_match_equation_1_worked_by_hand(model):
    similarities = model.scorers["share"].similarities(model.person(history(STARS[0])))
    assert similarities == pytest.approx([1, NEAR, FAR, -1, 12**-0.5], abs=1e-6)


def test_predictions_match_equation_2_worked_by_hand(model):
    expected = [4 + (2 * NEAR - FAR) / (NEAR + FAR), 4 - 2 * NEAR / (NEAR + FAR), 4]
    assert model.score(history(STARS[0], user=0), "share")[2:] == pytest.approx(expected)


def test_a_stranger_with_the_same_ratings_has_that_person_as_a_neighbour(model):
    assert model.score(history(STARS[0]), "share")[2] == pytest.approx(4 + 2 * NEAR / (1 + NEAR))


def test_someone_who_gives_only_five_stars_gets_the_blend(model):
    past = history({0: 5, 1: 5})
    assert model.score(past, "share").tolist() == model.score(past, "blend").tolist()
