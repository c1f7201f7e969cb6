"""Which traces rule a recipe out for someone who avoids one food."""

from functools import lru_cache

from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.words import tokens
from foodsite.recipes.food_names import resolve_allergens

# Families within one named allergen. A label gives the allergen, and not which member.
_ALLERGEN_OF_FAMILY = {
    "tree_nut": "tree_nuts", "crustacean": "crustaceans", "mollusc": "molluscs",
    "white_fish": "fish", "oily_fish": "fish",
}  # fmt: skip


@lru_cache(maxsize=1024)
def tokens_to_avoid(key: str) -> frozenset[str]:
    """`key` is a food's, or "family:<name>"."""
    table = load_table()
    keys, food = {key}, table.foods.get(key)
    if food:
        keys.update(other.key for other in _other_forms(food, table))
    family = food.family if food else key.removeprefix("family:")
    if allergen := _ALLERGEN_OF_FAMILY.get(family):
        keys.update(f.key for f in table.foods.values() if _may_hide(f, allergen, table))
    return frozenset(f"trace:{key}" for key in keys)


def _other_forms(food: Food, table: FoodTable) -> list[Food]:
    """Shrimp is also dried shrimp. Pearl barley, which "barley" names, is also barley flour."""
    own = set(tokens(food.key))
    names = [words for name in food.names if (words := set(tokens(name))) and words <= own]
    return [
        other
        for other in table.families[food.family]
        if any(words.issubset(tokens(other.key)) for words in names)
    ]


def _may_hide(food: Food, allergen: str, table: FoodTable) -> bool:
    """Whether it has the allergen, or often does, with no word of which nut or fish."""
    if allergen not in food.contains:
        return allergen in food.may_contain
    families = {name for name, its in _ALLERGEN_OF_FAMILY.items() if its == allergen}
    parts = (table.foods[key] for key in table.traces(food.key) if key in table.foods)
    return (
        allergen in resolve_allergens(food.key)
        or any(f"family:{name}" in food.made_of for name in families)
        or not any(part.family in families for part in parts)
    )
