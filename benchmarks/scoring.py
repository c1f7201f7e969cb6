"""Times the taste model at Food.com's full size: `python -m benchmarks.scoring RATINGS RECIPES`.

The files are smaller than that, so their recipes are repeated, and their ratings are repeated for
new users until the counts match. The result is for timing only. Times are CPU time.
"""

import argparse
import resource
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from foodsite.recommend.data import Events, Training
from foodsite.recommend.evaluation import training_from_files
from foodsite.recommend.evaluation.protocols import histories
from foodsite.recommend.model import SCORERS, TasteModel, fit

N_ITEMS, N_USERS, N_RATINGS = 231_637, 226_570, 1_132_367


def full_size(source: Training) -> Training:
    events, random = source.events, np.random.default_rng(0)
    copy, rows = np.divmod(np.arange(N_RATINGS), len(events))
    events = events.take(rows)
    user, item = events.user + copy * source.n_users, events.item + copy * len(source.items)
    # The rest of Food.com's people and recipes have about one rating each.
    lone = np.flatnonzero(copy > 0)
    user[random.choice(lone, N_USERS * 3 // 4, replace=False)] = np.arange(N_USERS // 4, N_USERS)[
        1:
    ]
    item[random.choice(lone, N_ITEMS // 2, replace=False)] = np.arange(N_ITEMS // 2, N_ITEMS)[1:]
    events = Events(user % N_USERS, item % N_ITEMS, events.kind, events.value, events.day)
    described = np.flatnonzero([bool(title) for title in source.items.titles])
    return Training(events, N_USERS, source.items.take(np.resize(described, N_ITEMS)), source.today)


def report(label: str, action: Callable[[Any], object], inputs: Sequence[Any]) -> None:
    times = []
    for value in inputs:
        start = time.process_time()
        action(value)
        times.append((time.process_time() - start) * 1000)
    print(f"{label:34}median {np.median(times):6.2f} ms, 95% {np.quantile(times, 0.95):6.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("recipes", type=Path)
    training = full_size(training_from_files(**vars(parser.parse_args())))
    start = time.process_time()
    arrays = fit(training)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    size = sum(array.nbytes for array in arrays.values()) / 2**20
    print(f"fit {time.process_time() - start:.1f} s, peak {peak:.0f} MiB, arrays {size:.0f} MiB")

    counts, random = np.bincount(training.events.user), np.random.default_rng(0)
    people = list(histories(training, random.choice(np.flatnonzero(counts >= 5), 200)))
    heaviest = list(histories(training, np.argsort(-counts)[:20]))
    private = [replace(past, extra=training.items.take(np.arange(50))) for past in people]
    with TemporaryDirectory() as folder:
        for name, array in arrays.items():
            np.save(Path(folder, name), array, allow_pickle=False)
        mapped = {path.stem: np.load(path, mmap_mode="r") for path in Path(folder).iterdir()}
        report("open", TasteModel, [mapped] * 5)
        model = TasteModel(mapped)
        for scorer in SCORERS:
            report(f"score, {scorer}", lambda past, name=scorer: model.score(past, name), people)
        report("score, blend, 20 heaviest raters", model.score, heaviest)
        report("score, blend, 50 private recipes", model.score, private)
        report("explain", lambda past: model.explain(past, int(past.item[0]) + 1), people)
        report("similar", model.similar, random.integers(0, N_ITEMS, 200).tolist())
        report("12 welcome picks", lambda n: model.welcome_picks(np.arange(N_ITEMS), n), [12] * 5)


if __name__ == "__main__":
    main()
