"""Our litres against those that the paper's authors published for PlanEat."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from foodsite.foods.foodtable import load_table
from foodsite.recipes.models import Recipe
from sustainability.labelling import litres_of
from sustainability.water.breakdown import Breakdown
from sustainability.water.labels import LETTERS, fifths, label

DISAGREEMENTS = 10
_LITRES_COLUMNS = {"id", "name", "ingredients", "quantity", "wf", "category"}
_CLASS_COLUMNS = {"category", "litres_per_kg"}


def sort_files(paths: list[Path]) -> tuple[list[Path], pd.DataFrame | None]:
    """The files that an import reads, and the authors' litres if they were given too."""
    data, theirs = [], None
    for path in paths:
        try:
            columns = set(pd.read_csv(path, nrows=0).columns)
        except ValueError, OSError, EOFError:
            columns = set()  # the import's readers will say what is wrong with it
        if columns >= _LITRES_COLUMNS:
            theirs = pd.read_csv(path, dtype={"id": str, "wf": float}).dropna(subset=["id", "wf"])
        elif columns != _CLASS_COLUMNS:
            data.append(path)
    return data, theirs


def compare(theirs: pd.DataFrame, recipes: Mapping[str, Recipe]) -> dict[str, Any] | None:
    table = theirs[theirs["id"].isin(list(recipes))].copy()
    table["ours"] = [litres_of(recipes[key]) for key in table["id"]]
    table = table.dropna(subset=["ours"])
    if len(table) < len(LETTERS):
        return None
    ours = table["ours"].to_numpy()
    ratio = (ours + 1) / (table["wf"].to_numpy() + 1)
    apart = np.abs(label(ours, fifths(ours)) - table["category"].map(LETTERS.find).to_numpy())
    widest = table.iloc[np.argsort(-np.abs(ours - table["wf"].to_numpy()))[:DISAGREEMENTS]]
    return {
        "recipes": len(table),
        "rank_correlation": float(table["ours"].corr(table["wf"], method="spearman")),
        "median_ratio": float(np.median(ratio)),
        "within_a_factor_of_two": float(np.mean(np.abs(np.log2(ratio)) <= 1)),
        "same_label": float(np.mean(apart == 0)),
        "within_one_label": float(np.mean(apart <= 1)),
        "disagreements": [_explained(row, recipes[row["id"]]) for _, row in widest.iterrows()],
    }


def _explained(row: pd.Series, recipe: Recipe) -> dict[str, Any]:
    """They give no litres by ingredient, so the clue is the figure that their total implies."""
    parts = Breakdown.of(recipe.food_grams, load_table()).parts
    top, grams = parts[0], sum(part.grams for part in parts)
    return {
        "title": recipe.title,
        "ours": float(row["ours"]),
        "theirs": float(row["wf"]),
        "our_main_part": (
            f"{top.grams:,.0f} g {top.food.key} at {top.food.litres_per_kg:,.0f} L/kg "
            f"({top.food.water_source})"
        ),
        "their_litres_per_kg": float(1000 * row["wf"] / grams) if grams else None,
        "their_lines": f"{row['ingredients']} {row['quantity']}",
    }
