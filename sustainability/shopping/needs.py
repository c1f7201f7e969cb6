"""What each planned or basketed dish asks the shopper for."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from hashlib import blake2b

from foodsite.accounts.models import Account
from foodsite.datasets.readers.planeat import READY_MEAL
from foodsite.foods.analysis import cached_reading
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.purchases import Purchase
from foodsite.recipes.models import Ingredient, Recipe
from planner.queries import batches
from sustainability.shopping.as_sold import purchases_of


@dataclass(eq=False)
class Cooking:
    """One dish, made once, for all the meals that it feeds."""

    recipe: Recipe
    servings: float
    meals: Sequence[tuple[date, str]]  # none for a dish in the basket
    lines: Sequence[str] = ()

    @property
    def ready_made(self) -> bool:
        return READY_MEAL in self.recipe.tags

    @property
    def factor(self) -> float:
        return self.servings / self.recipe.servings if self.recipe.servings else 1

    @cached_property
    def when(self) -> str:
        return " + ".join(f"{day:%a} {slot}" for day, slot in self.meals) or "basket"


@dataclass
class Need:
    """All that the dishes ask for of one thing: a food, a ready meal, or an unread line."""

    purchase: Purchase | None = None
    ready_meal: Recipe | None = None
    text: str = ""
    times: float = 0  # servings of the ready meal, or multiples of the unread line
    unmeasured: bool = False  # some dish gives no amount for it
    unscaled: bool = False  # some dish gives an amount, but not how many it serves
    as_written: list[str] = field(default_factory=list)  # lines that were only partly understood
    cookings: list[Cooking] = field(default_factory=list)

    @property
    def packs(self) -> int:
        return max(1, math.ceil(self.times - 0.05))


def cookings(account: Account, first: date, last: date, *, basket: bool = True) -> list[Cooking]:
    wanted = [(b.recipe_id, b.servings, b.meals) for b in batches(account, first, last)]
    if basket:
        wanted += [(*row, []) for row in account.basket.values_list("recipe_id", "servings")]
    ids = {recipe_id for recipe_id, _, _ in wanted}
    recipes = Recipe.objects.defer("steps", "published_nutrients", "about", "taste").in_bulk(ids)
    lines = defaultdict(list)
    rows = Ingredient.objects.filter(recipe__in=ids, heading=False)
    for recipe_id, text in rows.values_list("recipe_id", "text"):
        lines[recipe_id].append(text)
    return [
        Cooking(recipes[pk], servings, meals, lines[pk])
        for pk, servings, meals in wanted
        if servings > 0
    ]


def add_up(dishes: Sequence[Cooking], table: FoodTable) -> dict[str, Need]:
    """By a key that stays the same whichever dishes need the thing."""
    needs: dict[str, Need] = {}
    for cooking in dishes:
        for key, part in _parts(cooking, table):
            need = needs.setdefault(key, part)
            if need is not part:
                need.times += part.times
                need.unmeasured |= part.unmeasured
                need.unscaled |= part.unscaled
                need.as_written += part.as_written
                if need.purchase and part.purchase:
                    need.purchase += part.purchase
            if cooking not in need.cookings:
                need.cookings.append(cooking)
    return needs


def _parts(cooking: Cooking, table: FoodTable) -> Iterator[tuple[str, Need]]:
    if cooking.ready_made:
        yield f"meal:{cooking.recipe.pk}", Need(ready_meal=cooking.recipe, times=cooking.servings)
        return
    for text in cooking.lines:
        reading = cached_reading(text, table)
        doubtful = [] if reading.line.recognised else [text]
        purchases = purchases_of(text, cooking.factor, table)
        for purchase in purchases:
            need = Need(purchase, unmeasured=not purchase.has_amount, as_written=list(doubtful))
            need.unscaled = purchase.has_amount and not cooking.recipe.servings
            yield f"food:{purchase.food.key}", need
        if doubtful and not purchases:
            digest = blake2b(text.casefold().encode(), digest_size=8).hexdigest()
            yield f"text:{digest}", Need(text=text, times=cooking.factor)
