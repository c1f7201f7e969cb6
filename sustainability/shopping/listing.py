"""The list for some days of one week."""

from dataclasses import dataclass, replace
from datetime import date
from typing import cast

from foodsite.accounts.models import Account
from foodsite.catalogue.cards import Card, marked_cards
from foodsite.foods.purchases import Purchase
from foodsite.foods.wording import Units
from foodsite.recipes.derive import site_table
from foodsite.recipes.models import Recipe
from planner.queries import week_of
from sustainability.shopping.lines import AISLES, Line, food_line, other_line
from sustainability.shopping.needs import Cooking, add_up, cookings
from sustainability.shopping.pantry import Pantry

# A tick still covers an amount that has grown by no more than this.
_TICK_SLACK = 1.05


@dataclass(frozen=True)
class ShoppingList:
    week: date
    first: date
    last: date
    lines: list[Line]  # by aisle, then name
    at_home: list[Line]
    cookings: list[Cooking]

    @property
    def aisles(self) -> dict[str, list[Line]]:
        found: dict[str, list[Line]] = {}
        for line in self.lines:
            found.setdefault(AISLES[line.aisle], []).append(line)
        return found

    @property
    def left(self) -> int:
        return sum(not line.ticked for line in self.lines)

    @property
    def _cooked(self) -> list[Recipe]:
        return list(dict.fromkeys(c.recipe for c in self.cookings if not c.ready_made))

    @property
    def without_amounts(self) -> list[Recipe]:
        return [recipe for recipe in self._cooked if not recipe.has_amounts]

    @property
    def unscaled(self) -> list[Recipe]:
        return [recipe for recipe in self._cooked if recipe.has_amounts and not recipe.servings]


def list_for(account: Account, day: date, since: date | None = None) -> ShoppingList:
    """For the week that holds this day, leaving out what was cooked before `since`."""
    week, last = week_of(account, day)
    first = max(week, since) if since and since <= last else week
    table, units, bars = site_table(), cast(Units, account.units), account.bars()
    dishes, pantry = cookings(account, first, last), Pantry(account, week, first, table)
    lines, at_home = [], []
    for key, need in add_up(dishes, table).items():
        if need.purchase is None:
            lines.append(other_line(key, need, units, bars))
        elif (left := pantry.still_to_buy(need.purchase)) is None:
            at_home.append(food_line(key, need, need.purchase, units, bars))
        else:
            lines.append(food_line(key, need, left, units, bars))
            if left.grams < need.purchase.grams:
                have = _part(need.purchase, need.purchase.grams - left.grams, units)
                lines[-1].notes.append(f"besides {have} at home")
    _apply_ticks(lines, dict(account.ticks.filter(week=week).values_list("key", "size")), units)
    order = {aisle: at for at, aisle in enumerate(AISLES)}
    lines.sort(key=lambda line: (order[line.aisle], line.name.casefold()))
    at_home.sort(key=lambda line: line.name.casefold())
    lines += [Line(f"own:{i.pk}", "own", i.text, ticked=i.ticked) for i in account.own_items.all()]
    return ShoppingList(week, first, last, lines, at_home, dishes)


def _part(purchase: Purchase, grams: float, units: Units) -> str:
    return replace(purchase, grams=grams, millilitres=0, pieces={}).show(units)


def _apply_ticks(lines: list[Line], ticks: dict[str, float], units: Units) -> None:
    """A line that has outgrown its tick comes back, saying what was already got."""
    for line in lines:
        if (size := ticks.get(line.key)) is None:
            continue
        line.ticked = line.size <= size * _TICK_SLACK + 0.001
        if not line.ticked:
            weighed = line.purchase if line.purchase and line.purchase.grams and size else None
            got = _part(weighed, size, units) if weighed else "less"
            line.notes.append(f"you ticked {got} before the plan changed")


def unsuitable_in_basket(account: Account, shopping: ShoppingList) -> list[Card]:
    """The planner rechecks its own meals; a basket may hold anything."""
    recipes = [cooking.recipe for cooking in shopping.cookings if not cooking.meals]
    cards = marked_cards(recipes, account.bars()) if recipes else []
    return [card for card in cards if card.warnings]
