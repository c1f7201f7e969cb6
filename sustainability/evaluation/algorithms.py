"""The paper's seven algorithms. Surprise fits them; we read its fits for all recipes at once,
since its own `predict` takes a second to rank one person's catalogue."""

from collections.abc import Iterator

import numpy as np
import surprise

from foodsite.recommend.evaluation.paper import as_dataset
from sustainability.evaluation.protocol import Case
from sustainability.water.classes import Ratings

# Surprise holds several recipes × recipes arrays.
MOST_RECIPES = 4000
_NEIGHBOURS = {
    "sim_options": {"name": "pearson_baseline", "user_based": False, "min_support": 5},
    "verbose": False,
}
_OPTIONS: dict[str, dict[str, object]] = {
    "BaselineOnly": {"verbose": False},
    "SVD": {"random_state": 0},
    "KNNBasic": _NEIGHBOURS,
    "KNNWithMeans": _NEIGHBOURS,
    "KNNWithZScore": _NEIGHBOURS,
    "KNNBaseline": _NEIGHBOURS,
    "CoClustering": {"random_state": 0},
}


class Fitted:
    def __init__(self, name: str, trainset: surprise.Trainset, items: int) -> None:
        self.name, self.trainset, self.size = name, trainset, items
        self.algorithm = getattr(surprise, name)(**_OPTIONS[name]).fit(trainset)
        self.positions = np.array([trainset.to_raw_iid(inner) for inner in trainset.all_items()])

    def scores(self, case: Case) -> np.ndarray:
        """Unclipped estimates, for every recipe."""
        user = case.user
        unknown = self.algorithm.predict(user, -1, clip=False).est
        scores = np.full(self.size, unknown, float)
        try:
            inner = self.trainset.to_inner_uid(user)
        except ValueError:
            return scores
        scores[self.positions] = self._estimates(inner)
        return scores

    def _estimates(self, user: int) -> np.ndarray:
        fit, mean = self.algorithm, self.trainset.global_mean
        if self.name == "CoClustering":
            own, theirs = fit.cltr_u[user], np.asarray(fit.cltr_i)
            offset = fit.user_mean[user] - fit.avg_cltr_u[own]
            return fit.avg_cocltr[own, theirs] + offset + fit.item_mean - fit.avg_cltr_i[theirs]
        if self.name == "KNNBasic":
            return self._from_neighbours(user, np.zeros(len(self.positions)), otherwise=mean)
        if self.name == "KNNWithMeans":
            return self._from_neighbours(user, fit.means)
        if self.name == "KNNWithZScore":
            return self._from_neighbours(user, fit.means, fit.sigmas)
        baseline = mean + fit.bu[user] + fit.bi
        if self.name == "KNNBaseline":
            return self._from_neighbours(user, baseline)
        return baseline + fit.qi @ fit.pu[user] if self.name == "SVD" else baseline

    def _from_neighbours(
        self, user: int, centre: np.ndarray, spread: np.ndarray | None = None, otherwise: float = 0
    ) -> np.ndarray:
        spread = np.ones_like(centre) if spread is None else spread
        items, ratings = zip(*self.trainset.ur[user], strict=True)
        rated = np.array(items)
        weights = self.algorithm.sim[rated].clip(min=0)
        if len(rated) > self.algorithm.k:
            far = np.argsort(-weights, axis=0, kind="stable")[self.algorithm.k :]
            np.put_along_axis(weights, far, 0, axis=0)
        total = weights.sum(axis=0)
        pull = ((ratings - centre[rated]) / spread[rated]) @ weights
        return centre + np.where(
            total > 0, spread * pull / np.where(total > 0, total, 1), otherwise
        )


def fit_each(ratings: Ratings, core: np.ndarray) -> Iterator[Fitted]:
    """On the most rated recipes of the core. The rest get each algorithm's fallback."""
    counts = np.bincount(ratings.item, minlength=len(core)) * core
    most_rated = np.argsort(-counts, kind="stable")[: min(MOST_RECIPES, int(core.sum()))]
    kept = np.isin(ratings.item, most_rated)
    data = as_dataset(ratings.user[kept], ratings.item[kept], ratings.rating[kept])
    trainset = data.build_full_trainset()
    for name in _OPTIONS:
        yield Fitted(name, trainset, len(core))
