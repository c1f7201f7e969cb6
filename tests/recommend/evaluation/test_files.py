import numpy as np
import pytest

from foodsite.recommend.data import UNDATED, Kind
from foodsite.recommend.evaluation import training_from_files

RATINGS = 'user_id,recipe_id,date,rating,review\n7,40,1970-01-03,5,"a,\nb"\n\n3,12,1970-01-09,0,\n'


def read(tmp_path, ratings, recipes=None):
    paths = [tmp_path / "ratings.csv", tmp_path / "recipes.csv"][: 2 if recipes else 1]
    for path, text in zip(paths, (ratings, recipes), strict=False):
        path.write_text(text, encoding="utf-8")
    return training_from_files(*paths)


def test_foodcom_files_are_joined_and_zero_stars_is_no_score(tmp_path):
    recipes = (
        "Name,ID,minutes,tags,nutrition,ingredients\n"
        """Pie,40,15,['easy'],"[1, 2, 3, 4, 5, 6, 7]","['egg', ""baker's yeast""]"\n"""
    )
    training = read(tmp_path, RATINGS, recipes)
    events, items = training.events, training.items
    np.testing.assert_equal([events.item, events.day, events.value], [[1, 0], [2, 8], [5, np.nan]])
    assert (items.titles, items.foods[1]) == (["", "Pie"], ["egg", "baker's yeast"])
    np.testing.assert_equal(items.nutrients, [[np.nan] * 7, range(1, 8)])


def test_planeat_ratings_are_undated_orders(tmp_path):
    training = read(tmp_path, "user_id,id,rating\n1,5,2\n", 'id,name,ingredients\n5,Riso,"a, b"\n')
    assert (training.events.kind[0], training.events.day[0]) == (Kind.ORDERED, UNDATED)
    assert training.items.foods == [["a", "b"]]


@pytest.mark.parametrize(
    ("ratings", "recipes", "message"),
    [
        ("", None, "cannot be read"),
        (RATINGS.replace(",", ";"), None, "separated by commas"),
        ("user_id,recipe_id,rating\n", None, "needs rows"),
        (RATINGS.replace(",5,", ",good,"), None, "from 0 to 5"),
        (RATINGS.replace("1970-01-03", "03/01/1970"), None, "date"),
        (RATINGS, "id,minutes\n40,1\n", "lacks the columns name"),
        (RATINGS, "id,name\n1,Pie\n", "none of the rated"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, ratings, recipes, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, ratings, recipes)
