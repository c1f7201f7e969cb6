"""Turns recipes into TF-IDF vectors of their title words, food words and tags."""

import re
from array import array
from collections import defaultdict
from functools import lru_cache
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from foodsite.recommend.data import Items
from foodsite.recommend.matrices import from_entries, row_of_entries

WORD = re.compile(r"[^\W\d_]{3,}")
PLURAL = re.compile(r"(?<=..o)es$|(?<=..[^su])s$")
FILLER = frozenset({"and", "the", "with", "for", "from"})
LONGEST_TERM = 32
# A term's first character says where it came from.
TITLE, FOOD, TAG = "1", "2", "3"


@lru_cache(maxsize=1 << 15)
def _terms(field: str, text: str) -> tuple[str, ...]:
    text = text.lower()
    words = [text] if field == TAG else [PLURAL.sub("", word) for word in WORD.findall(text)]
    return tuple((field + word)[:LONGEST_TERM] for word in words if word not in FILLER)


def find_terms(items: Items) -> tuple[np.ndarray, csr_array]:
    """The sorted vocabulary of `items`, and which recipe has which term."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    found, ends = array("i"), array("i", [0])
    for title, foods, tags in zip(items.titles, items.foods, items.tags, strict=True):
        terms = set(_terms(TITLE, title))
        for food in foods:
            terms.update(_terms(FOOD, food))
        for tag in tags:
            terms.update(_terms(TAG, tag))
        found.extend(map(numbers.__getitem__, terms))
        ends.append(len(found))
    vocabulary, place = np.unique(np.array(list(numbers), f"U{LONGEST_TERM}"), return_inverse=True)
    parts = np.ones(len(found), np.int8), place.astype(np.int32)[found], np.array(ends)
    presence = csr_array(parts, shape=(len(items), len(vocabulary)))
    presence.sort_indices()
    return vocabulary, presence


def find_known_terms(items: Items, vocabulary: np.ndarray) -> csr_array:
    own, presence = find_terms(items)
    place = np.searchsorted(vocabulary, own)
    known = place < len(vocabulary)
    nearest = place[known]
    same = vocabulary[nearest] == own[known]
    known[known] = same
    kept = known[presence.indices]
    rows, columns = row_of_entries(presence)[kept], place[presence.indices[kept]]
    return from_entries(presence.data[kept], rows, columns, (len(items), len(vocabulary)))


def rarity_of(presence: csr_array) -> np.ndarray:
    recipes = np.bincount(presence.indices, minlength=presence.shape[1])
    return np.log((presence.shape[0] + 2) / (recipes + 1)).astype(np.float32)


def scales_of(presence: csr_array, rarity: np.ndarray) -> np.ndarray:
    """What makes each recipe's vector one long."""
    return 1 / np.maximum(np.sqrt(presence @ rarity**2), np.float32(1e-12))


def tfidf_vectors(presence: csr_array, rarity: np.ndarray, scales: np.ndarray) -> csr_array:
    weights = rarity.take(presence.indices) * np.repeat(scales, np.diff(presence.indptr))
    return csr_array((weights, presence.indices, presence.indptr), shape=presence.shape)
