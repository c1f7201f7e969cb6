"""What is at home, and how much of it is left for a list."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from django.db.models import F

from foodsite.accounts.models import Account
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.purchases import Purchase
from foodsite.recipes.derive import site_table
from planner.queries import week_of
from sustainability.models import Stock
from sustainability.shopping.needs import Cooking, add_up, cookings


class Pantry:
    """As it will stand on the list's first day."""

    def __init__(self, account: Account, week: date, first: date, table: FoodTable) -> None:
        self.week = week
        self.stock = {row.food: row for row in account.pantry.all()}
        weighed = [row for row in self.stock.values() if row.state == Stock.State.SOME]
        self.grams = {row.food: row.grams for row in weighed}
        since = min((row.noted for row in weighed), default=first)
        if since < first:
            earlier = cookings(account, since, first - timedelta(days=1), basket=False)
            for noted in {row.noted for row in weighed}:
                used = _grams([c for c in earlier if c.meals[0][0] >= noted], table)
                for row in weighed:
                    self.grams[row.food] -= used.get(row.food, 0) if row.noted == noted else 0

    def always_has(self, food: Food) -> bool:
        row = self.stock.get(food.key)
        if row is None:
            return "staple" in food.flags
        return row.state == Stock.State.ALWAYS and row.restock != self.week

    def grams_of(self, food: Food) -> float:
        row = self.stock.get(food.key)
        return max(self.grams.get(food.key, 0), 0) if row and row.restock != self.week else 0

    def still_to_buy(self, purchase: Purchase) -> Purchase | None:
        if self.always_has(purchase.food):
            return None
        grams = self.grams_of(purchase.food)
        return purchase.less(grams) if grams else purchase


def keep(account: Account, food: Food, state: str, grams: float = 0) -> None:
    fields = {"state": state, "grams": grams, "noted": account.today(), "restock": None}
    account.pantry.update_or_create(food=food.key, defaults=fields)


def use_for_basket(account: Account, recipe_ids: Collection[int]) -> None:
    """Basket dishes that are bought use up what the week's plan leaves of the stock."""
    table, (week, last) = site_table(), week_of(account, account.today())
    pantry, dishes = Pantry(account, week, week, table), cookings(account, week, last)
    planned = _grams([c for c in dishes if c.meals], table)
    bought = _grams([c for c in dishes if not c.meals and c.recipe.pk in recipe_ids], table)
    for food, grams in pantry.grams.items():
        if (used := min(bought.get(food, 0), grams - planned.get(food, 0))) > 0:
            account.pantry.filter(food=food).update(grams=F("grams") - used)


def _grams(dishes: Sequence[Cooking], table: FoodTable) -> dict[str, float]:
    purchases = (need.purchase for need in add_up(dishes, table).values())
    return {purchase.food.key: purchase.grams for purchase in purchases if purchase}


def restock(account: Account, food: Food, week: date) -> None:
    """Put a food that is usually at home on one week's list."""
    new = {"state": Stock.State.ALWAYS, "noted": account.today(), "restock": week}
    account.pantry.update_or_create(food=food.key, defaults={"restock": week}, create_defaults=new)
