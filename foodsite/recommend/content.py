"""What recipes are like, whoever has cooked them: their terms, topics and measures."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from foodsite.recommend import terms
from foodsite.recommend.data import Arrays, Items
from foodsite.recommend.matrices import add_rows, largest, main_axes, pack, unit_vectors, unpack

TOPICS = 24
# They help a match, but would mean nothing in a reason.
VAGUE = {
    *("all", "best", "canned", "chopped", "crushed", "dried", "dry", "easy", "ever", "extra"),
    *("fresh", "frozen", "ground", "large", "light", "low", "purpose", "recipe", "small", "whole"),
    *("black", "brown", "green", "red", "white", "yellow", "oil", "salt", "water"),
}
# A match reads the recipes of at most this many terms, and this many entries in all.
MOST_TERMS, MOST_POSTINGS = 300, 500_000


@dataclass(frozen=True)
class Description:
    """Some recipes. `vectors` has a row for each; the dense arrays, a column."""

    vectors: csr_array
    topics: np.ndarray
    measures: np.ndarray


def _raw_measures(items: Items) -> np.ndarray:
    """Time, energy, and the other nutrients for that energy, which ignores the serving size."""
    amounts = np.column_stack([items.minutes, items.nutrients])
    amounts = np.where(np.isfinite(amounts) & (amounts >= 0), amounts, np.nan)
    amounts[:, 2:] *= 300 / (amounts[:, 1:2] + 20)
    time_and_energy = amounts[:, :2]
    amounts[:, :2] = np.minimum(time_and_energy, (600, 2000))
    return np.log1p(amounts)


def _scaled(measures: np.ndarray, scale: np.ndarray) -> np.ndarray:
    centre, spread = scale
    return np.ascontiguousarray(np.nan_to_num((measures - centre) / spread).clip(-3, 3).T)


def fit(items: Items) -> Arrays:
    vocabulary, presence = terms.find_terms(items)
    rarity = terms.rarity_of(presence)
    measures = _raw_measures(items)
    known = np.maximum(np.isfinite(measures).sum(axis=0), 1)
    centre = np.nansum(measures, axis=0) / known
    spread = np.sqrt(np.nansum((measures - centre) ** 2, axis=0) / known) + 0.01
    measure_scale, scales = (
        np.array([centre, spread], np.float32),
        terms.scales_of(presence, rarity),
    )
    vectors = terms.tfidf_vectors(presence, rarity, scales)
    return {
        "vocabulary": vocabulary,
        "rarity": rarity,
        "measure_scale": measure_scale,
        "measures": _scaled(measures, measure_scale),
        # The first axis only says how ordinary a recipe is.
        "topic_axes": main_axes(vectors, TOPICS + 1)[:, 1:].copy(),
        # A vector's weights follow from the rarities and its scale, so they are not stored.
        "scales": scales,
        **pack("terms", presence),
        **pack("postings", presence.T.tocsr()),
    }


class Content:
    """The built recipes. Methods that take `extra` treat those recipes as following them."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._terms, self._postings = unpack("terms", arrays), unpack("postings", arrays)
        self.rarity, self.vocabulary = arrays["rarity"], arrays["vocabulary"]
        self._scales = arrays["scales"]
        self.n_items = len(self._scales)
        self._nothing = self.built(np.arange(0))

    def built(self, items: np.ndarray) -> Description:
        return self._described(self._built_vectors(items), self._arrays["measures"][:, items])

    def describe(self, items: Items | None) -> Description:
        """Recipes the build has not seen, on the build's scale."""
        if not items:
            return self._nothing
        presence = terms.find_known_terms(items, self.vocabulary)
        vectors = terms.tfidf_vectors(presence, self.rarity, terms.scales_of(presence, self.rarity))
        measures = _scaled(_raw_measures(items), self._arrays["measure_scale"])
        return self._described(vectors, measures)

    def _described(self, vectors: csr_array, measures: np.ndarray) -> Description:
        return Description(vectors, unit_vectors(vectors @ self._arrays["topic_axes"]).T, measures)

    def _built_vectors(self, items: np.ndarray) -> csr_array:
        return terms.tfidf_vectors(self._terms[items], self.rarity, self._scales[items])

    def vectors(self, items: np.ndarray, extra: Description) -> csr_array:
        """`items` must be in ascending order."""
        built = self._built_vectors(items[items < self.n_items])
        if built.shape[0] == len(items):
            return built
        others = extra.vectors[items[items >= self.n_items] - self.n_items]
        return vstack([built, others], format="csr")

    def vector(self, item: int, extra: Description) -> np.ndarray:
        return self.vectors(np.array([item]), extra).toarray()[0]

    def telling(self, profile: np.ndarray) -> np.ndarray:
        """The profile without its faintest and commonest terms, which cost most and say least."""
        used = np.flatnonzero(profile)
        worth = np.abs(profile[used]) * self.rarity[used]
        best = largest(worth, MOST_TERMS)
        used = used[best[np.argsort(-worth[best])]]
        cost = np.cumsum(self._postings.indptr[used + 1] - self._postings.indptr[used])
        used = used[: max(1, np.searchsorted(cost, MOST_POSTINGS))]
        trimmed = np.zeros(len(profile), np.float32)
        trimmed[used] = profile[used]
        return trimmed

    def match(self, profile: np.ndarray, extra: Description) -> np.ndarray:
        used = np.flatnonzero(profile != 0)
        built = add_rows(self._postings, used, profile[used] * self.rarity[used])
        built *= self._scales
        return np.concatenate([built, extra.vectors @ profile], dtype=np.float32)

    def words(self, weights: np.ndarray, count: int = 3) -> str:
        """The heaviest title and food words, or failing those the tags, for display."""
        used = np.flatnonzero(weights > 0)
        found = self.vocabulary[used[np.argsort(-weights[used])]].tolist()
        shown = [term for term in found if term < terms.TAG and term[1:] not in VAGUE] or found
        return ", ".join(list(dict.fromkeys(term[1:] for term in shown))[:count])

    def similar(self, item: int, extra: Description) -> np.ndarray:
        return self.match(self.telling(self.vector(item, extra)), extra)
