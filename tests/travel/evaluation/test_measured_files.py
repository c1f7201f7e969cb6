import csv
import gzip
import itertools
import json

import pytest

from foodsite.foods.taste import BASIC_TASTES, calibration
from tests.realdata import DATA
from travel.evaluation import cuisines, evaluate, render

PANEL = DATA / "taste" / "svt_dutch_taste.csv"
PANTRIES = {
    "Italian": ["pasta", "basil", "parmesan", "olive oil", "tomato", "oregano", "mozzarella"],
    "Thai": ["fish sauce", "lime", "coconut milk", "lemongrass", "rice", "galangal", "shrimp"],
}


def test_cuisines_with_nothing_in_common_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(cuisines, "HISTORIES_PER_CUISINE", 2)
    dishes = [
        {"cuisine": cuisine, "ingredients": lines}
        for cuisine, pantry in PANTRIES.items()
        for lines in itertools.combinations(pantry, 4)
    ]
    (path := tmp_path / "dishes.json").write_text(json.dumps(dishes))
    result = evaluate([path])
    assert result["headline"]["auc"] > 0.95
    assert {"auc_mds", "auc_kds"} < result["headline"].keys() and "thai" in render(result)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "x,y\n1,2\n", "no rows that we can use"),
        ("a.jsonl", "", "no rows that we can use"),
        ("a.jsonl", "{oops", "not valid JSON"),
        ("a.jsonl", '{"cuisine": "thai", "ingredients": "rice"}', "list of texts"),
        ("a.jsonl", '{"cuisine": "thai", "ingredients": ["rice"]}', "needs two cuisines"),
        (
            "a.csv",
            "Food_code,m_sweet,m_salt,m_sour,m_bitter,m_umami,m_fat\n1,x,1,1,1,1,1",
            "number",
        ),
        (
            "a.csv",
            "Food_code,m_sweet,m_salt,m_sour,m_bitter,m_umami,m_fat\n0,1,1,1,1,1,1",
            "too few",
        ),
    ],
)
def test_a_file_that_cannot_be_measured_says_why(tmp_path, name, content, cause):
    (path := tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=cause):
        evaluate([path])


@pytest.mark.realdata
def test_tastes_agree_with_the_panel_and_the_shipped_calibration_is_its_fit():
    tastes = evaluate([PANEL])["panel"]["tastes"]
    assert all(tastes[name]["spearman"] >= 0.7 for name in ("sweet", "salty", "sour", "fat"))
    for name, shipped in zip(BASIC_TASTES, calibration(), strict=True):
        assert tastes[name]["weights"] == pytest.approx(shipped, rel=0.1, abs=0.05)


@pytest.mark.realdata
def test_the_panel_as_a_spreadsheet_saves_it_gives_the_same_result(tmp_path):
    with PANEL.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    with (path := tmp_path / "panel.csv").open("w", encoding="utf-8-sig", newline="") as file:
        commas = ([cell.replace(".", ",") for cell in row] for row in rows)
        top = [["Taste panel"], [], [name.upper() for name in header], []]
        csv.writer(file, delimiter=";").writerows([*top, *commas])
    assert evaluate([path]) == evaluate([PANEL])


@pytest.mark.realdata
def test_the_default_tells_foreign_from_home_dishes_better_than_the_papers_methods(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(cuisines, "HISTORIES_PER_CUISINE", 3)
    with gzip.open(DATA / "cuisines" / "whats_cooking.jsonl.gz") as file:
        (path := tmp_path / "some.jsonl").write_bytes(b"".join(itertools.islice(file, 8000)))
    headline = evaluate([path])["headline"]
    assert headline["auc"] > 0.86 > 0.7 > max(headline["auc_mds"], headline["auc_kds"])
