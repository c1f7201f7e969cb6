import gzip
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foodsite.datasets import limits
from foodsite.datasets.readers import recognise
from foodsite.datasets.readers.base import BadFile, Rating
from tests.datasets.samples import RATINGS_HEADER, read, skipped, table, write

CLEAN = RATINGS_HEADER + "7,1,2024-03-25,5,good\n8,2,2024-01-02,4,fine\n"


def ratings(tmp_path, text, name="ratings.csv"):
    return [row[1:] for row in read(write(tmp_path, name, text)) if isinstance(row, Rating)]


def dated(*dates):
    return table(["user", "recipe", "date"], *([n, 1, day] for n, day in enumerate(dates)))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace(RATINGS_HEADER, '"User ID",RecipeId,DATE,Rating,Review\n'),
        CLEAN.replace("7,1,", "7.0,1.0,"),
        CLEAN.replace(",good", ""),
        CLEAN.replace("8,2", RATINGS_HEADER + "8,2"),
        "\ufeff" + CLEAN,
        "Our ratings, March\n\n" + CLEAN,
        "sep=,\n" + CLEAN,
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, saved):
    assert len(ratings(tmp_path, CLEAN)) == 2
    assert ratings(tmp_path, saved) == ratings(tmp_path, CLEAN)
    assert skipped(read(write(tmp_path, "ratings.csv", saved))) == []


@pytest.mark.parametrize(
    "dates",
    [
        ("25/03/2024", "02/01/2024"),
        ("3/25/2024", "1/2/2024"),
        ("25.03.24", "02.01.24"),
        ("25 March 2024", "Jan 2, 2024"),
        ("25-Mar-24", "2-Jan-24"),
        ("2024/3/25", "2024/01/02"),
        ("25/03/2024", "2024/01/02"),
        ("20240325", "20240102"),
        ("2024-03-25T23:30:00-08:00", "2024-01-02 00:00:00"),
        ("3/25/2024 7:15 PM", "1/2/2024 0:00"),
    ],
)
def test_dates_may_be_spelled_in_other_ways(tmp_path, dates):
    assert [row[-1] for row in ratings(tmp_path, dated(*dates))] == ["2024-03-25", "2024-01-02"]


def test_a_later_row_settles_whether_the_day_comes_first(tmp_path):
    assert ratings(tmp_path, dated("02/01/2024", "25/03/2024"))[0][-1] == "2024-01-02"


@pytest.mark.parametrize("others", [["03/04/2024"], ["25/03/2024", "03/25/2024"]])
def test_ambiguous_dates_refuse_the_file(tmp_path, others):
    with pytest.raises(BadFile, match="line 2: “01/02/2024” could be day first or month first"):
        ratings(tmp_path, dated("01/02/2024", *others))


@pytest.mark.parametrize("text", ["March 2024", "45376", "31/02/2024", "soon", "2024-13-01"])
def test_what_is_no_whole_date_skips_its_row(tmp_path, text):
    (row,) = read(write(tmp_path, "orders.csv", dated(text)))
    assert row == ("line 2", f"“{text}” is not a date. Write it as 2024-12-31.")


@pytest.mark.parametrize("later", ["fine", '"nice, really"', 'a 9 inch pan"'])
def test_an_open_quote_costs_its_own_row_only(tmp_path, later):
    text = f'7,1,2024-03-25,5,"great\n8,1,2024-03-25,4,ok\n9,1,2024-03-25,3,{later}\n'
    rows = read(write(tmp_path, "ratings.csv", RATINGS_HEADER + text))
    assert "quote is left open" in rows[0].reason
    assert [row.where for row in rows] == ["line 2", "line 3", "line 4"]
    assert [row.person for row in rows[1:]] == ["8", "9"]


def test_lines_are_counted_past_a_review_of_several_lines(tmp_path):
    text = '7,1,2024-03-25,5,"salt, oil, leeks,\n\nand, well, more, too, yes"\n8,1,2024-03-25,6,\n'
    first, second = read(write(tmp_path, "ratings.csv", RATINGS_HEADER + text))
    assert first.value == 5
    assert second == ("line 5", "rating must be a number from 0 to 5, not “6”.")


def test_a_date_inside_a_review_does_not_make_the_file_ambiguous(tmp_path):
    text = '7,1,2024-03-25,5,"Edit:\nmade it, again, 1/2/08, 5, yum"\n'
    assert len(ratings(tmp_path, RATINGS_HEADER + text)) == 1


@given(st.lists(st.text(st.sampled_from('ab,;"\n é'), max_size=12), min_size=1, max_size=5))
@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
def test_any_review_that_is_properly_quoted_leaves_the_ratings_whole(tmp_path, reviews):
    rows = [[n, 1, date(2024, 1, 2), 5, review] for n, review in enumerate(reviews)]
    found = ratings(tmp_path, RATINGS_HEADER + table(*rows))
    assert [row[0] for row in found] == [str(n) for n in range(len(reviews))]


def test_a_gzipped_table_past_the_limit_is_refused_before_its_first_row(tmp_path):
    path = write(tmp_path, "r.csv.gz", gzip.compress(CLEAN.encode() + b"\n" * 2 * limits.MB))
    with pytest.raises(BadFile, match="more than 1 MB"), recognise(path, limits.MB) as (part,):
        next(part.rows())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("user,recipe,date\nzoë,1,2024-01-02\n".encode("cp1252"), "not UTF-8"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "damaged or cut short"),
        ("who,recipe,rating\n", "no column named user"),
        ("user,recipe,date,date\n", "two columns for “date”"),
        (CLEAN + "x" * (limits.ROW_CHARACTERS + 1), "a row of over 1,000,000"),
        (CLEAN + "x" * (limits.CELL_CHARACTERS + 1), "line 4: a cell has over 200,000"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(BadFile, match=cause):
        ratings(tmp_path, content)
