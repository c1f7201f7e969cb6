"""Reads the Food.com and PlanEat research files into training data."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from foodsite.recommend.data import NUTRIENT_COUNT, UNDATED, Events, Items, Kind, Training

QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
FOOD_COLUMNS = ("processed_ingredients", "ingredients", "ingredient_keywords")
TAG_COLUMNS = ("tags", "meal_keywords", "main_ingredient_keywords", "region_keywords")
RATING_COLUMNS = ("user_id", "recipe_id", "id", "rating", "date")
RECIPE_COLUMNS = (
    "id",
    "name",
    "name_is_stemmed",
    "minutes",
    "nutrition",
    *FOOD_COLUMNS,
    *TAG_COLUMNS,
)


def training_from_files(
    ratings: Path, recipes: Path | None = None, *, skip_stemmed: bool = False
) -> Training:
    """Every rating counts. A rated recipe that `recipes` lacks has no content; unrated ones go.

    Items and users are numbered in the order of their ids. Undated ratings are order counts.
    `skip_stemmed` leaves out the content of recipes whose titles the file marks as stemmed.
    """
    table = _read(ratings, RATING_COLUMNS)
    if "recipe_id" not in table:
        table = table.rename(columns={"id": "recipe_id"})
    needed = ["user_id", "recipe_id", "rating"]
    _require(table, ratings, needed)
    if table.empty or table[needed].isna().any(axis=None):
        raise ValueError(f"{ratings.name} needs rows that each have a user, a recipe and a rating.")
    value = pd.to_numeric(table["rating"], errors="coerce")
    if not value.between(0, 5).all():
        raise ValueError(f"{ratings.name} has a rating that is not a number from 0 to 5.")

    user, user_ids = pd.factorize(table["user_id"], sort=True)
    item, item_ids = pd.factorize(table["recipe_id"], sort=True)
    dated = "date" in table
    day = _days(table["date"], ratings) if dated else np.full(len(table), UNDATED)
    kind = np.full(len(table), Kind.RATED if dated else Kind.ORDERED)
    events = Events(user, item, kind, value.where(value > 0).to_numpy(), day)
    return Training(
        events, len(user_ids), _items(recipes, item_ids, skip_stemmed), int(day.max()) + 1
    )


def _read(path: Path, columns: tuple[str, ...]) -> pd.DataFrame:
    try:
        table = pd.read_csv(path, usecols=lambda name: name.strip().lower() in columns)
    except (ValueError, OSError, EOFError) as error:
        raise ValueError(f"{path.name} cannot be read as a CSV file: {error}") from error
    return table.rename(columns=lambda name: name.strip().lower()).dropna(how="all")


def _require(table: pd.DataFrame, path: Path, columns: list[str]) -> None:
    if missing := [column for column in columns if column not in table]:
        raise ValueError(
            f"{path.name} lacks the columns {', '.join(missing)}. "
            "Its first line must name the columns, separated by commas."
        )


def _days(dates: pd.Series, path: Path) -> np.ndarray:
    parsed = pd.to_datetime(dates, format="ISO8601", errors="coerce", utc=True)
    if parsed.isna().any():
        raise ValueError(f"{path.name} has a date that is not written like 2010-03-01.")
    return parsed.dt.tz_localize(None).to_numpy().astype("datetime64[D]").astype(int)


def _items(path: Path | None, ids: pd.Index, skip_stemmed: bool) -> Items:
    table = pd.DataFrame(index=ids)
    if path:
        table = _read(path, RECIPE_COLUMNS)
        _require(table, path, ["id", "name"])
        if not table["id"].isin(ids).any():
            raise ValueError(f"{path.name} has none of the rated recipes.")
        table = table.drop_duplicates("id").set_index("id")
    table = table.reindex(index=ids, columns=RECIPE_COLUMNS[1:])
    if skip_stemmed:
        table = table[table["name_is_stemmed"] != 1].reindex(ids)
    text = table.astype(object).fillna("").astype(str)
    nutrients = text["nutrition"].str.strip("[]").str.split(",", expand=True)
    return Items(
        text["name"].tolist(),
        [_names(next(filter(None, cells), "")) for cells in text[list(FOOD_COLUMNS)].to_numpy()],
        [_names(" ".join(cells).strip()) for cells in text[list(TAG_COLUMNS)].to_numpy()],
        pd.to_numeric(table["minutes"], errors="coerce").to_numpy(),
        nutrients.reindex(columns=range(NUTRIENT_COUNT))
        .apply(pd.to_numeric, errors="coerce")
        .to_numpy(),
    )


def _names(cell: str) -> list[str]:
    """Food.com writes Python lists; PlanEat separates foods with commas."""
    if cell.startswith("["):
        return [single or double for single, double in QUOTED.findall(cell)]
    return [name.strip() for name in cell.split(",") if name.strip()]
