"""Hands the solver its dishes: from the rankings, and from the plan's current rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from foodsite.catalogue.columns import bits
from foodsite.catalogue.criteria import Criteria
from foodsite.catalogue.shelf import Shelf
from foodsite.catalogue.suitability import shelf_of
from foodsite.foods.vocabulary import NUTRIENTS
from foodsite.recipes.models import Recipe
from planner.ranking import Rankings, SlotRanking
from planner.solver.dishes import DISH
from planner.traits import traits_of

_FROM_COLUMNS = ("id", "title", "main_food", "cuisine", "minutes")
_FROM_TRAITS = ("starch", "keeps", "side_kind", "goes_with", "perishables")

_MOST_AGAINST = 4.0  # already more than any dish can make up for
_FAVOUR_SCALE = 0.5
_ESTIMATED_LIMIT_COST = 0.2
_WATER_COST = 0.2  # for each doubling of a slot's usual litres
# So that two households, or two weeks, still differ; more while we know nothing of their taste.
_CHANCE, _CHANCE_FOR_A_STRANGER = 0.08, 0.5
_SIDE_TASTE = 0.05
_EMPHASIS, _HALF_EMPHASIS_AT = (1.0, 7.0), 5000
_WATER = NUTRIENTS.index("water_l")


class ShelfCupboard:
    def __init__(
        self, rankings: Rankings, recipes: Mapping[int, Recipe], seed: int, *, save_water: bool
    ) -> None:
        self.rankings, self.shelf = rankings, rankings.shelf
        self.seed, self.save_water = seed, save_water
        self.emphasis = _emphasis(self.shelf.built.build.statistics.get("interactions", 0))
        self.banned: set[int] = set()
        self._mains: dict[str, np.ndarray] = {}
        self._sides: dict[str, np.ndarray] = {}
        self._ranked: dict[str, SlotRanking] = {}
        self._known = np.zeros(0, DISH)
        self._rows: dict[int, int] = {}
        self.learn(recipes)

    def learn(self, recipes: Mapping[int, Recipe]) -> None:
        """Current rows win over the arrays."""
        rows = list(recipes.values())
        dishes = _dishes(shelf_of(rows), np.arange(len(rows)))
        traits = traits_of(rows)
        for name in _FROM_TRAITS:
            dishes[name] = traits[name]
        self._remember(dishes)

    def ban(self, recipe_ids: set[int]) -> None:
        self.banned |= recipe_ids
        self._mains.clear()
        self._sides.clear()

    def _remember(self, dishes: np.ndarray) -> None:
        self._rows |= {pk: len(self._known) + at for at, pk in enumerate(dishes["id"].tolist())}
        self._known = np.concatenate([self._known, dishes])

    def known(self, recipe_ids: list[int]) -> np.ndarray:
        if new := [pk for pk in recipe_ids if pk not in self._rows]:
            self._remember(self._at(self.shelf.positions(new)))
        return self._known[[self._rows[pk] for pk in recipe_ids]]

    def mains(self, slot: str) -> np.ndarray:
        if slot not in self._mains:
            self._mains[slot] = self.matching(slot, None)
        return self._mains[slot]

    def matching(self, slot: str, criteria: Criteria | None) -> np.ndarray:
        ranking = self._ranked[slot] = self.rankings.for_slot(slot, criteria, list(self._rows))
        dishes = self._at(ranking.positions)
        estimated = self.shelf.column("estimated")[ranking.positions]
        guessed = estimated & bits(self.rankings.limited, NUTRIENTS) != 0
        chance = _CHANCE if len(self.rankings.taste.history.item) else _CHANCE_FOR_A_STRANGER
        caution = ranking.unhealthy + _ESTIMATED_LIMIT_COST * guessed
        dishes["utility"] = ranking.taste - np.minimum(ranking.against, _MOST_AGAINST)
        dishes["utility"] += (chance * self._chance(dishes["id"]) - caution) / self.emphasis
        dishes["favour"] = _FAVOUR_SCALE * np.log1p(ranking.favour)
        if self.save_water and len(dishes):
            nutrients = dishes["nutrients"]
            water, kcal = nutrients[:, _WATER], nutrients[:, 0]
            litres = water / np.maximum(kcal, 1)
            usual = np.median(litres) + 1e-6
            dishes["utility"] -= _WATER_COST * np.log2(np.where(litres > 0, litres / usual, 1))
        return self._allowed(dishes)

    def sides(self, slot: str) -> np.ndarray:
        if slot not in self._sides:
            dishes = self._at(self.rankings.sides(slot))
            dishes["utility"] = _SIDE_TASTE * self._chance(dishes["id"])
            demoted = [int(w.subject) for w in self.rankings.weights if w.kind == "demote"]
            dishes["utility"] -= np.isin(dishes["id"], demoted)
            self._sides[slot] = self._allowed(dishes)
        return self._sides[slot]

    def why(self, slot: str, recipe_id: int) -> dict[str, Any]:
        """The numbers that put this main where it was in its slot's ranking."""
        if (ranking := self._ranked.get(slot)) is None:
            return {}
        found = np.flatnonzero(self.shelf.column("id")[ranking.positions] == recipe_id)
        if not len(found):
            return {}
        return {
            "rank": int(found[0]) + 1,
            "of": ranking.eligible,
            "favoured": bool(ranking.favour[found[0]] > 0),
            "saves_water": self.save_water,
        }

    def _allowed(self, dishes: np.ndarray) -> np.ndarray:
        return dishes[~np.isin(dishes["id"], list(self.banned))] if self.banned else dishes

    def _chance(self, recipe_ids: np.ndarray) -> np.ndarray:
        """From 0 to 1, and the same for a recipe whatever else is on the list."""
        mixed = (
            recipe_ids.astype(np.uint64) + np.uint64(self.seed * 7919 % 2**32)
        ) * 0x9E3779B97F4A7C15
        mixed = (mixed ^ (mixed >> 31)) * 0xBF58476D1CE4E5B9
        return (mixed >> 40) / 2**24

    def _at(self, positions: np.ndarray) -> np.ndarray:
        dishes = _dishes(self.shelf, positions)
        for name in _FROM_TRAITS:
            dishes[name] = self.rankings.trait(name)[positions]
        return dishes


def _emphasis(interactions: int) -> float:
    """Scores backed by many people's ratings deserve more say than a guess from content."""
    least, most = _EMPHASIS
    return least + (most - least) * interactions / (interactions + _HALF_EMPHASIS_AT)


def _dishes(shelf: Shelf, positions: np.ndarray) -> np.ndarray:
    dishes = np.zeros(len(positions), DISH)
    for name in _FROM_COLUMNS:
        dishes[name] = shelf.column(name)[positions]
    dishes["nutrients"] = np.nan_to_num(shelf.nutrients_at(positions))
    return dishes
