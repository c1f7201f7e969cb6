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
_STARCH_FAMILIES = frozenset(("rice", "grain", "pasta", "noodle", "bread", "pastry", "potato"))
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
def _food_traits(key: str) -> tuple[int, bool]:
    """Its bit among perishables, and whether it is a starch."""
    food = load_table().foods.get(key)
    if food is None:
        return 0, False
    return is_perishable(food) << crc32(key.encode()) % 64, food.family in _STARCH_FAMILIES


def _traits(recipe: Recipe) -> tuple[int, int, int, int, bool]:
    perishables, starchy = 0, False
    for key in recipe.food_grams:
        bit, starch = _food_traits(key)
        perishables, starchy = perishables | bit, starchy or starch
    goes_with = kind_bits(*(tag[5:] for tag in recipe.tags if tag.startswith("with:")))
    side_kind = kind_bits(*(tag[5:] for tag in recipe.tags if tag.startswith("side:")))
    keeps = _keeps(recipe, described=bool(goes_with))
    if not goes_with:
        goes_with = _USUAL_SIDES.get(recipe.course, _SNACK_SIDES)
        goes_with |= _STARCH_SIDES if recipe.course == "main" and not starchy else 0
    return keeps, side_kind, goes_with, perishables, "daring" in recipe.tags


def traits_of(recipes: Iterable[Recipe]) -> np.ndarray:
    return np.array([_traits(recipe) for recipe in recipes], TRAITS)


def collect_traits(context: BuildContext) -> Callable[[Recipe], None]:
    rows = context.shared["planner"] = []
    return lambda recipe: rows.append(_traits(recipe))


def build_traits(context: BuildContext) -> Arrays:
    table = np.array(context.shared.pop("planner"), TRAITS)
    return {name: np.ascontiguousarray(table[name]) for name in TRAITS.names or ()}
