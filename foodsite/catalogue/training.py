"""Rows as the taste model reads them."""

import sys
from array import array
from datetime import date

import numpy as np
from django.db import connection
from django.db.models import F, Q

from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import UNDATED, Events, Items

_TASTE_NUTRIENTS = ("kcal", "fat_g", "sugar_g", "sodium_mg", "protein_g", "sat_fat_g", "carb_g")
_EPOCH = date(1970, 1, 1)
_ROWS_PER_FETCH = 50_000


def day_number(day: date | None) -> int:
    return UNDATED if day is None else (day - _EPOCH).days


class ItemCollector:
    """Gathers recipes one at a time, so that a build reads each row once."""

    def __init__(self) -> None:
        self.titles: list[str] = []
        self.foods: list[list[str]] = []
        self.tags: list[list[str]] = []
        self.numbers = array("f")

    def add(self, recipe: Recipe) -> None:
        tags = [tag for tag in (*recipe.tags, recipe.cuisine) if tag and ":" not in tag]
        self.titles.append(recipe.title)
        self.foods.append([sys.intern(food) for food in recipe.food_grams])
        self.tags.append([sys.intern(tag) for tag in dict.fromkeys(tags)])
        values = (recipe.minutes, *map(recipe.nutrients.get, _TASTE_NUTRIENTS))
        self.numbers.extend(np.nan if value is None else value for value in values)

    def items(self) -> Items:
        numbers = np.array(self.numbers).reshape(-1, 1 + len(_TASTE_NUTRIENTS))
        return Items(self.titles, self.foods, self.tags, numbers[:, 0], numbers[:, 1:])


def site_events(recipe_ids: np.ndarray) -> tuple[Events, np.ndarray]:
    """Published interactions with the given (sorted) recipes, and the person behind each user."""
    visible = Q(person__dataset=None) | Q(generation__lte=F("person__dataset__generation"))
    rows = Interaction.objects.filter(visible).order_by("pk")
    query = rows.values_list("person_id", "recipe_id", "kind", "value", "date").query
    chunks = [np.empty((0, 5))]
    with connection.cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        while fetched := cursor.fetchmany(_ROWS_PER_FETCH):
            chunks.append(np.array([(*row[:4], day_number(row[4])) for row in fetched], float))
    table = np.concatenate(chunks)
    table = table[np.isin(table[:, 1], recipe_ids)]
    people, user = np.unique(table[:, 0].astype(np.int64), return_inverse=True)
    return Events(user, recipe_ids.searchsorted(table[:, 1]), *table[:, 2:].T), people
