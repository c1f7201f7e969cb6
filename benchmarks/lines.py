"""Speed of loading the food table, reading lines, and analysing Food.com recipes.

Usage: python -m benchmarks.lines DATA
"""

import ast
import sys
import time
from collections.abc import Callable
from pathlib import Path

from foodsite.foods.analysis import analyze, analyze_many
from foodsite.foods.evaluation.recognition import speed
from foodsite.foods.evaluation.sources import Sample, read_source
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText

# Food.com gives energy, then percents of these daily values.
DAILY_VALUES = {
    "kcal": 100, "fat_g": 65, "sugar_g": 25, "sodium_mg": 2400, "protein_g": 50, "sat_fat_g": 20,
    "carb_g": 300,
}  # fmt: skip


def foodcom_recipe(sample: Sample) -> RecipeText:
    figures = zip(DAILY_VALUES.items(), ast.literal_eval(sample.row["nutrition"]), strict=True)
    return RecipeText(
        sample.lines,
        title=sample.row["name"],
        steps=ast.literal_eval(sample.row["steps"]),
        published={name: whole * percent / 100 for (name, whole), percent in figures},
    )


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main(data: Path) -> None:
    print(f"Load the table: {seconds(load_table):.2f} s")
    print(f"Index its names: {seconds(lambda: load_table().names):.2f} s")
    kind, samples = read_source(data / "ingredient_lines" / "nyt.csv.gz")
    print(f"Distinct lines a second: {speed({kind: samples}):,}")
    samples = read_source(data / "foodcom" / "RAW_recipes.csv.gz")[1]
    recipes = list(map(foodcom_recipe, samples))
    for lines in ("new", "seen before"):
        each = seconds(lambda: analyze_many(recipes)) / len(recipes)
        print(f"Food.com recipes in a batch, lines {lines}: {each * 1000:.3f} ms each")
    each = seconds(lambda: list(map(analyze, recipes[:500]))) / 500
    print(f"One recipe at a time: {each * 1000:.2f} ms each")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
