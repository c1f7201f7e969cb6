"""A dish as one person would meet it, in words that come from the vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from foodsite.catalogue.cards import Card
from foodsite.foods.foodtable import Food, load_table
from foodsite.foods.taste import TASTE_AXES
from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import listed
from travel.maths.vectors import kind_of, plain_name, taste_vectors
from travel.palate import Palate
from travel.strain import strains


class _Axis(NamedTuple):
    label: str
    full: float  # about the most that a savoury dish reaches
    more: str
    less: str


_AXES = {
    "sweet": _Axis("Sweet", 40, "sweeter", "less sweet"),
    "salty": _Axis("Salty", 35, "saltier", "less salty"),
    "sour": _Axis("Sour", 50, "sourer", "less sour"),
    "bitter": _Axis("Bitter", 25, "more bitter", "less bitter"),
    "umami": _Axis("Savoury", 35, "more savoury", "less savoury"),
    "fat": _Axis("Rich", 50, "richer", "lighter"),
    "heat": _Axis("Hot", 100, "hotter", "milder"),
    "pungency": _Axis("Pungent", 100, "more pungent", "less pungent"),
}
_COLUMNS = [TASTE_AXES.index(name) for name in _AXES]
_FULL = np.array([axis.full for axis in _AXES.values()])
_NOTICEABLE = 0.2  # of an axis's full scale
_MOST_NEW_FOODS = 4

# By whether the taste is new, and whether the ingredients are.
QUADRANTS = {
    (False, False): ("home", "Like home"),
    (False, True): ("ingredients", "Familiar taste, new ingredients"),
    (True, False): ("taste", "New taste, familiar ingredients"),
    (True, True): ("leap", "A real leap"),
}


class TasteBar(NamedTuple):
    label: str
    dish: int  # percent of the axis
    usual: int
    words: str


@dataclass
class Portrait:
    recipe: Recipe
    warnings: list[str]
    strains: list[str]
    point: tuple[float, float]  # how new its taste and its ingredients are, from -1 to 1
    like: Recipe | None  # the person's own dish that is nearest in taste
    unlike: str  # how it differs from that one
    new_foods: list[str]
    levels: np.ndarray
    usual: np.ndarray

    @property
    def quadrant(self) -> tuple[str, str]:
        return QUADRANTS[self.point[0] > 0, self.point[1] > 0]

    @property
    def bars(self) -> list[TasteBar]:
        return [
            TasteBar(axis.label, _percent(level), _percent(usual), _word(axis, level - usual))
            for axis, level, usual in zip(_AXES.values(), self.levels, self.usual, strict=True)
        ]


def portraits(palate: Palate, cards: Sequence[Card], points: np.ndarray) -> list[Portrait]:
    """The cards' recipes must be on the palate's shelf."""
    positions = palate.shelf.positions([card.recipe.pk for card in cards])
    tastes, own = palate.values("tastes", positions), palate.values("tastes", palate.history)
    distances = np.linalg.norm(taste_vectors(tastes)[:, None] - taste_vectors(own), axis=2)
    distances[positions[:, None] == palate.history] = np.inf
    nearest = distances.argmin(axis=1)
    ids = palate.shelf.column("id")[palate.history[nearest]].tolist()
    likes = Recipe.objects.only("title").in_bulk(ids)
    levels, own_levels = tastes[:, _COLUMNS] / _FULL, own[:, _COLUMNS] / _FULL
    known, usual = {_identity(key) for key in palate.foods}, own_levels.mean(axis=0)
    return [
        Portrait(
            recipe=card.recipe,
            warnings=card.warnings,
            strains=strains(card.recipe, palate.account.household),
            point=tuple(points[at].tolist()),
            like=likes.get(ids[at]),
            unlike=_difference(levels[at] - own_levels[nearest[at]]),
            new_foods=_new_foods(palate.space.influence(card.recipe.food_grams), known),
            levels=levels[at],
            usual=usual,
        )
        for at, card in enumerate(cards)
    ]


def _percent(level: float) -> int:
    return round(100 * min(level, 1))


def _word(axis: _Axis, gap: float) -> str:
    return "" if abs(gap) < _NOTICEABLE else axis.more if gap > 0 else axis.less


def _difference(gaps: np.ndarray) -> str:
    axes = list(_AXES.values())
    words = [_word(axes[at], gaps[at]) for at in np.argsort(-np.abs(gaps))[:2]]
    return listed([word for word in words if word])


def _identity(key: str) -> str:
    """One rice or oil is much like another; one tofu is not."""
    food = load_table().foods.get(key)
    return kind_of(food) if food and food.group in ("staple", "oil") else plain_name(key)


def _new_foods(influence: dict[str, float], known: set[str]) -> list[str]:
    """Those that move the dish's vector most. Salt, sugar and the like are news to no one."""
    foods, names = load_table().foods, []
    for key in sorted(influence, key=influence.__getitem__, reverse=True):
        food = foods.get(key) or Food(key, uk=key)
        basic = "staple" in food.flags and food.family not in ("sauce", "spice", "chilli")
        if influence[key] and not basic and _identity(key) not in known:
            names.append(food.uk.removeprefix("cooked "))
    return list(dict.fromkeys(names))[:_MOST_NEW_FOODS]
