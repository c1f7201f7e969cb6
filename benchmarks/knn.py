"""Our sparse KNNBaseline beside Surprise's: `python -m benchmarks.knn RAW_interactions.csv.gz`.

Each fits in a process of its own. Memory is the rise in peak resident size; times are CPU time.
"""

import argparse
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from surprise import KNNBaseline

from foodsite.recommend import content
from foodsite.recommend.data import Training
from foodsite.recommend.evaluation import training_from_files
from foodsite.recommend.evaluation.paper import as_dataset
from foodsite.recommend.evaluation.protocols import histories
from foodsite.recommend.opinions import has_stars, summarise
from foodsite.recommend.person import read_history
from foodsite.recommend.scorers import knn

USERS = 30
Predict = Callable[[int], np.ndarray]


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def ours(training: Training, users: np.ndarray) -> Callable[[], Predict]:
    rated, recipes = summarise(training.events), content.Content(content.fit(training.items))
    people = {past.user: read_history(past, recipes) for past in histories(training, users)}

    def fit() -> Predict:
        prepared = knn.prepare(rated, training.n_users, len(training.items))
        scorer = knn.Knn(prepared | knn.assemble(knn.fit_block(prepared, 0, 1)))
        return lambda user: scorer.predict(people[user])

    return fit


def surprise(training: Training, users: np.ndarray) -> Callable[[], Predict]:
    events, items = training.events, range(len(training.items))
    trainset = as_dataset(events.user, events.item, events.value).build_full_trainset()
    options = {"name": "pearson_baseline", "user_based": False, "min_support": knn.MIN_SUPPORT}

    def fit() -> Predict:
        fitted = KNNBaseline(knn.NEIGHBOURS, sim_options=options, verbose=False).fit(trainset)
        return lambda user: np.array([fitted.predict(user, n, clip=False).est for n in items])

    return fit


def measure(
    load: Callable[..., Callable[[], Predict]], training: Training, users: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Seconds to fit, MiB, milliseconds a user; and the predictions."""
    fit = load(training, users)
    memory, start = peak_mib(), time.process_time()
    predict = fit()
    fitted, memory = time.process_time(), peak_mib() - memory
    predictions = [predict(user) for user in users.tolist()]
    scoring = (time.process_time() - fitted) / len(users) * 1000
    return np.array([fitted - start, memory, scoring]), np.array(predictions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--fewest", type=int, default=10, help="ratings that a recipe needs")
    arguments = parser.parse_args()
    # Started before the file is read, or they would inherit this process's peak.
    pools = [ProcessPoolExecutor(1, get_context("spawn")) for _ in range(2)]
    for pool in pools:
        pool.submit(peak_mib).result()

    whole = training_from_files(arguments.ratings)
    events = whole.events.take(has_stars(whole.events))
    events = events.take(np.bincount(events.item)[events.item] >= arguments.fewest)
    items, numbers = np.unique(events.item, return_inverse=True)
    training = replace(whole, events=replace(events, item=numbers), items=whole.items.take(items))
    active = np.flatnonzero(np.bincount(events.user) >= 5)
    users = np.random.default_rng(0).choice(active, USERS, replace=False)
    results = []
    for pool, load in zip(pools, (ours, surprise), strict=True):
        with pool:
            results.append(pool.submit(measure, load, training, users).result())

    (mine, predicted), (theirs, expected) = results
    print(f"{len(items):,} recipes, {len(events):,} ratings, {USERS} users scored")
    print(f"{'':18}{'ours':>10}{'Surprise':>10}{'ratio':>8}")
    for label, a, b in zip(("fit, s", "fit, MiB", "one user, ms"), mine, theirs, strict=True):
        print(f"{label:18}{a:10.3f}{b:10.1f}{b / max(a, 1e-9):8.0f}")
    print(f"largest difference in a prediction: {np.abs(predicted - expected).max():.1e}")


if __name__ == "__main__":
    main()
