"""What the planner needs to know about a recipe beyond the catalogue's columns."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np

from foodsite.catalogue.tokens import stems
from foodsite.datasets.builds import BuildContext
from foodsite.foods.food import Food
from foodsite.foods.foodtable import load_table
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Arrays
from planner.solver.dishes import kind_bits

LEFTOVER_DAYS, RICE_DAYS = 3, 1

TRAITS = np.dtype(
    [
        ("starch", "u1"),
        ("keeps", "i1"),
        ("side_kind", "u2"),
        ("goes_with", "u2"),
        ("perishables", "u8"),
        ("daring", "?"),
    ]
)

_USUAL_SIDES = {
    "breakfast": kind_bits("fruit", "yoghurt", "drink"),
    "main": kind_bits("salad", "vegetables"),
}
_SNACK_SIDES = kind_bits("fruit", "nuts", "yoghurt", "cheese", "drink", "vegetables")
_STARCH_SIDES = kind_bits("rice", "grain", "bread", "potato")
_STARCHES = {"rice": 1, "grain": 2, "pasta": 3, "noodle": 3, "bread": 4, "pastry": 4, "potato": 5}
_LEAST_STARCH_G = 30
_EATEN_FRESH = frozenset(
    stems(
        "sandwich wrap panini burger salad omelet omelette toast quesadilla taco pizza steak "
        "fried crispy souffle scallop shrimp sushi scrambled"
    )
)
_PERISHES_WITHIN_DAYS = 7


def _keeps(recipe: Recipe, described: bool) -> int:
    if described:
        keeps = "leftovers" in recipe.tags
    else:
        keeps = recipe.course == "main" and _EATEN_FRESH.isdisjoint(stems(recipe.title))
    if not keeps or "raw_animal" in recipe.flags:
        return 0
    return RICE_DAYS if "rice" in recipe.flags else LEFTOVER_DAYS


def is_perishable(food: Food) -> bool:
    """Fresh produce and dairy come in packs that one recipe leaves half used."""
    return food.aisle in ("produce", "dairy") and (food.keeps or 99) <= _PERISHES_WITHIN_DAYS


@lru_cache(maxsize=4096)
def _food_traits(key: str) -> tuple[int, int]:
    """Its bit among perishables, and which starch it is."""
    food = load_table().foods.get(key)
    if food is None:
        return 0, 0
    return is_perishable(food) << crc32(key.encode()) % 64, _STARCHES.get(food.family, 0)


def _traits(recipe: Recipe) -> tuple[int, int, int, int, int, bool]:
    perishables, starch, most = 0, 0, _LEAST_STARCH_G
    for key, grams in recipe.food_grams.items():
        bit, kind = _food_traits(key)
        perishables |= bit
        if kind and grams > most:
            starch, most = kind, grams
    goes_with = kind_bits(*(tag[5:] for tag in recipe.tags if tag.startswith("with:")))
    side_kind = kind_bits(*(tag[5:] for tag in recipe.tags if tag.startswith("side:")))
    keeps = _keeps(recipe, described=bool(goes_with))
    if not goes_with:
        goes_with = _USUAL_SIDES.get(recipe.course, _SNACK_SIDES)
        goes_with |= _STARCH_SIDES if recipe.course == "main" and not starch else 0
    return starch, keeps, side_kind, goes_with, perishables, "daring" in recipe.tags


def traits_of(recipes: Iterable[Recipe]) -> np.ndarray:
    return np.array([_traits(recipe) for recipe in recipes], TRAITS)


def collect_traits(context: BuildContext) -> Callable[[Recipe], None]:
    rows = context.shared["planner"] = []
    return lambda recipe: rows.append(_traits(recipe))


def build_traits(context: BuildContext) -> Arrays:
    table = np.array(context.shared.pop("planner"), TRAITS)
    return {name: np.ascontiguousarray(table[name]) for name in TRAITS.names or ()}
