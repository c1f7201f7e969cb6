import json
from dataclasses import replace
from datetime import date

import pytest

from foodsite.recommend.data import day_number
from foodsite.recommend.evaluation import evaluate, render, training_from_files
from foodsite.recommend.evaluation.paper import GRIDS
from foodsite.recommend.evaluation.protocols import live_split
from foodsite.recommend.evaluation.ranking import FOODCOM_DATES, default_dates
from foodsite.recommend.evaluation.trial import Trial
from foodsite.recommend.model import SCORERS
from tests.realdata import DATA
from tests.recommend import world


def test_every_test_is_run_and_reported():
    result = evaluate(world.site(), [date(2010, 12, 1), date(1999, 1, 1)], most_cases=60)
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    assert result["live"]["dates"] == ["2010-12-01"]
    assert result["headline"]["live_hr10"] == result["live"]["methods"]["blend"]["hr10"]
    methods = result["surprise"]["methods"]
    assert {*SCORERS, *GRIDS, "als", "share_histogram"} <= methods.keys()
    assert methods["most_rated"]["blend_lead_interval"][0] > 0
    assert methods["knn"]["rmse"] < methods["BaselineOnly"]["rmse"]
    assert f"{result['headline']['sampled_hr10']:.4f}" in render(result)


def test_a_site_with_no_ratings_reports_that_and_no_figures():
    result = evaluate(replace(world.site(), events=world.NO_EVENTS))
    assert set(result["headline"].values()) == {None}
    assert render(result).count("Not run") == 4


def test_default_dates_fall_within_the_data():
    days = [day_number(day) for day in default_dates(world.site())]
    assert len(days) > 3 and world.TODAY - 400 < days[0] < days[-1] <= world.TODAY - 30


@pytest.mark.realdata
def test_the_blend_beats_popularity_on_foodcom():
    folder = DATA / "foodcom"
    whole = training_from_files(
        folder / "RAW_interactions.csv.gz", folder / "recipe_summaries.csv.gz"
    )
    split, trial = live_split(whole, day_number(FOODCOM_DATES[1])), Trial()
    trial.run(split, only=("blend", "popular"))
    blend, popular = trial.summary()["methods"].values()
    assert len(split.cases) == 1583
    assert blend["hr10"] > popular["hr10"]
    assert blend["distinct_recipes"] > 5 * popular["distinct_recipes"]
