"""PlanEat's recipes and orders (Gallo et al. 2022)."""

import re

from foodsite.datasets.readers import cells
from foodsite.datasets.readers.base import Found, Rating, Row, Source
from foodsite.datasets.readers.table import Cells, Table
from foodsite.recipes.drafts import Draft
from foodsite.recommend.data import Kind

SOURCE = Source(
    "planeat",
    "PlanEat",
    "Italian dishes and orders from PlanEat, published by Gallo et al. (2022). Amounts are for "
    "one serving, and there are no steps.",
)
READY_MEAL = "ready-meal"

_AMOUNT = re.compile(r"(\d+(?:\.\d+)?(?:e-?\d+)?) ?(gr?|kg|ml|l|unit|none|)", re.IGNORECASE)
_UNITS = {"gr": "g", "unit": "", "none": ""}
_MEAL = ["lunch", "dinner"]
# The first tag that a dish has decides. Packets and boxes are shopping, not a serving.
_COURSES = {
    "Birra e Vino": ("drink", []),
    "Vini e Birre": ("drink", []),
    "Birre": ("drink", []),
    "Kit": ("other", []),
    "Natale e Kit regalo": ("other", []),
    "Box San Valentino": ("other", []),
    "Sughi": ("sauce", []),
    "Dolce": ("dessert", []),
    "Dessert": ("dessert", []),
    "Frutta": ("snack", ["snack"]),
    "Pane": ("side", []),
    "Prodotto/Confezione": ("other", []),
    "Salumi e Formaggi": ("other", []),
    "Primo": ("main", _MEAL),
    "Secondo": ("main", _MEAL),
    "Pizze e panini": ("main", _MEAL),
    "Contorno": ("side", []),
    "Colazione": ("breakfast", ["breakfast"]),
    "Antipasto": ("snack", []),
}


def _line(name: str, amount: str) -> str:
    match = _AMOUNT.fullmatch(amount.strip())
    if not match:
        raise ValueError(f"“{amount[:40]}” is not an amount such as 100gr.")
    unit = match[2].casefold()
    return " ".join(f"{round(float(match[1]), 3):g} {_UNITS.get(unit, unit)} {name}".split())


def _recipe(where: str, row: Cells) -> Row:
    names = cells.required(row, "ingredients", 20_000).split(", ")
    amounts = row["ingredients_quantity"].split(",")
    if len(names) != len(amounts):
        raise ValueError(f"It has {len(names)} ingredients but {len(amounts)} amounts.")
    tags = cells.python_list(row["tags"], "tags")
    course, slots = next((_COURSES[tag] for tag in _COURSES if tag in tags), ("other", []))
    draft = Draft(
        source_id=cells.identifier(row, "id"),
        title=cells.required(row, "name", 300),
        lines=[_line(name, amount) for name, amount in zip(names, amounts, strict=True)],
        servings=1,
        course=course,
        slots=list(slots),
        cuisine="italian",
        tags=[READY_MEAL if tag == "Piatto pronto" else tag.casefold() for tag in tags],
    )
    return Found(where, draft)


def _orders(where: str, row: Cells) -> Row:
    """The file calls them ratings, but they are made from counts of orders: 1 is no dislike."""
    count = cells.number(row["rating"], "rating", 1000)
    if not count:
        raise ValueError("rating must be a count of orders, from 1.")
    person, recipe = cells.identifier(row, "user_id"), cells.identifier(row, "id")
    return Rating(where, person, recipe, Kind.ORDERED, count, None)


RECIPES = Table(("id", "name", "tags", "ingredients", "ingredients_quantity"), _recipe).as_format(
    "PlanEat recipes", SOURCE, holds_recipes=True
)
ORDERS = Table(("user_id", "id", "rating"), _orders, without=("recipe_id", "recipe")).as_format(
    "PlanEat orders", SOURCE, holds_recipes=False
)
