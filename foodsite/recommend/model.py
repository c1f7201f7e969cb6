"""Building the taste model, and asking it questions."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add

import numpy as np

from foodsite.recommend import content, crowd, signals, together, traits, welcome
from foodsite.recommend.data import Arrays, History, Items, Reason, Training
from foodsite.recommend.matrices import pack, unpack
from foodsite.recommend.opinions import summarise
from foodsite.recommend.person import Person, Scorer, read_history
from foodsite.recommend.ranker import Ranker
from foodsite.recommend.scorers import factors, knn, share
from foodsite.recommend.scorers.blend import Blend
from foodsite.recommend.scorers.popular import Popular
from foodsite.recommend.scorers.tfidf import Tfidf

SCORERS = {
    "blend": "Blend (recommended)",
    "share": "SHARE neighbours",
    "knn": "Item neighbours (KNNBaseline)",
    "content": "Similar content (TF-IDF)",
    "popular": "Popular and trending",
    "factors": "Implicit factors (ALS)",
}
# Each block reads all the opinions once, so their number must not grow without end.
OPINIONS_PER_BLOCK, MOST_BLOCKS = 50_000, 48
ONLY_FOR_BLOCKS = ("timeline", "residual")
Progress = Callable[[float], object]


def _silent(fraction: float) -> None:
    pass


def prepare(training: Training) -> Arrays:
    """Everything but the two recipe-to-recipe tables, and what their blocks are made from."""
    shape = training.n_users, len(training.items)
    opinions = summarise(training.events)
    activity = crowd.activity_of(opinions, *shape, training.today)
    arrays = content.fit(training.items) | crowd.fit(activity) | factors.fit(activity)
    arrays |= traits.fit(activity, arrays) | together.prepare(activity)
    rated = opinions.starred()
    return arrays | share.fit(rated, *shape) | knn.prepare(rated, *shape)


def block_count(prepared: Arrays) -> int:
    return min(1 + int(prepared["opinion_count"][0]) // OPINIONS_PER_BLOCK, MOST_BLOCKS)


def fit_block(prepared: Arrays, index: int) -> Arrays:
    """One independent part of the item similarities and of the next-dish predictions."""
    blocks = block_count(prepared)
    return pack("pairs", knn.fit_block(prepared, index, blocks)) | pack(
        "together", together.fit_block(prepared, index, blocks)
    )


def assemble(prepared: Arrays, blocks: Sequence[Arrays], progress: Progress = _silent) -> Arrays:
    """`blocks` may come in any order."""
    if len(blocks) != block_count(prepared):
        raise ValueError(f"Expected {block_count(prepared)} blocks, not {len(blocks)}.")
    arrays = {name: prepared[name] for name in prepared if not name.startswith(ONLY_FOR_BLOCKS)}
    arrays |= knn.assemble(reduce(add, (unpack("pairs", block) for block in blocks)))
    progress(0.5)
    arrays |= pack("together", reduce(add, (unpack("together", block) for block in blocks)))
    progress(1.0)
    return arrays


def fit(training: Training, progress: Progress = _silent) -> Arrays:
    """`progress` is called with the fraction done, from 0 to 1."""
    prepared = prepare(training)
    count, blocks = block_count(prepared), []
    for index in range(count):
        progress(0.6 + 0.35 * index / count)
        blocks.append(fit_block(prepared, index))
    return assemble(prepared, blocks, lambda fraction: progress(0.95 + 0.05 * fraction))


class TasteModel:
    """Reads the arrays and never writes to them or to itself, so threads can share it."""

    def __init__(self, arrays: Arrays, ranker: Ranker | None = None) -> None:
        # A plain view of a memory map is much quicker to slice.
        arrays = {name: np.asarray(array) for name, array in arrays.items()}
        self.content, self.crowd = content.Content(arrays), crowd.Crowd(arrays)
        self.n_items = self.content.n_items
        self.blend = Blend(
            signals.Signals(arrays, self.content, self.crowd), ranker or Ranker.load()
        )
        self.scorers: dict[str, Scorer] = {
            "blend": self.blend,
            "share": share.Share(arrays),
            "knn": knn.Knn(arrays),
            "content": Tfidf(self.content),
            "popular": Popular(self.crowd),
            "factors": factors.Factors(arrays, self.crowd),
        }

    def person(self, history: History) -> Person:
        return read_history(history, self.content)

    def score(self, history: History, scorer: str = "blend") -> np.ndarray:
        """A score for each built recipe, then each of `history.extra`. Higher is better."""
        person = self.person(history)
        scores = self._chosen(scorer).score(person)
        return self.blend.score(person) if scorer != "blend" and _flat(scores, person) else scores

    def explain(self, history: History, item: int, scorer: str = "blend") -> list[Reason]:
        """What raised this recipe's score, the weightiest first. May be empty."""
        person, chosen = self.person(history), self._chosen(scorer)
        self._check(item, history.extra)
        if scorer != "blend" and _flat(chosen.score(person), person):
            chosen = self.blend
        return sorted(chosen.explain(person, item), key=lambda reason: -reason.weight)

    def similar(self, item: int, extra: Items | None = None) -> np.ndarray:
        """How alike in content every recipe is to this one, from 0 to 1."""
        self._check(item, extra)
        return self.content.similar(item, self.content.describe(extra))

    def welcome_picks(self, candidates: np.ndarray, n: int) -> np.ndarray:
        """Up to `n` of these built recipes, the most informative first."""
        return welcome.pick(self.content, self.crowd, candidates, n)

    def _chosen(self, scorer: str) -> Scorer:
        if scorer not in self.scorers:
            raise ValueError(f"Unknown scorer {scorer!r}. Choose from {', '.join(SCORERS)}.")
        return self.scorers[scorer]

    def _check(self, item: int, extra: Items | None) -> None:
        if not 0 <= item < self.n_items + len(extra or ()):
            raise ValueError(f"There is no recipe with the index {item}.")


def _flat(scores: np.ndarray, person: Person) -> bool:
    """A scorer that cannot tell new dishes apart leaves the choice to the blend."""
    others = np.delete(scores, person.opinions.item)
    return not len(others) or others.min() == others.max()
