"""The water paper's seven Surprise algorithms, on as much data as their square arrays allow."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import surprise
from surprise.model_selection import GridSearchCV, KFold

from foodsite.recommend.data import Training
from foodsite.recommend.evaluation.protocols import FEWEST_PER_USER, sampled_split
from foodsite.recommend.evaluation.trial import Trial, file_scale
from foodsite.recommend.matrices import largest
from foodsite.recommend.opinions import ORDER_COUNTS, summarise

MOST_RECIPES, MOST_USERS, MOST_CASES = 1000, 3000, 1000
_NEIGHBOURS = {
    "k": [20, 40],
    "sim_options": {"name": ["msd", "pearson_baseline"], "user_based": [False], "min_support": [5]},
    "verbose": [False],
}
GRIDS: dict[str, dict[str, Any]] = {
    "BaselineOnly": {"bsl_options": {"reg_u": [5, 15], "reg_i": [10, 25]}, "verbose": [False]},
    "SVD": {"n_factors": [20, 100], "reg_all": [0.02, 0.1], "random_state": [0]},
    "KNNBasic": _NEIGHBOURS,
    "KNNWithZScore": _NEIGHBOURS,
    "KNNWithMeans": _NEIGHBOURS,
    "KNNBaseline": _NEIGHBOURS,
    "CoClustering": {"n_cltr_u": [3, 5], "n_cltr_i": [3], "n_epochs": [10], "random_state": [0]},
}


def as_dataset(users: np.ndarray, items: np.ndarray, ratings: np.ndarray) -> surprise.Dataset:
    table = pd.DataFrame({"user": users, "item": items, "rating": ratings.astype(float)})
    return surprise.Dataset.load_from_df(table, surprise.Reader(rating_scale=(1, 5)))


def _subset(whole: Training) -> Training:
    """The most rated recipes, and a random draw of the people who rated enough of them."""
    events = whole.events
    events = events.take(np.isin(events.item, largest(np.bincount(events.item), MOST_RECIPES)))
    active = np.flatnonzero(np.bincount(events.user) >= FEWEST_PER_USER)
    users = np.random.default_rng(0).permutation(active)[:MOST_USERS]
    return replace(whole, events=events.take(np.isin(events.user, users)))


def compare_with_surprise(whole: Training) -> dict[str, Any] | None:
    """The sampled test on the subset, for our scorers and each algorithm at its best settings."""
    split = sampled_split(_subset(whole), MOST_CASES)
    rated, scale = summarise(split.training.events).starred(), file_scale(split.training)
    if not split.cases or len(rated.stars) < 100:
        return None
    trial = Trial()
    trial.run(split)
    data = as_dataset(rated.user, rated.item, np.interp(rated.stars, scale, ORDER_COUNTS))
    trainset, settings = data.build_full_trainset(), {}
    for name, grid in GRIDS.items():
        search = GridSearchCV(getattr(surprise, name), grid, ["rmse"], KFold(3, random_state=0))
        search.fit(data)
        algorithm, settings[name] = search.best_estimator["rmse"], search.best_params["rmse"]
        algorithm.fit(trainset)
        for case in split.cases:
            listed = case.listed.tolist()
            ratings = [
                algorithm.predict(case.history.user, item, clip=False).est for item in listed
            ]
            stars = scale[0] + (np.array(ratings) - 1) * (scale[1] - scale[0]) / 4
            trial.record(name, case, stars, scale)
    users = len(np.unique(rated.user))
    return {
        **(trial.summary() or {}),
        "users": users,
        "ratings": len(rated.stars),
        "settings": settings,
    }
