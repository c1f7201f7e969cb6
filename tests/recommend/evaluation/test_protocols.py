from dataclasses import replace

import numpy as np
import pytest

from foodsite.recommend.data import Events, Kind, day_number
from foodsite.recommend.evaluation import protocols, tuning
from foodsite.recommend.model import fit
from tests.recommend import world
from tests.recommend.world import N_ITEMS, TODAY

DAY = TODAY - 60


def assert_same_model_and_histories(one, other):
    first, second = fit(one.training), fit(other.training)
    for name in first:
        np.testing.assert_array_equal(first[name], second[name], err_msg=name)
    others = {case.history.user: case.history for case in other.cases}
    shared = [case.history for case in one.cases if case.history.user in others]
    assert len(shared) > 20
    for past in shared:
        np.testing.assert_equal(vars(past), vars(others[past.user]))


def test_each_persons_latest_recipe_is_hidden_among_99_they_never_had():
    events, split = world.site().events, protocols.sampled_split(world.site())
    assert len(split.cases) == world.N_USERS
    assert len(split.training.events) == len(events) - world.N_USERS
    for case in split.cases:
        own = events.take(events.user == case.history.user)
        assert own.day[own.item == split.items[case.wanted]] == own.day.max()
        assert case.wanted[0] not in case.history.item
        assert len(set(case.negatives)) == 99
        assert not np.isin(split.items[case.negatives], own.item).any()


def test_nothing_in_a_hidden_row_reaches_the_model_or_the_history():
    site = world.site()
    events, hidden = site.events, protocols.hidden_rows(site)
    item = events.item.copy()
    for row in np.flatnonzero(hidden):
        item[row] = np.setdiff1d(range(N_ITEMS), events.item[events.user == events.user[row]])[0]
    value, day = np.where(hidden, 1, events.value), np.where(hidden, TODAY, events.day)
    altered = replace(site, events=replace(events, item=item, value=value, day=day))
    assert_same_model_and_histories(*map(protocols.sampled_split, (site, altered)))


def test_having_cooked_the_hidden_recipe_earlier_is_hidden_too():
    site = world.site()
    cooked = replace(site.events, kind=site.events.kind * 0 + Kind.COOKED, day=site.events.day - 1)
    both = Events(*map(np.append, vars(site.events).values(), vars(cooked).values(), strict=True))
    split = protocols.sampled_split(replace(site, events=both))
    assert split.cases and all(case.wanted[0] not in case.history.item for case in split.cases)


def test_no_later_row_or_later_recipe_reaches_the_live_model():
    site = world.site()
    events, random = site.events, np.random.default_rng(0)
    later = events.day >= DAY
    item = np.where(later, random.integers(0, N_ITEMS + 40, len(events)), events.item)
    altered = replace(
        site,
        events=replace(events, item=item, value=np.where(later, 4, events.value)),
        items=site.items.take(np.arange(N_ITEMS + 40) % N_ITEMS),
    )
    assert_same_model_and_histories(*(protocols.live_split(data, DAY) for data in (site, altered)))


def test_a_live_hit_is_a_known_recipe_given_four_stars_within_thirty_days():
    earlier = [(0, item, 5, -9) for item in range(5)] + [(1, item, 5, -9) for item in range(5, 9)]
    later = [(0, 5, 4, 0), (0, 6, 3, 1), (0, 7, 5, 29), (0, 8, 5, 30), (0, 9, 5, 1), (1, 0, 5, 1)]
    user, item, stars, days = np.array(earlier + later).T
    events = Events(user, item, user * 0 + Kind.RATED, stars, DAY + days)
    (case,) = protocols.live_split(replace(world.site(), events=events), DAY).cases
    assert case.history.user == 0 and case.wanted.tolist() == [5, 7]


def test_the_cold_test_has_no_ratings_and_five_liked_dishes():
    split = protocols.cold_split(protocols.sampled_split(world.site()))
    assert not len(split.training.events)
    assert {tuple(case.history.kind) for case in split.cases} == {(Kind.LIKED,) * 5}


@pytest.mark.parametrize("seed", [0, 1])
def test_undated_rows_are_held_out_at_random_but_repeatably(seed):
    site = world.site()
    undated = replace(site, events=replace(site.events, day=site.events.day * 0 - 1))
    hidden = protocols.hidden_rows(undated, seed)
    assert (hidden == protocols.hidden_rows(undated, seed)).all()
    assert (hidden != protocols.hidden_rows(undated, seed + 1)).sum() > world.N_USERS


def test_tuning_sees_no_row_that_is_hidden_or_from_the_reported_dates():
    site, end = world.site(), day_number(tuning.END)
    site = replace(site, events=replace(site.events, day=site.events.day - TODAY + end + 30))
    seen, hidden = tuning.visible(site).events, site.events.take(protocols.hidden_rows(site))
    assert 0 < seen.day.max() < end and (hidden.day < end).any()
    assert not np.isin(seen.user * N_ITEMS + seen.item, hidden.user * N_ITEMS + hidden.item).any()
