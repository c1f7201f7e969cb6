"""The food table's files, and what a sound entry in them looks like."""

import csv
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import rtoml

from foodsite.foods.vocabulary import ALLERGENS

TABLE = Path(__file__).parent / "table"
FIGURES = Path(__file__).parent / "figures"

Entry = Mapping[str, Any]


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


TABLE_NUTRIENTS = _names("""
    kcal protein_g fat_g sat_fat_g carb_g sugar_g fibre_g sodium_mg calcium_mg potassium_mg
    phosphorus_mg cholesterol_mg vitamin_d_ug""")
FAMILIES = _names("""
    allium tomato pepper chilli potato sweet_potato root squash cucumber eggplant brassica
    leafy_green stalk corn pea green_bean mushroom seaweed avocado olive pickle herb spice salt
    citrus apple_pear stone_fruit berry grape melon banana tropical_fruit kiwi dried_fruit coconut
    bean lentil chickpea soy peanut tree_nut seed wheat rice oat grain pasta noodle bread pastry
    cereal cracker starch beef veal lamb pork chicken turkey duck game offal sausage cured_meat
    white_fish oily_fish crustacean mollusc egg milk cream yogurt cheese butter plant_milk
    meat_substitute oil animal_fat vinegar sauce dressing stock soup sugar syrup jam chocolate
    sweet cake ice_cream leavening flavouring coffee_tea soft_drink juice wine beer spirit water
    ready_meal other""")
AISLES = _names("""
    produce meat fish dairy bakery dry canned baking spices condiments frozen snacks drinks
    world""")
FOOD_FLAGS = _names("""
    meat red_meat pork processed_meat liver seafood animal alcohol raw whole_nuts potassium_salt
    rennet rice fruit_veg staple not_food""")
AROMAS = _names("""
    herbal warm_spice earthy_spice citrus allium smoky nutty marine fruity floral anise roasted
    dairy sulphurous""")
PIECES = _names("""
    piece small large can jar package bunch head clove slice stalk sprig leaf stick fillet sheet
    cube ear handful bottle""")

# Litres per kg for a food with no figure of its own: the classes of Gallo et al. 2022.
# They have no class for oil or spice, which take their condiment figure.
GROUP_LITRES = {
    "vegetable": 354, "fruit": 962, "legume": 4055, "meat": 8623, "egg": 3265, "dairy": 3178,
    "staple": 1644, "condiment": 2364, "nut": 9063, "seafood": 2590, "snack": 2980,
    "mushroom": 322, "dessert": 3140, "beverage": 732, "oil": 2364, "spice": 2364, "water": 1,
}  # fmt: skip

_ONE_OF = {"family": FAMILIES, "group": tuple(GROUP_LITRES), "aisle": AISLES}
_SOME_OF = {
    "contains": ALLERGENS, "may_contain": ALLERGENS, "flags": FOOD_FLAGS, "aroma": AROMAS,
    "weights": PIECES, "nutrients": TABLE_NUTRIENTS,
}  # fmt: skip
_RANGES = {
    "free_sugar": (0, 1), "density": (0.01, 3), "edible": (0.01, 1), "drained": (0.01, 1),
    "water_factor": (0, 100), "heat": (0, 100), "pungency": (0, 100), "typical": (0, 1000),
    "keeps": (0, 365),
}  # fmt: skip
_FREE_FORM = ("uk", "it", "aliases", "usda", "proxy", "made_of", "water", "taste", "emoji")
FIELDS = frozenset((*_ONE_OF, *_SOME_OF, *_RANGES, *_FREE_FORM))


def table_files() -> list[Path]:
    return sorted(TABLE.glob("*.toml"), key=lambda path: (path.name.startswith("cookbook"), path))


def read_entries() -> tuple[dict[str, Entry], list[str]]:
    """Every entry by its key, and what had to be left out."""
    entries: dict[str, Entry] = {}
    problems = []
    for path in table_files():
        try:
            found = rtoml.load(path)
        except rtoml.TomlParsingError as error:
            problems.append(f"{path.name}: {error}")
            continue
        problems += [f"{key}: defined again in {path.name}" for key in found if key in entries]
        entries |= {key: entry for key, entry in found.items() if key not in entries}
    return entries, problems


@cache
def read_figures(name: str) -> dict[str, dict[str, str]]:
    """The rows of figures/<name>.csv, by their first column."""
    with (FIGURES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


def entry_problems(entry: Entry) -> Iterator[str]:
    """What is wrong with one entry, in words for whoever wrote it."""
    for field in sorted(entry.keys() - FIELDS):
        yield f"unknown field {field!r}"
    for field, allowed in _ONE_OF.items():
        if field in entry and entry[field] not in allowed:
            yield f"unknown {field} {entry[field]!r}"
    for field, allowed in _SOME_OF.items():
        for value in entry.get(field, ()):
            if value not in allowed:
                yield f"unknown name {value!r} in {field}"
    for field, (low, high) in _RANGES.items():
        value = entry.get(field, low)
        if not isinstance(value, int | float) or not low <= value <= high:
            yield f"{field} must be a number from {low} to {high}"
    for field in ("usda", "water"):
        if field in entry and entry[field] not in read_figures(field):
            yield f"no {field} figure for {entry[field]!r}"
    if "taste" in entry and len(entry["taste"]) != 6:
        yield "taste needs six figures"
