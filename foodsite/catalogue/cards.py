"""From scores to the recipe cards that a page shows."""

from dataclasses import dataclass, field

import numpy as np

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.shelf import Shelf
from foodsite.catalogue.suitability import conflicts, describe, shelf_of
from foodsite.recipes.models import Recipe

_STRIDE = 16


@dataclass
class Card:
    recipe: Recipe
    warnings: list[str] = field(default_factory=list)


def best(scores: np.ndarray, mask: np.ndarray, count: int) -> np.ndarray:
    """Positions of the highest scores within the mask, best first; ties go to the earlier."""
    some = scores[::_STRIDE][mask[::_STRIDE]]
    if len(some) > 4 * count > 0:  # the best of a sample set a bar that spares sorting the rest
        mask = mask & (scores >= np.partition(some, -count)[-count])
    positions = np.flatnonzero(mask)
    if len(positions) > count > 0:
        values = scores[positions]
        cut = np.partition(values, -count)[-count]
        above = positions[values > cut]
        positions = np.concatenate([above, positions[values == cut][: count - len(above)]])
    return positions[np.argsort(-scores[positions], kind="stable")][:count]


def marked_cards(recipes: list[Recipe], bars: Bars, shelf: Shelf | None = None) -> list[Card]:
    """For search and history: every recipe, with its conflicts marked. A shelf saves a query."""
    found = conflicts(shelf_of(recipes, shelf.datasets if shelf else None), bars)
    return [
        Card(recipe, [describe(bar, recipe) for bar in barring])
        for recipe, barring in zip(recipes, found, strict=True)
    ]


def suggestions(shelf: Shelf, positions: np.ndarray, bars: Bars) -> list[Card]:
    """For anything that we suggest: only those that still suit, judged on their current rows."""
    cards = marked_cards(shelf.recipes(positions), bars, shelf)
    return [card for card in cards if not card.warnings and not card.recipe.retired]
