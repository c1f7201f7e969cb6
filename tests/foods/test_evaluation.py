import pytest

from foodsite.foods.evaluation import evaluate, render
from tests.realdata import DATA


def test_a_missed_allergen_is_counted_only_on_a_checked_line(tmp_path):
    path = tmp_path / "lines.tsv"
    path.write_text(
        "line\thas\tlacks\nrice\tmilk\t\nzorblax\tmilk\t\nbutter\tmilk\t\negg\teggs\t\n"
    )
    result = evaluate([path])
    assert result["headline"]["tricky_lines_with_a_missed_allergen"] == 0.25
    assert "25.0%" in render(result)


def test_a_file_of_another_kind_is_refused_by_name(tmp_path):
    path = tmp_path / "other.csv"
    path.write_text("a,b\n1,2\n")
    with pytest.raises(ValueError, match=r"other\.csv is none of"):
        evaluate([path])


@pytest.mark.realdata
def test_real_recipes_are_recognised_and_their_energy_is_near_the_published():
    files = [DATA / "planeat/recipes.csv.gz", DATA / "labelled_recipes/web_nutrition.jsonl.gz"]
    headline = evaluate(files, "tuning")["headline"]
    assert headline["lines_recognised_planeat"] >= 0.95
    assert headline["median_error_kcal"] <= 0.12
