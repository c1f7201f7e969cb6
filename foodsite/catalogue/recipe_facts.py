"""What the recipe page says about nutrition and allergens."""

from collections import defaultdict
from dataclasses import dataclass

from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import NUTRIENT_NAMES, amount, listed, spoken

SALT_G_PER_SODIUM_MG = 2.5 / 1000
_NOT_IN_THE_TABLE = ("red_meat_g", "fish_g", "water_l")


@dataclass(frozen=True)
class NutrientRow:
    name: str
    figure: str
    provenance: str
    also: str = ""


def nutrient_rows(recipe: Recipe) -> list[NutrientRow]:
    rows = []
    for nutrient, (name, _) in NUTRIENT_NAMES.items():
        if nutrient in _NOT_IN_THE_TABLE:
            continue
        value, how = recipe.nutrients.get(nutrient), recipe.provenance_of(nutrient)
        if value is None:
            rows.append(NutrientRow(name, "unknown", ""))
            continue
        figure = amount(nutrient, value)
        salt = f"{value * SALT_G_PER_SODIUM_MG:.1f} g salt" if nutrient == "sodium_mg" else ""
        if how == "partial":
            figure, how = f"At least {figure}", ""
        rows.append(NutrientRow(name, figure, how, salt))
    return rows


def allergen_lines(recipe: Recipe) -> dict[str, list[str]]:
    """Under "contains", "may_contain" and "mentioned": each allergen with its foods."""
    grouped: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for allergen, food, how in recipe.allergen_sources:
        grouped[how][allergen].append(food)
    return {how: [_with_foods(*pair) for pair in found.items()] for how, found in grouped.items()}


def _with_foods(allergen: str, foods: list[str]) -> str:
    name, sources = spoken(allergen), listed(list(dict.fromkeys(foods)))
    return name if sources in (name, name.removesuffix("s")) else f"{name} ({sources})"
