"""The paper's Tables 6 and 7, and its experiment with the class weights."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from foodsite.catalogue.cards import best
from foodsite.recommend.evaluation.metrics import TOP
from sustainability.evaluation.algorithms import fit_each
from sustainability.evaluation.corpus import Corpus
from sustainability.evaluation.protocol import Case, Split, untied
from sustainability.water.classes import CLASSES, EQUAL_WEIGHTS, Classifier, ratings_of
from sustainability.water.labels import LETTERS, UNKNOWN
from sustainability.water.steering import HOLD, OFF, STEP_DOWN, allowed_mask

MOST_CASES = 1000
FILTERS = (OFF, HOLD, STEP_DOWN)
WEIGHTS = {
    "all 1": EQUAL_WEIGHTS,
    "A 0.5": np.array([0.5, 1, 1, 1, 1]),
    "A 2": np.array([2, 1, 1, 1, 1]),
    "E 0.5": np.array([1, 1, 1, 1, 0.5]),
    "E 2": np.array([1, 1, 1, 1, 2]),
}
Scorer = Callable[[Case], np.ndarray]
Filter = tuple[str, np.ndarray]  # a mode, and everyone's class


def paper_tables(corpus: Corpus, split: Split, site: Scorer) -> dict[str, Any]:
    """With the paper's labels: whole recipes, by fifths of the whole catalogue."""
    labels, cases = corpus.paper_labels, split.cases[:MOST_CASES]
    ratings = ratings_of(split.train, np.inf)
    classes = {
        name: Classifier.fit(ratings, labels, corpus.people, weights).classes(
            ratings, labels, corpus.people
        )
        for name, weights in WEIGHTS.items()
    }
    filters = [(mode, classes["all 1"]) for mode in FILTERS]
    weighted = [(STEP_DOWN, found) for found in classes.values()]
    ours = _measure(corpus, cases, site, [*filters, *weighted])
    algorithms = {"Foodsite's taste model": dict(zip(FILTERS, ours, strict=False))}
    valued = ratings_of(split.train.take(np.isfinite(split.train.value)), np.inf)
    for fitted in fit_each(valued if len(valued.item) else ratings, split.core):
        measured = _measure(corpus, cases, fitted.scores, filters)
        algorithms[fitted.name] = dict(zip(FILTERS, measured, strict=True))
    users = [case.user for case in cases]
    return {
        "cases": len(cases),
        "algorithms": algorithms,
        "weights": {
            name: figures | {"classes": class_shares(found[users])}
            for (name, found), figures in zip(classes.items(), ours[len(FILTERS) :], strict=True)
        },
    }


def class_shares(classes: np.ndarray) -> dict[str, float]:
    counts = np.bincount(classes[classes != UNKNOWN], minlength=CLASSES)
    return dict(zip(LETTERS, (counts / len(classes)).tolist(), strict=True))


def _measure(
    corpus: Corpus, cases: Sequence[Case], scorer: Scorer, filters: Sequence[Filter]
) -> list[dict[str, float]]:
    random, labels = np.random.default_rng(0), corpus.paper_labels
    totals = np.zeros((len(filters), 2))
    for case in cases:
        scores = untied(scorer(case), random)
        pool = case.unseen(len(scores)) & (labels != UNKNOWN)
        for at, (mode, classes) in enumerate(filters):
            allowed = allowed_mask(mode, classes[case.user], labels)
            hit = case.is_hit(scores[case.candidates], allowed[case.held_out])
            totals[at] += hit, corpus.whole_litres[best(scores, pool & allowed, TOP)].sum()
    return [{"hit_ratio": hit, "litres": litres} for hit, litres in (totals / len(cases)).tolist()]
