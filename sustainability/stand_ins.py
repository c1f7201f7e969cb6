"""The lighter foods that we offer in place of a recipe's own, checked for the household."""

from dataclasses import dataclass

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.cards import marked_cards
from foodsite.catalogue.shelf import Shelf
from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.results import RecipeText
from foodsite.recipes.derived import derived_fields
from foodsite.recipes.models import Recipe
from sustainability.water.swaps import Swap, swaps_for

SWAPS_PER_FOOD = 3


@dataclass(frozen=True)
class CheckedSwap:
    swap: Swap
    new_allergens: list[str]


def checked_swaps(shelf: Shelf, recipe: Recipe, bars: Bars, table: FoodTable) -> list[CheckedSwap]:
    """Each stand-in is judged as a dish of its own, by the rules that judge every dish."""
    swaps = list(swaps_for(recipe.food_grams, table))
    if "raw_animal" in recipe.flags:  # beef may be eaten rare, but the chicken in its place not
        swaps = [swap for swap in swaps if swap.instead.group not in ("meat", "seafood")]
    texts = [RecipeText([f"{swap.grams:.1f} g {swap.instead.key}"], 1) for swap in swaps]
    stand_ins = [
        Recipe(pk=at, course=recipe.course, **derived_fields(analysis))
        for at, analysis in enumerate(analyze_many(texts, table))
    ]
    kept: list[CheckedSwap] = []
    for swap, card in zip(swaps, marked_cards(stand_ins, bars, shelf), strict=True):
        earlier = sum(other.swap.food is swap.food for other in kept)
        if card.recipe.recognised and not card.warnings and earlier < SWAPS_PER_FOOD:
            added = sorted(set(card.recipe.allergens).difference(recipe.allergens))
            kept.append(CheckedSwap(swap, added))
    return kept
