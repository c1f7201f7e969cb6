"""A dish's two vectors: how it tastes, and what it is made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, diags_array

from foodsite.foods.entries import AROMAS
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.taste import BASIC_TASTES, METHODS, TASTE_AXES

DIMENSIONS = 64
_ODDITY_DIMENSIONS = 16
WIDTH = DIMENSIONS + _ODDITY_DIMENSIONS + 1

# Basic tastes vary over a narrow range, and there are many aromas and methods.
_AXIS_WEIGHTS = (
    dict.fromkeys(BASIC_TASTES, 2.0) | dict.fromkeys(AROMAS, 0.3) | dict.fromkeys(METHODS, 0.15)
)
_TASTE_SCALE = np.array([_AXIS_WEIGHTS.get(axis, 1) / 100 for axis in TASTE_AXES])

# What a food shares with others, beside its own name at 1.
_KIND, _FAMILY, _PARTS, _AROMA = 0.6, 0.5, 0.5, 0.5
_RARITY_POWER = 1.5
_AMOUNT_POWER = 0.35
_ODDITY, _ODD_SHARE, _ODD_GRAMS = 0.8, 1e-4, 30
_PLAINNESS = 0.25
_STATES = frozenset({
    "cooked", "frozen", "canned", "dried", "fresh", "ground", "roasted", "toasted", "whole", "baby",
    "instant", "salted", "unsalted", "sweetened", "unsweetened", "light", "lean", "nonfat",
    "low-fat", "reduced-fat", "low-sodium", "gluten-free", "vegan",
})  # fmt: skip


def taste_vectors(tastes: np.ndarray) -> np.ndarray:
    return tastes * _TASTE_SCALE


def plain_name(key: str) -> str:
    """Frozen peas are no novelty to someone who eats peas."""
    return " ".join(word for word in key.split() if word not in _STATES) or key


def kind_of(food: Food) -> str:
    """The same for all rices, or all tofus."""
    return f"{food.family}/{plain_name(food.key).split()[-1]}"


def grams_matrix(dishes: Iterable[Mapping[str, float]], rows: Mapping[str, int]) -> csr_array:
    """Dishes x foods."""
    known = [[(rows[key], g) for key, g in dish.items() if key in rows] for dish in dishes]
    columns, grams = np.array([pair for dish in known for pair in dish]).reshape(-1, 2).T
    starts = np.cumsum([0, *map(len, known)])
    return csr_array((grams, columns.astype(np.int32), starts), shape=(len(known), len(rows)))


@dataclass(frozen=True)
class IngredientSpace:
    """A vector for each food. A dish is the sum of its foods' vectors, at unit length."""

    keys: np.ndarray
    typical: np.ndarray
    embedding: np.ndarray
    # Every dish gets this much on an axis of its own. Without it, unit length would make a plain
    # dish as strange as its one unusual pinch.
    plainness: np.ndarray

    @cached_property
    def rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}

    def vectors(self, grams: csr_array) -> np.ndarray:
        sums = _helpings(grams, self.typical) @ self.embedding
        vectors = np.column_stack([sums, np.full(len(sums), self.plainness)])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def influence(self, dish: Mapping[str, float]) -> dict[str, float]:
        """How far each of a dish's foods moves its vector."""
        helpings = _helpings(grams_matrix([dish], self.rows), self.typical)
        lengths = helpings.data * np.linalg.norm(self.embedding[helpings.indices], axis=1)
        return dict(zip(self.keys[helpings.indices].tolist(), lengths.tolist(), strict=True))


def fit_space(grams: csr_array, table: FoodTable) -> IngredientSpace:
    """Rarity-weighted foods and what they share, reduced by SVD over these dishes."""
    foods = list(table.foods.values())
    typical = np.array([max(food.typical, 0.05) for food in foods])
    helpings = _helpings(grams, typical)
    features, names = _features(foods)
    dishes = helpings @ features
    uses = np.bincount(dishes.indices, minlength=len(names))
    rarity = diags_array(np.log((grams.shape[0] + 1) / (uses + 1)) ** _RARITY_POWER)
    features, dishes = features @ rarity, dishes @ rarity

    lengths = np.maximum(np.sqrt((dishes * dishes).sum(axis=1)), 1e-9)
    unit = diags_array(1 / lengths) @ helpings
    used = np.flatnonzero(uses)
    axes = _leading_axes(features[:, used].T @ (unit.T @ unit) @ features[:, used])

    # SVD drops whatever is in only a dish or two, but frog is the point of a frog dish. So a rare
    # meat, seafood or egg keeps a direction of its own.
    oddities = np.zeros((len(foods), _ODDITY_DIMENSIONS))
    weights = np.sqrt((features * features).sum(axis=1))
    for row, food in enumerate(foods):
        name = plain_name(food.key)
        if _is_centrepiece(food) and uses[names[name]] <= max(2, _ODD_SHARE * grams.shape[0]):
            direction = np.random.default_rng(crc32(name.encode())).normal(size=_ODDITY_DIMENSIONS)
            oddities[row] = _ODDITY * weights[row] * direction / np.linalg.norm(direction)

    embedding = np.hstack([features[:, used] @ axes, oddities])
    usual = np.median(np.linalg.norm(helpings[:20_000] @ embedding, axis=1)) if len(used) else 1
    plainness = np.array(max(_PLAINNESS * usual, 1e-6))
    return IngredientSpace(np.array(list(table.foods)), typical, embedding, plainness)


def _is_centrepiece(food: Food) -> bool:
    animal = food.group in ("meat", "seafood", "egg") and food.family not in ("stock", "sauce")
    return animal and food.typical >= _ODD_GRAMS


def _helpings(grams: csr_array, typical: np.ndarray) -> csr_array:
    amounts = (grams.data / typical[grams.indices]).clip(0.1, 3) ** _AMOUNT_POWER
    return csr_array((amounts, grams.indices.copy(), grams.indptr), grams.shape)


def _features(foods: Sequence[Food]) -> tuple[csr_array, dict[str, int]]:
    """Foods x features, and each feature's column."""
    shares = []
    for food in foods:
        share = {plain_name(part): _PARTS / len(food.made_of) ** 0.5 for part in food.made_of}
        share |= {f"aroma:{aroma}": _AROMA for aroma in food.aroma}
        share |= {f"family:{food.family}": _FAMILY, kind_of(food): _KIND, plain_name(food.key): 1}
        shares.append({} if food.family == "water" else share)
    names = {name: at for at, name in enumerate(sorted({n for share in shares for n in share}))}
    return grams_matrix(shares, names), names


def _leading_axes(gram: csr_array) -> np.ndarray:
    from scipy.linalg import eigh  # only a build needs it, and it is large

    size = gram.shape[0]
    axes, kept = np.zeros((size, DIMENSIONS)), min(size, DIMENSIONS)
    if kept:
        _, axes[:, :kept] = eigh(gram.toarray(), subset_by_index=[size - kept, size - 1])
    return axes
