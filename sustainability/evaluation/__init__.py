"""`foodsite evaluate water`."""

from pathlib import Path
from typing import Any

import numpy as np

from foodsite.recommend import model
from sustainability.evaluation import authors, corpus, protocol
from sustainability.evaluation.journey import journeys
from sustainability.evaluation.report import render
from sustainability.evaluation.tables import class_shares, paper_tables
from sustainability.evaluation.trade_off import trade_off
from sustainability.water.classes import EQUAL_WEIGHTS, Classifier, ratings_of
from sustainability.water.labels import LETTERS

__all__ = ["evaluate", "measure", "render"]

MOST_CASES, LEAST_CASES = 3000, 500
# Each case ranks the whole catalogue, so a large one is tested on fewer people.
_RECIPES_TIMES_CASES = 100_000_000


def evaluate(files: list[Path], **options: Any) -> dict[str, Any]:
    data, theirs = authors.sort_files(files)
    wanted = frozenset(() if theirs is None else theirs["id"])
    found = corpus.from_files(data, wanted) if files else corpus.from_site()
    compared = None if theirs is None else authors.compare(theirs, found.sources)
    return measure(found) | {"authors": compared}


def measure(data: corpus.Corpus) -> dict[str, Any]:
    size, labels = len(data.items), data.dishes.labels
    most_cases = int(np.clip(_RECIPES_TIMES_CASES // size, LEAST_CASES, MOST_CASES))
    split = protocol.split(data.training(data.events), most_cases)
    training, ratings = data.training(split.train), ratings_of(split.train)
    taste = model.TasteModel(model.fit(training))
    classifier = Classifier.fit(ratings, labels, data.people, EQUAL_WEIGHTS)
    classes = classifier.classes(ratings, labels, data.people)
    thirsty = [case for case in split.cases if classes[case.user] == LETTERS.index("E")]
    result: dict[str, Any] = {
        "headline": {"hit_ratio_kept_at_half_litres": None},
        "recipes": size,
        "labelled": float(np.isfinite(data.dishes.litres).mean()),
        "cases": len(split.cases),
        "journey": journeys(data, taste, classifier, thirsty, training.today),
    }
    if not split.cases:
        return result

    def score(case: protocol.Case) -> np.ndarray:
        return taste.score(case.history(training.today))

    curve = trade_off(data, split.cases, score, classes)
    return result | {
        "headline": {"hit_ratio_kept_at_half_litres": curve["at_half_litres"]["kept"]},
        "classes": class_shares(classes[[case.user for case in split.cases]]),
        "trade_off": curve,
        "paper": paper_tables(data, split, score),
    }
