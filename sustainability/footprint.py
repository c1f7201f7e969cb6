"""One person's share of the water behind what the household planned, cooked and ordered."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from foodsite.accounts.models import Account
from foodsite.recipes.derive import site_table
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind
from planner.queries import batches
from sustainability.labelling import label_of
from sustainability.models import OrderLine
from sustainability.orders import household_servings
from sustainability.water.breakdown import Breakdown
from sustainability.water.labels import LETTERS

_EATEN_WITHIN = timedelta(days=7)


@dataclass(frozen=True)
class Helping:
    day: date
    recipe_id: int
    servings: float
    days: int = 1  # over which it is eaten


@dataclass(frozen=True)
class Span:
    """A day or a week on the chart."""

    first: date
    litres_a_day: float


@dataclass(frozen=True)
class Footprint:
    spans: list[Span]
    litres_a_day: float  # since the first record of the period
    since: date
    label_counts: list[int]
    foods: Breakdown
    estimated: bool


def helpings(account: Account, first: date, last: date) -> Iterator[Helping]:
    """A dish that was ordered, planned and marked as cooked still counts once."""
    people = household_servings(account)
    eaten: defaultdict[int, list[date]] = defaultdict(list)
    for batch in batches(account, first, last):
        eaten[batch.recipe_id].append(batch.date)
        share = batch.servings / people / len(batch.meals)
        yield from (Helping(day, batch.recipe_id, share) for day, _ in batch.meals if day <= last)
    own = Interaction.objects.filter(person_id=account.person_id, date__range=(first, last))
    for recipe_id, day in own.filter(kind=Kind.COOKED).values_list("recipe_id", "date"):
        if day and day not in eaten[recipe_id]:
            eaten[recipe_id].append(day)
            yield Helping(day, recipe_id, 1)
    bought = OrderLine.objects.filter(
        order__account_id=account.pk, order__date__range=(first, last)
    )
    lines = list(bought.values_list("recipe_id", "order__date", "servings"))
    meals: defaultdict[date, float] = defaultdict(float)
    for _, day, servings in lines:
        meals[day] += servings / people
    for recipe_id, day, servings in lines:
        cooked = [when for when in eaten[recipe_id] if day <= when <= day + _EATEN_WITHIN]
        if cooked:
            eaten[recipe_id].remove(min(cooked))
        else:
            lasts = min(math.ceil(meals[day]), _EATEN_WITHIN.days)
            yield Helping(day, recipe_id, servings / people, lasts)


def footprint(account: Account, cuts: np.ndarray, spans: int, days: int) -> Footprint | None:
    """Over so many spans of so many days, up to today. None when nothing is recorded."""
    today = account.today()
    first = today - timedelta(days=spans * days - 1)
    eaten = list(helpings(account, first, today))
    if not eaten:
        return None
    fields = ("course", "nutrients", "provenance", "food_grams", "unrecognised")
    recipes = Recipe.objects.only(*fields).in_bulk({helping.recipe_id for helping in eaten})
    labels = {pk: label_of(recipe, cuts) for pk, recipe in recipes.items()}
    litres = np.zeros(spans * days)
    grams: defaultdict[str, float] = defaultdict(float)
    for helping in eaten:
        recipe = recipes[helping.recipe_id]
        at, total = (helping.day - first).days, recipe.nutrients.get("water_l") or 0
        litres[at : at + helping.days] += helping.servings * total / helping.days
        for food, weight in recipe.food_grams.items():
            grams[food] += helping.servings * weight
    since = min(helping.day for helping in eaten)
    counted = np.arange(len(litres)) >= (since - first).days
    means = litres.reshape(spans, days).sum(1) / counted.reshape(spans, days).sum(1).clip(1)
    mix = Counter(labels[helping.recipe_id] for helping in eaten)
    return Footprint(
        [Span(first + timedelta(days=at * days), mean) for at, mean in enumerate(means.tolist())],
        float(litres[counted].mean()),
        since,
        [mix[label] for label in range(len(LETTERS))],
        Breakdown.of(grams, site_table()),
        any(recipe.provenance_of("water_l") != "computed" for recipe in recipes.values()),
    )
