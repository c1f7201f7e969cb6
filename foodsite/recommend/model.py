"""Building the taste model, and asking it questions."""

from collections.abc import Callable, Sequence

import numpy as np

from foodsite.recommend import content
from foodsite.recommend.data import Arrays, History, Items, Reason, Training
from foodsite.recommend.opinions import summarise

SCORERS = {
    "blend": "Blend (recommended)",
    "share": "SHARE neighbours",
    "knn": "Item neighbours (KNNBaseline)",
    "content": "Similar content (TF-IDF)",
    "popular": "Popular and trending",
    "factors": "Implicit factors (ALS)",
}
Progress = Callable[[float], object]


def _silent(fraction: float) -> None:
    pass


def prepare(training: Training) -> Arrays:
    liked = summarise(training.events).liked()
    counts = np.bincount(liked.item, minlength=len(training.items))
    return {"counts": counts, **content.fit(training.items)}


def block_count(prepared: Arrays) -> int:
    return 1


def fit_block(prepared: Arrays, index: int) -> Arrays:
    return {"popularity": np.log1p(prepared["counts"]).astype(np.float32)}


def assemble(prepared: Arrays, blocks: Sequence[Arrays], progress: Progress = _silent) -> Arrays:
    progress(1.0)
    return {**prepared, **blocks[0]}


def fit(training: Training, progress: Progress = _silent) -> Arrays:
    """`progress` is called with the fraction done, from 0 to 1."""
    prepared = prepare(training)
    blocks = [fit_block(prepared, index) for index in range(block_count(prepared))]
    return assemble(prepared, blocks, progress)


class TasteModel:
    def __init__(self, arrays: Arrays) -> None:
        self.popularity = arrays["popularity"]
        self.n_items = len(self.popularity)
        self.content = content.Content(arrays)

    def score(self, history: History, scorer: str = "blend") -> np.ndarray:
        own = summarise(history.as_events(self.n_items))
        extra = self.content.encode(history.extra)
        match = self.content.match(own.liking @ self.content.vectors(own.item, extra), extra)
        if len(match):
            match /= match.std() + 1e-6
        match[: self.n_items] += self.popularity
        return match

    def explain(self, history: History, item: int, scorer: str = "blend") -> list[Reason]:
        own = summarise(history.as_events(self.n_items)).liked()
        weights = self.similar(item, history.extra)[own.item] * own.liking
        return [
            Reason("your_dish", int(own.item[at]), float(weights[at]), "has similar ingredients")
            for at in np.argsort(-weights)[:3]
            if weights[at] > 0 and own.item[at] != item
        ]

    def similar(self, item: int, extra: Items | None = None) -> np.ndarray:
        encoded = self.content.encode(extra)
        vector = self.content.vectors(np.array([item]), encoded).toarray()[0]
        return self.content.match(vector, encoded)

    def welcome_picks(self, candidates: np.ndarray, n: int) -> np.ndarray:
        candidates = np.asarray(candidates, dtype=np.int64)
        return candidates[np.argsort(-self.popularity[candidates], kind="stable")[:n]]
