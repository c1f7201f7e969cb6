"""Recipes as TF-IDF vectors of their title words, foods and tags."""

import re
import zlib
from array import array
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, vstack

from foodsite.recommend.data import Arrays, Items
from foodsite.recommend.matrices import add_rows, pack, unit_rows, unpack

WORD = re.compile(r"[^\W\d_]{3,}")
BUCKETS = 1 << 18


@lru_cache(maxsize=1 << 16)
def _bucket(term: str) -> int:
    return zlib.crc32(term.encode()) % BUCKETS


def _count(items: Items) -> csr_array:
    indices, indptr = array("i"), array("i", [0])
    for title, foods, tags in zip(items.titles, items.foods, items.tags, strict=True):
        indices.extend({_bucket(term) for term in (*WORD.findall(title.lower()), *foods, *tags)})
        indptr.append(len(indices))
    parts = np.ones(len(indices), np.float32), np.array(indices), np.array(indptr)
    return csr_array(parts, shape=(len(items), BUCKETS))


def _weigh(counts: csr_array, rarity: np.ndarray) -> csr_array:
    counts.data *= rarity[counts.indices]
    return unit_rows(counts)


def fit(items: Items) -> Arrays:
    counts = _count(items)
    frequency = np.bincount(counts.indices, minlength=BUCKETS)
    rarity = np.log((len(items) + 2) / (frequency + 1)).astype(np.float32)
    vectors = _weigh(counts, rarity)
    return {"rarity": rarity, **pack("terms", vectors), **pack("postings", vectors.T.tocsr())}


class Content:
    def __init__(self, arrays: Arrays) -> None:
        self.rarity = arrays["rarity"]
        self.terms, self.postings = unpack("terms", arrays), unpack("postings", arrays)

    def encode(self, items: Items | None) -> csr_array:
        return _weigh(_count(items), self.rarity) if items else self.terms[:0]

    def vectors(self, items: np.ndarray, extra: csr_array) -> csr_array:
        n_items = self.terms.shape[0]
        built = items < n_items
        return vstack([self.terms[items[built]], extra[items[~built] - n_items]], format="csr")

    def match(self, profile: np.ndarray, extra: csr_array) -> np.ndarray:
        used = np.flatnonzero(profile)
        built = add_rows(self.postings, used, profile[used])
        return np.concatenate([built, extra @ profile], dtype=np.float32)
