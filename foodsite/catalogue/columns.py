"""Recipes as columns of numbers. The same code makes a build's arrays and rechecks single rows."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from foodsite.catalogue.tokens import all_tokens, stems, trace_tokens
from foodsite.foods.foodtable import load_table
from foodsite.foods.vocabulary import ALLERGENS, COURSES, DIETS, NUTRIENTS, RECIPE_FLAGS, SLOTS
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Arrays

# Fields that `to_arrays` does not read, and that are long.
UNREAD_FIELDS = ("steps", "about", "allergen_sources", "published_nutrients", "source_url")

_DTYPES = {
    "id": np.int64, "dataset": np.int32, "course": np.int8, "slots": np.uint8,
    "minutes": np.float32, "servings": np.float32, "allergens": np.uint16, "diets": np.uint8,
    "flags": np.uint16, "checked": np.bool_, "has_amounts": np.bool_, "estimated": np.uint32,
    "cuisine": np.uint32, "main_food": np.uint32, "title": np.uint32,
}  # fmt: skip
_PROTEIN_GROUPS = {"meat": 4, "seafood": 4, "legume": 2, "egg": 2, "staple": 1.5, "nut": 1.5}
_NO_POSITIONS = np.empty(0, np.int32)


def bits(names: Collection[str], among: Sequence[str]) -> int:
    return sum(1 << among.index(name) for name in names if name in among)


def code(name: str) -> int:
    """A number that stands for a name in any set of arrays; 0 for none."""
    return crc32(name.encode())


@lru_cache(maxsize=4096)
def _prominence(key: str) -> tuple[float, str]:
    food = load_table().foods.get(key)
    if food is None or food.group in ("water", "beverage") or food.family == "stock":
        return 0, ""
    return _PROTEIN_GROUPS.get(food.group, 0.6), food.family


def main_food(recipe: Recipe) -> str:
    """The family that a person would say the dish is made of."""
    weighed = (
        (g * _prominence(key)[0], _prominence(key)[1]) for key, g in recipe.food_grams.items()
    )
    return max(weighed, default=(0, ""))[1]


def _row(recipe: Recipe) -> tuple[float, ...]:
    return (
        recipe.pk,
        recipe.dataset_id or 0,
        COURSES.index(recipe.course),
        bits(recipe.slots, SLOTS),
        recipe.minutes if recipe.minutes is not None else np.nan,
        recipe.servings or np.nan,
        bits(recipe.allergens, ALLERGENS),
        bits(recipe.diets, DIETS),
        bits(recipe.flags, RECIPE_FLAGS),
        recipe.checked,
        recipe.has_amounts,
        bits(recipe.provenance.get("estimated", ()), NUTRIENTS),
        code(recipe.cuisine),
        code(main_food(recipe)),
        code(" ".join(sorted(stems(recipe.title)))),
    )


def known_nutrients(recipe: Recipe) -> list[float]:
    """In the order of NUTRIENTS. A lower bound is NaN too: it must never satisfy a limit."""
    partial = recipe.provenance.get("partial", ())
    return [
        np.nan if (value := recipe.nutrients.get(name)) is None or name in partial else value
        for name in NUTRIENTS
    ]


def to_arrays(recipes: Iterable[Recipe], *, searchable: bool = True) -> Arrays:
    """Without `searchable`, only traces are indexed, which is all that a recheck needs."""
    facts, nutrients = array("d"), array("f")
    postings: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
    for position, recipe in enumerate(recipes):
        facts.extend(_row(recipe))
        nutrients.extend(known_nutrients(recipe))
        for token in all_tokens(recipe) if searchable else trace_tokens(recipe):
            postings[token].append(position)
    table = np.array(facts).reshape(-1, len(_DTYPES))
    arrays: Arrays = {
        name: table[:, at].astype(dtype) for at, (name, dtype) in enumerate(_DTYPES.items())
    }
    # A row for each nutrient, since pages scan one nutrient across the catalogue.
    arrays["nutrients"] = np.array(nutrients, np.float32).reshape(-1, len(NUTRIENTS)).T.copy()
    tokens = sorted(postings)
    arrays["tokens"] = np.array([token.encode() for token in tokens], dtype=bytes)
    arrays["token_ends"] = np.cumsum([0, *(len(postings[token]) for token in tokens)])
    arrays["postings"] = np.frombuffer(b"".join(postings.pop(t) for t in tokens), np.int32)
    return arrays


class Columns:
    """One set of arrays, with an inverted index from token to positions."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.size = len(arrays["id"])

    @classmethod
    def of(cls, recipes: Iterable[Recipe], *, searchable: bool = True) -> Columns:
        return cls(to_arrays(recipes, searchable=searchable))

    def having(self, token: str, *, prefix: bool = False) -> np.ndarray:
        """Positions of the recipes with this token. With `prefix`, one may come up twice."""
        first, last = self._token_range(token, prefix)
        ends = self.arrays["token_ends"]
        return self.arrays["postings"][ends[first] : ends[last]] if last > first else _NO_POSITIONS

    def counts(self, prefix: str) -> dict[str, int]:
        first, last = self._token_range(prefix, True)
        sizes = np.diff(self.arrays["token_ends"][first : last + 1]).tolist()
        return dict(zip(map(bytes.decode, self.arrays["tokens"][first:last]), sizes, strict=True))

    def _token_range(self, token: str, prefix: bool) -> tuple[int, int]:
        tokens, key = self.arrays["tokens"], token.encode()
        # A key wider than the array would make NumPy copy every token to compare them.
        if len(key) > tokens.itemsize:
            return 0, 0
        last = key.ljust(tokens.itemsize, b"\xff") if prefix else key
        keys = np.array([key, last], tokens.dtype)
        return int(tokens.searchsorted(keys[0])), int(tokens.searchsorted(keys[1], "right"))

    @cached_property
    def tokens_by_stem(self) -> dict[str, list[str]]:
        """For search: the foods, tags and cuisines whose names hold a word."""
        foods, found = load_table().foods, defaultdict(list)
        for kind in ("food:", "tag:", "cuisine:"):
            for token in self.counts(kind):
                name = token.removeprefix(kind)
                british = foods[name].uk if kind == "food:" and name in foods else ""
                for stem in set(stems(f"{name} {british}")):
                    found[stem].append(token)
        return dict(found)
