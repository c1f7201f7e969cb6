from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.weights import Attribute, Rejection, attribute_weights, decay, rarity

START = date(2027, 1, 4)
EGG, CHIVE, ONION = Attribute(0.2, True), Attribute(0.02, False), Attribute(0.45, False)


def day(offset):
    return START + timedelta(days=offset)


def rejected(kind="exclude", slot="breakfast", on=0, **attributes):
    return Rejection(kind, slot, day(on), attributes)


def values(rejections, on=0):
    return {weight.subject: weight.value for weight in attribute_weights(rejections, day(on))}


def test_a_weight_falls_to_zero_in_seven_equal_steps_as_in_equation_5():
    # The paper's loop: each day, close 1/7, 1/6 ... 1/1 of the gap that is left.
    rating, original, expected = 4.0, 5.0, []
    for days_counter in range(7, 0, -1):
        rating += (original - rating) / days_counter
        expected.append(original - rating)
    assert [decay([START], day(n))[0] for n in range(1, 8)] == pytest.approx(expected)
    assert decay([START], day(2)) == (5 / 7, 5)


def test_a_repeat_restores_and_lengthens_a_weight():
    assert decay([day(0), day(3)], day(3)) == (1, 14)
    assert decay([day(0), day(3)], day(10)) == (0.5, 7)


def test_a_repeat_after_it_has_faded_starts_afresh():
    assert decay([day(0), day(7)], day(7)) == (1, 7)


def test_a_steady_pattern_lasts_but_one_sitting_does_not():
    assert decay([day(0), day(5), day(12), day(20)], day(400)) == (1, None)
    assert decay([day(0)] * 4, day(400)) == (0, 0)


def test_one_exclusion_teaches_nothing_about_other_dishes():
    assert values([rejected(egg=EGG)]) == {}


def test_the_rarest_shared_attribute_counts_most_and_common_ones_not_at_all():
    both = [rejected(egg=EGG, chive=CHIVE, onion=ONION)] * 2
    assert values(both) == pytest.approx({"chive": -20, "egg": -9})


def test_changes_count_a_tenth_of_exclusions():
    both = [rejected("change", egg=EGG, chive=CHIVE)] * 2
    assert values(both) == pytest.approx({"chive": -2, "egg": -0.9})


def test_what_any_two_share_counts_though_all_three_share_nothing():
    three = [rejected(egg=EGG), rejected(chive=CHIVE), rejected(egg=EGG, chive=CHIVE)]
    assert values(three).keys() == {"egg", "chive"}


def test_slots_and_kinds_learn_apart():
    assert values([rejected(egg=EGG), rejected(slot="snack", egg=EGG)]) == {}
    assert values([rejected(egg=EGG), rejected("change", egg=EGG)]) == {}


def test_rarity_runs_from_common_to_rare():
    assert [rarity(share) for share in (0.9, 0.4, 0.04, 0)] == pytest.approx([0, 0, 1, 1])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.integers(0, 60), min_size=1, max_size=8), st.integers(0, 100))
def test_a_weight_never_grows_by_itself(offsets, later):
    dates = [day(offset) for offset in offsets]
    today, tomorrow = (decay(dates, max(dates) + timedelta(days=later + n))[0] for n in (0, 1))
    assert 0 <= tomorrow <= today <= 1
