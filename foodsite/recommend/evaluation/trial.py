"""Puts methods through a split and keeps each one's result for each case."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from foodsite.recommend.data import Kind, Training
from foodsite.recommend.evaluation.baselines import Method, baselines
from foodsite.recommend.evaluation.metrics import hit_and_ndcg, interval, top_ten
from foodsite.recommend.evaluation.protocols import Case, Split, is_tuned_on
from foodsite.recommend.model import TasteModel, fit
from foodsite.recommend.opinions import ORDER_COUNTS, ORDER_STARS

PREDICT_STARS = ("share", "knn", "share_histogram")


def file_scale(training: Training) -> tuple[int, int]:
    """The stars that stand for a 1 and a 5 in the data, so that errors compare with the paper's."""
    return ORDER_STARS if (training.events.kind == Kind.ORDERED).all() else ORDER_COUNTS


class Trial:
    """Results over one or more splits. Every method meets the same cases, so they pair up."""

    def __init__(self) -> None:
        self.cases: list[Case] = []
        self.results: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.errors: dict[str, list[float]] = defaultdict(list)
        self.shown: dict[str, set[int]] = defaultdict(set)
        self.catalogue: set[int] = set()
        self._random = np.random.default_rng(0)

    def run(self, split: Split, only: Sequence[str] | None = None) -> None:
        """Runs the scorers that serve pages, and unless `only` names some, the baselines too."""
        if not split.cases:
            return
        arrays = fit(split.training)
        model, scale = TasteModel(arrays), file_scale(split.training)
        # Straight from each scorer: on a page, one with nothing to say hands over to the blend.
        methods: dict[str, Method] = {
            name: model.scorers[name].score for name in only or model.scorers
        }
        if not only:
            methods |= baselines(split.training, arrays)
        self.cases += split.cases
        self.catalogue.update(split.items.tolist())
        for case in split.cases:
            person = model.person(case.history)
            for name, method in methods.items():
                scores = method(person).copy()
                scores[case.history.item] = -np.inf
                top = top_ten(scores, self._random)
                self.shown[name].update(split.items[top].tolist())
                if case.negatives is None:
                    self.results[name].append(hit_and_ndcg(top, case.wanted))
                else:
                    listed = scores[case.listed]
                    self.record(name, case, listed, scale if name in PREDICT_STARS else None)

    def record(
        self, name: str, case: Case, listed: np.ndarray, scale: tuple[int, int] | None
    ) -> None:
        """`listed` scores the hidden recipe, then the others; in stars if there is a `scale`."""
        self.results[name].append(hit_and_ndcg(top_ten(listed, self._random), np.array([0])))
        if scale and np.isfinite(case.stars):
            predicted, given = np.interp([listed[0], case.stars], scale, ORDER_COUNTS)
            self.errors[name].append(predicted - given)

    def summary(self) -> dict[str, Any] | None:
        if not self.cases:
            return None
        users = np.array([case.history.user for case in self.cases])
        fresh = np.array([not is_tuned_on(case) for case in self.cases])
        blend = np.array(self.results["blend"])[:, 0]
        methods = {}
        for name, results in self.results.items():
            hits, ndcg = np.array(results).T
            errors, shown = np.array(self.errors[name]), len(self.shown[name])
            methods[name] = {
                "hr10": float(hits.mean()),
                "hr10_interval": interval(hits, users),
                "hr10_even_users": float(hits[fresh].mean()) if fresh.any() else None,
                "blend_lead_interval": interval(blend - hits, users),
                "ndcg10": float(ndcg.mean()),
                "rmse": float(np.sqrt(np.mean(errors**2))) if len(errors) else None,
                "distinct_recipes": shown or None,
                "coverage": shown / len(self.catalogue) or None,
            }
        return {"cases": len(self.cases), "recipes": len(self.catalogue), "methods": methods}
