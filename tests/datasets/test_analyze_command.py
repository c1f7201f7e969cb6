import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def analyze(db, tmp_path):
    def run(text):
        path, run.out = tmp_path / "recipes.jsonl", StringIO()
        path.write_text(text)
        call_command("analyze", str(path), stdout=run.out)
        return [json.loads(line) for line in run.out.getvalue().splitlines()]

    return run


def test_it_answers_each_line_and_skips_empty_ones(analyze):
    known = {"ingredients": ["2 eggs", "100 g sugar"], "servings": 2}
    first, second = analyze(f'\ufeff{json.dumps(known)}\r\n\r\n{{"ingredients": ["2 glorps"]}}\r\n')
    assert (first["lines"][0]["food"], first["lines"][0]["quantity"]) == ("egg", 2)
    assert first["per_serving"]["sugar_g"] == pytest.approx(50, abs=1)
    assert (first["allergens"], first["unrecognised"]) == (["eggs"], [])
    assert (second["diets"], second["unrecognised"]) == ([], ["2 glorps"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "not JSON"),
        ("{}", 'no "ingredients"'),
        ('{"ingredients": "egg"}', "list of strings"),
        ('{"ingredients": ["egg"], "servings": 0}', "must be a number"),
        (json.dumps({"ingredients": ["egg"] * 301}), "at most 300"),
    ],
    ids=["json", "missing", "type", "servings", "long"],
)
def test_a_bad_line_is_named(analyze, line, message):
    with pytest.raises(CommandError, match=f"Line 1: .*{message}"):
        analyze(line)
