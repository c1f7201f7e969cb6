"""The tokens under which a recipe can be looked up: its attributes, traces and words."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from foodsite.foods.foodtable import load_table
from foodsite.recipes.models import Recipe

LONGEST_TOKEN = 64

# A nutrient is "low" or "high" in a dish by its amount per 100 kcal; energy by the serving.
_BANDS = {"fat_g": (2.2, 6.1), "sugar_g": (0.5, 7.5), "protein_g": (2.0, 7.5),
          "carb_g": (5.0, 16.0), "sodium_mg": (40, 250)}  # fmt: skip
_KCAL_BAND = (200, 700)
_WORD = re.compile(r"\w+")
_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    with _stemmer_lock:
        return _stemmer.stemWord(plain)[:40]


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(text.casefold())]


def attributes(recipe: Recipe) -> set[str]:
    """What two dishes can have in common: foods, families, tags, cuisine and nutrient bands."""
    foods = load_table().foods
    found = {f"food:{key}" for key in recipe.food_grams}
    found.update(f"family:{foods[key].family}" for key in recipe.food_grams if key in foods)
    # Tags with a colon pair mains with sides, and are not the dish's own.
    found.update(f"tag:{tag}"[:LONGEST_TOKEN] for tag in recipe.tags if ":" not in tag)
    if recipe.cuisine:
        found.add(f"cuisine:{recipe.cuisine}")
    if kcal := recipe.nutrients.get("kcal"):
        levels = [("kcal", kcal, _KCAL_BAND)] + [
            (name, 100 * value / kcal, band)
            for name, band in _BANDS.items()
            if (value := recipe.nutrients.get(name)) is not None
        ]
        for name, level, (low, high) in levels:
            if not low <= level <= high:
                found.add(f"{'low' if level < low else 'high'}:{name}")
    return found


def trace_tokens(recipe: Recipe) -> set[str]:
    return {f"trace:{trace}" for trace in recipe.traces}


def all_tokens(recipe: Recipe) -> set[str]:
    found = attributes(recipe) | trace_tokens(recipe)
    found.update(tag[:LONGEST_TOKEN] for tag in recipe.tags if tag.startswith(("with:", "side:")))
    found.update(f"title:{stem}" for stem in stems(f"{recipe.title} {recipe.local_name}"))
    found.update(f"line:{stem}" for stem in stems(" ".join(recipe.unrecognised)))
    return found
