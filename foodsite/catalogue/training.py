"""Rows as the taste model reads them."""

import sys
from array import array

import numpy as np
from django.db import connection
from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast

from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import UNDATED, Events, Items

_TASTE_NUTRIENTS = ("kcal", "fat_g", "sugar_g", "sodium_mg", "protein_g", "sat_fat_g", "carb_g")
_ROWS_PER_FETCH = 50_000
_DATE_AS_TEXT = Cast("date", TextField())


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


def interaction_table(interactions: QuerySet[Interaction], *ids: str) -> np.ndarray:
    """A row for each: the columns `ids`, then kind, value and day number.

    It goes by the cursor, with dates as text, since a heavy rater's every page reads thousands.
    """
    query = interactions.order_by("pk").values_list(*ids, "kind", "value", _DATE_AS_TEXT).query
    chunks = [np.empty((0, len(ids) + 3))]
    with connection.cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        while fetched := cursor.fetchmany(_ROWS_PER_FETCH):
            *numbers, dates = zip(*fetched, strict=True)
            days = np.array(dates, "datetime64[D]")
            day_numbers = np.where(np.isnat(days), UNDATED, days.astype(np.int64))
            chunks.append(np.column_stack([*(np.array(n, float) for n in numbers), day_numbers]))
    return np.concatenate(chunks)


def site_events(recipe_ids: np.ndarray) -> tuple[Events, np.ndarray]:
    """Published interactions with the given (sorted) recipes, and the person behind each user."""
    visible = Q(person__dataset=None) | Q(generation__lte=F("person__dataset__generation"))
    table = interaction_table(Interaction.objects.filter(visible), "person_id", "recipe_id")
    table = table[np.isin(table[:, 1], recipe_ids)]
    people, user = np.unique(table[:, 0].astype(np.int64), return_inverse=True)
    return Events(user, recipe_ids.searchsorted(table[:, 1]), *table[:, 2:].T), people
