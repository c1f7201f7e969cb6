import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.datasets.readers.measures import minutes_from, nutrients_from, servings_from


@pytest.mark.parametrize(
    ("given_as", "servings"),
    [
        ("Serves 6", 6), (4, 4), (4.0, 4), ("4-6 servings", 4), ("2 Portion(en)", 2),
        ("Feeds four", 4), ("1 loaf (12 servings)", 12), ("Makes 24, serves 8", 8),
        (["20", "20 (5 cups)"], 20), ("6 main-course servings", 6), ("4人分", 4),
    ],
)  # fmt: skip
def test_a_yield_that_names_its_servings(given_as, servings):
    assert servings_from(given_as) == (servings, True)


@pytest.mark.parametrize(("given_as", "count"), [("about 20 rolls", 20), ("2 dozen cookies", 24)])
def test_a_count_of_pieces_is_used_but_doubted(given_as, count):
    assert servings_from(given_as) == (count, False)


@pytest.mark.parametrize(
    "given_as",
    ["a crowd", "", None, 0, "2 cups", "750g", "1 cake", "one 9-inch pie", "99999", "-4"],
)
def test_other_yields_are_never_taken_for_servings(given_as):
    assert servings_from(given_as) == (None, False)


@pytest.mark.parametrize(
    "given_as",
    [
        "PT1H30M",
        "P0DT0H90M",
        "PT5400S",
        "1 hr 30 mins",
        "1h30",
        "1:30",
        "1½ hours",
        "1 Std. 30 Min.",
        90,
    ],
)
def test_times_in_any_spelling(given_as):
    assert minutes_from(given_as) == 90


@pytest.mark.parametrize(
    ("nutrition", "figures"),
    [
        ({"calories": "380 kcal"}, {"kcal": 380}),
        ({"calories": "380 calories", "servingSize": "2 cups"}, {"kcal": 380}),
        ({"calories": "1590 kJ / 380 kcal"}, {"kcal": 380}),
        ({"calories": "1,046 kJ"}, {"kcal": 250}),
        ({"sodiumContent": "0.6 g"}, {"sodium_mg": 600}),
        ({"sodium_content": "1,604"}, {"sodium_mg": 1604}),
        ({"sodiumContent": "1.604 mg"}, {}),
        ({"sodiumContent": "0.6"}, {}),
        ({"sodiumContent": "25%"}, {}),
        ({"fatContent": "3,5 g", "sugarContent": None}, {"fat_g": 3.5}),
        ({"calories": "0", "sodiumContent": "0 mg"}, {}),
    ],
)
def test_nutrition_is_per_serving_in_our_units_or_else_left_out(nutrition, figures):
    assert nutrients_from(nutrition) == figures


@given(st.text(st.sampled_from("0123456789 .,/:-½hmPTgserv"), max_size=16))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_text_gives_a_sound_figure_or_none(text):
    assert 0 < (servings_from(text)[0] or 1) <= 1000
    assert (minutes_from(text) or 1) > 0
    assert all(value >= 0 for value in nutrients_from({"calories": text}).values())
