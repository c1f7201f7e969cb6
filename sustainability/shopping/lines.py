"""One line of the list, in words."""

from dataclasses import dataclass, field, replace

from foodsite.accounts.health.bars import Bars
from foodsite.foods.amounts import show_line
from foodsite.foods.food import Food
from foodsite.foods.foodtable import load_table
from foodsite.foods.purchases import Purchase
from foodsite.foods.units import GRAMS
from foodsite.foods.wording import Units, inflect
from foodsite.recipes.wording import listed, spoken
from sustainability.shopping.needs import Cooking, Need

# In the order of a walk round a supermarket.
AISLES = {
    "produce": "Fruit and vegetables", "bakery": "Bakery", "meat": "Meat", "fish": "Fish",
    "dairy": "Dairy, eggs and chilled", "ready": "Ready meals", "dry": "Pasta, rice and dry goods",
    "canned": "Tins and jars", "world": "World foods", "condiments": "Oils and sauces",
    "spices": "Herbs and spices", "baking": "Baking", "snacks": "Snacks", "drinks": "Drinks",
    "frozen": "Frozen", "other": "As the recipe wrote them", "own": "Your own items",
}  # fmt: skip
_TITLES_SHOWN = 2
_LARGEST_SIZE = 1e12
_SPOONED = ("condiments", "spices", "baking", "world")
_BOUGHT_IN_NUMBERS = frozenset({
    "almond", "apple", "apricot", "bean", "beet", "blackberry", "blueberry", "breadcrumb", "caper",
    "carrot", "cashew", "cherry", "chickpea", "clam", "cranberry", "date", "fig", "grape",
    "hazelnut", "lentil", "mushroom", "mussel", "noodle", "nut", "oat", "olive", "onion", "pea",
    "peanut", "pecan", "pistachio", "potato", "prawn", "prune", "radish", "raisin", "raspberry",
    "sardine", "seed", "shallot", "sprout", "strawberry", "tomato", "tortilla", "walnut",
    "banana", "courgette", "egg", "lemon", "lime",
})  # fmt: skip


@dataclass
class Line:
    key: str
    aisle: str
    name: str
    amount: str = ""
    size: float = 0  # grows with the amount, so that a tick can tell when it falls short
    cookings: list[Cooking] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warning: str = ""
    ticked: bool = False
    purchase: Purchase | None = None

    @property
    def text(self) -> str:
        return f"{self.amount} {self.name}".strip()

    @property
    def value(self) -> str:
        """What its checkbox sends."""
        return f"{min(self.size, _LARGEST_SIZE):.3f}|{self.key}"

    @property
    def meals(self) -> str:
        if len(self.cookings) > _TITLES_SHOWN:
            return ", ".join(dict.fromkeys(cooking.when for cooking in self.cookings))
        return self.meals_in_full

    @property
    def meals_in_full(self) -> str:
        return ", ".join(f"{cooking.recipe.title} ({cooking.when})" for cooking in self.cookings)


def show_amount(purchase: Purchase, units: Units) -> str:
    """A little of a sauce or spice reads best in spoons, and no shop weighs parts of a gram."""
    if purchase.count or not purchase.grams:
        return purchase.show(units)
    food = purchase.food
    spooned = food.aisle in _SPOONED and food.density and food.group not in ("fruit", "nut")
    if spooned and purchase.grams < GRAMS["oz"]:
        return purchase.show("us")
    return replace(purchase, grams=max(1, round(purchase.grams))).show(units)


def size_of(purchase: Purchase) -> float:
    whole = purchase.count and purchase.piece_grams and purchase.count * purchase.piece_grams
    return (whole or purchase.grams) + purchase.millilitres + sum(purchase.pieces.values())


def food_line(key: str, need: Need, purchase: Purchase, units: Units, bars: Bars) -> Line:
    food, amount = purchase.food, show_amount(purchase, units)
    *kind, noun = food.name_in(units).split()
    if amount != "1" and (amount.isdigit() or noun in _BOUGHT_IN_NUMBERS):
        noun = inflect(noun, 2)
    name = " ".join([*kind, noun])
    notes = [f"the recipe says “{text}”" for text in dict.fromkeys(need.as_written)]
    if purchase.optional:
        notes.append("optional")
    if need.unscaled:
        notes.append("not scaled to your portions")
    if need.unmeasured and amount:
        notes.append("plus some that is not measured")
    return Line(
        key, food.aisle, name, amount, size_of(purchase), need.cookings, notes,
        label_advice(food, bars), purchase=purchase,
    )  # fmt: skip


def other_line(key: str, need: Need, units: Units, bars: Bars) -> Line:
    """A ready meal or an unread line. We cannot see all that is in either."""
    advice = _check_for(bars.allergens | bars.avoided)
    if need.ready_meal:
        title, packs = need.ready_meal.title, need.packs
        return Line(key, "ready", title, f"{packs} ×", packs, need.cookings, warning=advice)
    text = show_line(need.text, need.times, units)
    return Line(key, "other", text, "", need.times, need.cookings, warning=advice)


def label_advice(food: Food, bars: Bars) -> str:
    """Brands of a made-up food differ, so any of the household's allergens may be in one."""
    if contained := sorted(food.contains & bars.allergens):
        return f"Contains {listed([spoken(name) for name in contained])}"
    made_up = food.may_contain or (food.made_of and not _is_a_variety_or_cut(food))
    return _check_for(bars.allergens | bars.avoided) if made_up else ""


def _is_a_variety_or_cut(food: Food) -> bool:
    """A red onion is made of onion, but has no label; a warning on every line goes unread."""
    if food.aisle not in ("produce", "meat", "fish") or "processed_meat" in food.flags:
        return False
    foods = load_table().foods
    parts = (foods[p].family if p in foods else p.removeprefix("family:") for p in food.made_of)
    return set(parts) == {food.family}


def _check_for(names: frozenset[str]) -> str:
    return f"Check the label for {listed(sorted(map(spoken, names)))}" if names else ""
