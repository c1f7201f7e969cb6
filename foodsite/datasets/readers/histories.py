"""Plain CSV files of ratings and of orders."""

from foodsite.datasets.readers import cells
from foodsite.datasets.readers.base import Rating, Row
from foodsite.datasets.readers.foodcom import SPLIT_COLUMNS
from foodsite.datasets.readers.table import Cells, Table
from foodsite.recommend.data import Kind

_OTHER_NAMES = {
    "user_id": "user", "person": "user", "customer": "user", "customer_id": "user",
    "recipe_id": "recipe", "dish": "recipe", "stars": "rating", "order_date": "date",
    "quantity": "count",
}  # fmt: skip


def _rating(where: str, row: Cells) -> Row:
    person, recipe = cells.identifier(row, "user"), cells.identifier(row, "recipe")
    stars = cells.stars(row["rating"])
    return Rating(where, person, recipe, Kind.RATED, stars, row.get("date") or None)


def _order(where: str, row: Cells) -> Row:
    person, recipe = cells.identifier(row, "user"), cells.identifier(row, "recipe")
    count = cells.number(row.get("count", "").strip() or "1", "count", 1000)
    if not count:
        raise ValueError("count is 0, so nothing was ordered.")
    return Rating(where, person, recipe, Kind.ORDERED, count, row["date"] or None)


RATINGS = Table(("user", "recipe", "rating"), _rating, _OTHER_NAMES, SPLIT_COLUMNS).as_format(
    "Ratings (CSV)", None, holds_recipes=False
)
ORDERS = Table(("user", "recipe", "date"), _order, _OTHER_NAMES, ("rating",)).as_format(
    "Order history (CSV)", None, holds_recipes=False
)
