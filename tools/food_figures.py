"""Extract the USDA and water figures that the food table cites into the package.

Usage: python tools/food_figures.py [DATA]

DATA holds usda/sr28_foods.csv and the water/ tables. Run this whenever the table cites more.
"""

import sys
from pathlib import Path

import pandas as pd

from foodsite.foods.entries import FIGURES, TABLE_NUTRIENTS, read_entries

DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PART_OF = {"sat_fat_g": "fat_g", "sugar_g": "carb_g", "fibre_g": "carb_g"}


def usda_figures(data: Path) -> pd.DataFrame:
    """Every USDA food. A blank takes the median of its nearest kin and is listed in `filled`."""
    foods = pd.read_csv(data / "usda" / "sr28_foods.csv", dtype={"ndb_no": str})
    foods = foods.rename(columns={"vit_d_ug": "vitamin_d_ug"}).set_index("ndb_no")
    names = list(TABLE_NUTRIENTS)
    filled = foods[names].isna().apply(lambda row: " ".join(row.index[row]), axis=1)
    kin = [foods["food_group"], foods["description"].str.split(",").str[0]]
    for name in names:
        whole = foods[PART_OF[name]] if name in PART_OF else 1
        share = (foods[name] / whole).replace(float("inf"), float("nan"))
        usual = share.groupby(kin).transform("median")
        usual = usual.fillna(share.groupby(kin[0]).transform("median")).fillna(0)
        foods[name] = foods[name].fillna((usual * whole).round(2))
    return foods[["description", *names]].assign(filled=filled)


def water_figures(data: Path) -> pd.DataFrame:
    """Litres per kg, by the name that the table cites."""
    tables = sorted((data / "water").glob("mekonnen_hoekstra_*.csv"))
    first = pd.concat(pd.read_csv(path) for path in tables)
    first.columns = first.columns.str.removesuffix("_l_per_kg")
    first["cited"] = "mh:" + first["product"]
    second = pd.read_csv(data / "water" / "sueatable_water.csv")
    second["cited"] = "su:" + second["item"]
    second["total"] = pd.to_numeric(second["item_l_per_kg"], errors="coerce")
    both = pd.concat([first, second]).dropna(subset="total").drop_duplicates("cited")
    return both.set_index("cited")[["total", "green", "blue", "grey"]]


def main(data: Path) -> None:
    entries = read_entries()[0].values()
    for field, figures in (("usda", usda_figures(data)), ("water", water_figures(data))):
        cited = {entry[field] for entry in entries if field in entry}
        for missing in sorted(cited - set(figures.index)):
            print(f"No {field} figure for {missing!r}")
        kept = figures[figures.index.isin(cited)].sort_index()
        draft = FIGURES / f"{field}.draft"
        kept.to_csv(draft, float_format="%g")
        draft.replace(FIGURES / f"{field}.csv")
        print(f"{field}.csv: {len(kept)} rows")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_DATA)
