"""From what a recipe calls for to what a shop sells: limes, dry rice, a bunch of dill."""

from dataclasses import replace

from foodsite.foods.analysis import cached_reading
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.purchases import Purchase, line_purchases

_SQUEEZED = frozenset({"lemon juice", "lime juice", "lemon zest", "lime zest", "orange zest"})
_BUNCH_GRAMS = 30


def purchases_of(text: str, factor: float, table: FoodTable) -> list[Purchase]:
    return [_as_sold(purchase, table) for purchase in line_purchases(text, factor, table)]


def _as_sold(purchase: Purchase, table: FoodTable) -> Purchase:
    food = purchase.food
    if food.key in _SQUEEZED:
        return _as_fruit(purchase, table)
    if food.group == "staple" and food.key.startswith("cooked "):
        return _uncooked(purchase, table)
    if food.family == "herb" and food.aisle == "produce" and purchase.grams:
        bunch = food.weights.get("bunch", _BUNCH_GRAMS)
        return replace(purchase, counted="bunch", piece_grams=bunch)
    if food.aisle == "canned" and "can" in food.weights and purchase.grams and not purchase.counted:
        return replace(purchase, counted="can", piece_grams=food.weights["can"])
    return purchase


def _as_fruit(purchase: Purchase, table: FoodTable) -> Purchase:
    name, part = purchase.food.key.split()
    (one,) = cached_reading(f"{part} of 1 {name}", table).items
    fruit, weight = one.bought, one.bought.weights.get("piece")
    if not (weight and one.eaten and purchase.grams):
        return Purchase(fruit, optional=purchase.optional)
    grams = purchase.grams / one.eaten * weight
    return replace(purchase, food=fruit, grams=grams, counted="piece", piece_grams=weight)


def _uncooked(purchase: Purchase, table: FoodTable) -> Purchase:
    """Boiling adds only water, so the energy says how much was dry."""
    dry = table.find(purchase.food.key.removeprefix("cooked "))
    if dry is None or dry.key.startswith("cooked ") or not dry.nutrients.get("kcal"):
        return purchase
    share = purchase.food.nutrients.get("kcal", 0) / dry.nutrients["kcal"]
    return Purchase(dry, purchase.grams * share, optional=purchase.optional)
