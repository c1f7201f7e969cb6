"""What a person asks of a recipe: the search page's filters and the planner's Filter button."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.columns import bits
from foodsite.catalogue.shelf import Shelf
from foodsite.catalogue.suitability import barred
from foodsite.catalogue.tokens import stems
from foodsite.foods.foodtable import load_table
from foodsite.foods.vocabulary import DIETS, NUTRIENTS
from foodsite.recipes.food_names import resolve_allergens, resolve_food
from foodsite.recipes.wording import NUTRIENT_NAMES, amount, listed, spoken

_FILLER = frozenset(stems("and or with the a an of in for recipe"))
_REFUSAL = re.compile(r"\b(?:no|without) (\w+)")
ALLERGEN = "allergen:"


@dataclass(frozen=True)
class Criteria:
    any_of: list[str] = field(default_factory=list)  # keywords: "soup", "thai", "chicken curry"
    with_foods: list[str] = field(default_factory=list)  # keys from `resolve_food`; all of them
    without_foods: list[str] = field(default_factory=list)  # such keys, or ALLERGEN and a name
    most_minutes: int | None = None
    ranges: dict[str, list[float | None]] = field(default_factory=dict)  # nutrient -> low, high

    def __bool__(self) -> bool:
        return any(asdict(self).values())

    def __str__(self) -> str:
        return ", ".join(label for label, _ in self._parts())

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Criteria:
        """Raises ValueError, TypeError or KeyError for anything that `as_json` did not write."""
        words = ([*map(str, stored[name])] for name in ("any_of", "with_foods", "without_foods"))
        ranges = {
            NUTRIENTS[NUTRIENTS.index(name)]: [b if b is None else float(b) for b in (low, high)]
            for name, (low, high) in stored["ranges"].items()
        }
        any_of, having, lacking = words
        return cls(any_of, having, lacking, int(stored["most_minutes"] or 0) or None, ranges)

    def rules(self, shelf: Shelf) -> Iterator[tuple[str, np.ndarray]]:
        """Each rule in words, with the recipes that meet it."""
        return ((label, test(shelf)) for label, test in self._parts())

    def matches(self, shelf: Shelf) -> np.ndarray:
        mask = np.ones(shelf.size, bool)
        for _, meets in self.rules(shelf):
            mask &= meets
        return mask

    def passes_without(self, shelf: Shelf) -> np.ndarray:
        """The part of `matches` that a side dish must meet too."""
        return Criteria(without_foods=self.without_foods).matches(shelf)

    def _parts(self) -> Iterator[tuple[str, Any]]:
        if self.any_of:
            yield (
                listed(self.any_of, "or"),
                lambda shelf: np.any([keyword(shelf, word) for word in self.any_of], axis=0),
            )
        for key in self.with_foods:
            yield f"with {spoken(key)}", lambda shelf, key=key: shelf.having_any([_listed_as(key)])
        if self.without_foods:
            names = list(dict.fromkeys(map(spoken, self.without_foods)))
            yield (
                f"without {listed(names, 'or')}",
                lambda shelf: _lacking(shelf, self.without_foods),
            )
        if self.most_minutes:
            yield (
                f"{self.most_minutes} minutes or less",
                lambda shelf: shelf.column("minutes") <= self.most_minutes,
            )
        for name, (low, high) in self.ranges.items():
            noun = "" if name == "kcal" else f" {NUTRIENT_NAMES[name][0].lower()}"
            for word, bound, test in (
                ("least", low, np.greater_equal),
                ("most", high, np.less_equal),
            ):
                if bound is not None:
                    yield (
                        f"at {word} {amount(name, bound)}{noun}",
                        lambda shelf, n=name, b=bound, test=test: test(shelf.nutrient(n), b),
                    )


def _listed_as(key: str) -> str:
    return key if key.startswith("family:") else f"food:{key}"


def _lacking(shelf: Shelf, keys: list[str]) -> np.ndarray:
    """By a profile's rules. Only an allergen also rules out lists that may be incomplete."""
    allergens = frozenset(key.removeprefix(ALLERGEN) for key in keys if key.startswith(ALLERGEN))
    foods = frozenset(key for key in keys if not key.startswith(ALLERGEN))
    bars = Bars(allergens, avoided=foods, flags=frozenset(), allow_abridged=not allergens)
    return ~np.any([cut for _, cut in barred(shelf, bars)], axis=0)


def keyword(shelf: Shelf, text: str) -> np.ndarray:
    """Recipes that are this: by diet, tag, cuisine, food or title."""
    name = "-".join(_as_claims(text.replace("_", " ")).split())
    # Diets and allergens come from the ingredients, never from an author's tag.
    if (diet := name.replace("-", "_")) in DIETS:
        return shelf.column("diets") & bits([diet], DIETS) != 0
    if allergens := _claimed_absent(name):
        return _lacking(shelf, [ALLERGEN + allergen for allergen in allergens])
    mask = shelf.having_any([f"tag:{name}", f"tag:{name}s", f"cuisine:{text.casefold()}"])
    if key := resolve_food(text, load_table()):
        mask[shelf.having(_listed_as(key))] = True
    return mask | in_title(shelf, text)


def _as_claims(text: str) -> str:
    """Turns "no nuts" into "nuts-free", which would otherwise find the dishes with nuts."""
    return _REFUSAL.sub(
        lambda said: f"{said[1]}-free" if resolve_allergens(said[1]) else said[0], text.casefold()
    )


def _claimed_absent(name: str) -> list[str]:
    return resolve_allergens(name.removesuffix("-free")) if name.endswith("-free") else []


def search_words(text: str) -> list[str]:
    words = stems(text)
    return [word for word in words if word not in _FILLER] or words


def in_title(shelf: Shelf, text: str) -> np.ndarray:
    words = search_words(text)
    mask = np.full(shelf.size, bool(words))
    for word in words:
        mask &= shelf.having_any([f"title:{word}"])
    return mask


def free_text(shelf: Shelf, text: str) -> np.ndarray:
    """Recipes with every word in their title, foods, tags or cuisine. A word may be unfinished."""
    phrases = _as_claims(text).replace(" free", "-free").replace("low carb", "low-carb").split()
    claims = [p for p in phrases if p.replace("-", "_") in DIETS or _claimed_absent(p)]
    words = search_words(" ".join(phrase for phrase in phrases if phrase not in claims))
    mask = np.full(shelf.size, bool(words or claims))
    for claim in claims:
        mask &= keyword(shelf, claim)
    for word in words:
        named = shelf.base.tokens_by_stem.get(word, []) + shelf.overlay.tokens_by_stem.get(word, [])
        found = shelf.having_any([f"title:{word}", f"line:{word}", *named])
        if not found.any() or not word.isascii():
            found[shelf.having(f"title:{word}", prefix=True)] = True
        mask &= found
    return mask
