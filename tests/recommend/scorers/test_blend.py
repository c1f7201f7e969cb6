from dataclasses import replace

import numpy as np
import pytest

from foodsite.recommend.data import Events, Kind
from foodsite.recommend.model import TasteModel, fit
from tests.recommend import world
from tests.recommend.world import CUISINE, N_ITEMS, TODAY, cuisine_means, fan_of, history, recipes

any_size = pytest.mark.parametrize("model", [world.site_model, world.household_model])


def lean(model, past, cuisine):
    """How far a history moves a cuisine ahead of the rest."""
    change = cuisine_means(model.score(past)) - cuisine_means(model.score(history()))
    return change[cuisine] - change.mean()


@any_size
@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_interaction_counts(model, kind):
    moved = lean(model(), history({2: np.nan, 6: np.nan}, kind), 2)
    assert moved < 0 if kind in (Kind.CHANGED, Kind.EXCLUDED) else moved > 0


@any_size
def test_low_stars_push_similar_dishes_away_and_the_dish_comes_last(model):
    assert lean(model(), history({1: 1}), 1) < -0.2
    assert model().score(history({1: 1, 5: 5, 9: 5})).argmin() == 1


@any_size
def test_one_change_is_a_far_smaller_push_than_an_exclusion(model):
    changed, excluded = (
        lean(model(), history({1: np.nan}, kind), 1) for kind in (Kind.CHANGED, Kind.EXCLUDED)
    )
    assert excluded < 2 * changed < 0


@any_size
def test_recent_tastes_outweigh_old_ones(model):
    stars, old = {0: 5, 4: 5, 1: 5, 5: 5}, TODAY - 700
    lately = history(stars, days=[TODAY, TODAY, old, old])
    formerly = history(stars, days=[old, old, TODAY, TODAY])
    assert lean(model(), lately, 0) > lean(model(), formerly, 0) + 0.2


@any_size
def test_a_private_recipe_teaches_as_a_public_one_does(model):
    assert lean(model(), history({N_ITEMS: 5}, extra=recipes([3])), 3) > 0.2


@pytest.fixture(scope="module")
def with_cookbook():
    """The site, and as many recipes again that nobody has rated."""
    return TasteModel(fit(replace(world.site(), items=recipes(np.tile(CUISINE, 2)))))


def test_an_unrated_cookbook_is_ranked_by_taste_among_rated_recipes(with_cookbook):
    scores = with_cookbook.score(fan_of(1))
    rated, unrated = scores[:N_ITEMS], scores[N_ITEMS:]
    assert cuisine_means(unrated).argmax() == 1
    assert cuisine_means(unrated)[1] > np.quantile(rated, 0.7)
    assert np.quantile(rated, 0.25) < np.median(unrated) < np.quantile(rated, 0.75)


def test_a_new_recipe_scores_as_its_unrated_twin_in_the_build(with_cookbook):
    twins = np.arange(N_ITEMS, N_ITEMS + 8)
    scores = with_cookbook.score(fan_of(1, extra=recipes(np.tile(CUISINE, 2)).take(twins)))
    np.testing.assert_allclose(scores[2 * N_ITEMS :], scores[twins], atol=1e-3)


def test_a_heavy_raters_scores_stay_on_the_usual_scale():
    past = history({item: 5 if CUISINE[item] == 0 else 3 for item in range(N_ITEMS - 8)})
    scores = world.site_model().score(past)
    assert CUISINE[-8:][scores[-8:].argmax()] == 0 and np.ptp(scores) < 20


@pytest.mark.parametrize("years_since_import", [0, 9])
def test_a_dish_everyone_cooked_lately_leads_for_a_stranger(years_since_import):
    site = world.site()
    rush = world.ratings([(user, 150, 5) for user in range(0, 300, 2)])
    events = Events(*map(np.append, vars(site.events).values(), vars(rush).values(), strict=True))
    today = TODAY + 365 * years_since_import
    model = TasteModel(fit(replace(site, events=events, today=today)))
    past = replace(history(), today=today)
    assert model.score(past).argmax() == model.score(past, "popular").argmax() == 150
    kinds = {reason.kind for reason in model.explain(past, 150, "popular")}
    assert kinds == ({"popular"} if years_since_import else {"popular", "trending"})


def test_on_a_large_site_welcome_picks_say_more_than_reviews():
    picked, reviewed = (history({2: 5, 6: 5}, kind) for kind in (Kind.LIKED, Kind.RATED))
    assert lean(world.site_model(), picked, 2) > lean(world.site_model(), reviewed, 2) + 0.2


@pytest.mark.parametrize(("late_ratings", "bygone"), [(20, 1), (2000, 0)])
def test_only_those_long_away_from_a_quiet_site_count_as_bygone(late_ratings, bygone):
    site, today = world.site(), TODAY + 1000
    late = world.ratings([(n // 10, n * 7 % N_ITEMS, 5) for n in range(late_ratings)], today)
    events = Events(*map(np.append, vars(site.events).values(), vars(late).values(), strict=True))
    model = TasteModel(fit(replace(site, events=events, today=today)))
    away, active = (replace(history({0: 5}, days=[day]), today=today) for day in (TODAY, today))
    assert [model.crowd.bygone(model.person(past)) for past in (away, active)] == [bygone, 0]


def test_a_new_rating_counts_in_a_history_too_long_to_heed_whole(monkeypatch):
    monkeypatch.setattr("foodsite.recommend.signals.MOST_HEEDED", 5)
    model, old = world.site_model(), dict.fromkeys(range(0, 80, 4), 5)
    before = history(old, days=[TODAY - 100] * len(old))
    after = history(old | {1: 5}, days=[TODAY - 100] * len(old) + [TODAY])
    assert lean(model, after, 1) > lean(model, before, 1)
