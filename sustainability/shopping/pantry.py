"""What is at home, and how much of it is left for a list."""

from datetime import date, timedelta

from foodsite.accounts.models import Account
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.purchases import Purchase
from sustainability.models import Stock
from sustainability.shopping.needs import add_up, cookings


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
                used = add_up([c for c in earlier if c.meals[0][0] >= noted], table)
                for row in weighed:
                    need = used.get(f"food:{row.food}") if row.noted == noted else None
                    if need and need.purchase:
                        self.grams[row.food] -= need.purchase.grams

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


def restock(account: Account, food: Food, week: date) -> None:
    """Put a food that is usually at home on one week's list."""
    new = {"state": Stock.State.ALWAYS, "noted": account.today(), "restock": week}
    account.pantry.update_or_create(food=food.key, defaults={"restock": week}, create_defaults=new)
