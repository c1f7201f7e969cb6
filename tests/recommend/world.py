"""A made-up site with known answers: each person cooks from one of four cuisines."""

from functools import cache

import numpy as np

from foodsite.recommend.data import Events, History, Items, Kind, Training
from foodsite.recommend.model import TasteModel, fit

TODAY = 15_000
PANTRIES = [
    ["lentil", "cumin", "turmeric", "ginger", "paneer", "cardamom"],
    ["pasta", "basil", "tomato", "parmesan", "olive", "oregano"],
    ["salmon", "dill", "rye", "beetroot", "herring", "caper"],
    ["chocolate", "sugar", "vanilla", "cream", "cocoa", "hazelnut"],
]
N_ITEMS, N_USERS = 200, 320
CUISINE = np.arange(N_ITEMS) % 4
NO_EVENTS = Events([], [], [], [], [])


def recipes(cuisines, seed=0):
    random = np.random.default_rng(seed)
    foods = [random.choice(PANTRIES[cuisine], 3, replace=False).tolist() for cuisine in cuisines]
    return Items(
        [f"{first} with {second}" for first, second, _ in foods],
        [[*some, "salt"] for some in foods],
        [["easy"]] * len(foods),
        random.integers(20, 40, len(foods)),
        random.uniform(90, 110, (len(foods), 7)),
    )


def blank_recipes(count):
    unknown = np.full((count, 7), np.nan)
    return Items([""] * count, [[]] * count, [[]] * count, unknown[:, 0], unknown)


def ratings(rows, day=TODAY - 1):
    """From (user, item, stars) rows."""
    user, item, stars = np.array(rows, float).T
    return Events(user, item, [Kind.RATED] * len(rows), stars, [day] * len(rows))


@cache
def site():
    """People love 14 dishes of their own cuisine and dislike 3 of the next."""
    random, rows = np.random.default_rng(1), []
    for user in range(N_USERS):
        for cuisine, count, stars in ((user % 4, 14, 5), ((user + 1) % 4, 3, 2)):
            chosen = random.choice(np.flatnonzero(cuisine == CUISINE), count, replace=False)
            rows += [(user, item, stars, TODAY - random.integers(1, 400)) for item in chosen]
    user, item, stars, day = np.array(rows).T
    events = Events(user, item, np.full(len(rows), Kind.RATED), stars, day)
    return Training(events, N_USERS, recipes(CUISINE), TODAY)


@cache
def site_arrays():
    return fit(site())


def site_model():
    return TasteModel(site_arrays())


@cache
def household_model():
    return TasteModel(fit(Training(NO_EVENTS, 0, recipes(CUISINE), TODAY)))


def history(stars=None, kind=Kind.RATED, days=None, **more):
    """From a mapping of item to value."""
    stars = stars or {}
    days = days or [TODAY] * len(stars)
    return History(list(stars), [kind] * len(stars), list(stars.values()), days, TODAY, **more)


def fan_of(cuisine, **more):
    loved = dict.fromkeys(np.flatnonzero(cuisine == CUISINE)[:10].tolist(), 5)
    disliked = dict.fromkeys(np.flatnonzero((cuisine + 1) % 4 == CUISINE)[:3].tolist(), 2)
    return history(loved | disliked, **more)


def cuisine_means(scores):
    """Over the second half of the recipes, which these tests never put in a history."""
    return scores[N_ITEMS // 2 : N_ITEMS].reshape(-1, 4).mean(axis=0)
