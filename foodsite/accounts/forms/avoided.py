"""From what someone types under "Other foods to avoid" to what is checked for."""

from django import forms

from foodsite.accounts.forms.fields import known_food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.words import tokens
from foodsite.recipes.food_names import resolve_allergens, resolve_avoided

# Whoever names one of these ("groundnuts", "cow's milk", "casein") means the allergen.
_ALLERGEN_ITSELF = {
    "peanut": "peanuts", "milk": "milk", "milk powder": "milk", "whey protein powder": "milk",
    "egg": "eggs", "egg white": "eggs", "egg yolk": "eggs", "sesame seed": "sesame",
    "dried soybean": "soy", "mustard seed": "mustard", "celery": "celery", "lupin flour": "lupin",
    "all-purpose flour": "wheat", "fish": "fish", "mixed nuts": "nuts", "seafood": "seafood",
}  # fmt: skip
_RED_MEAT, _POULTRY = "beef veal lamb pork game offal sausage cured_meat", "chicken turkey duck"
_PULSES = "bean lentil chickpea pea"
_FRUIT = "citrus apple_pear stone_fruit berry grape melon banana tropical_fruit kiwi dried_fruit"
# In a recipe's line such a word stands for one usual food. Here it means every kind.
_FAMILIES = {
    tokens(name): families.split()
    for name, families in {
        "meat": f"{_RED_MEAT} {_POULTRY}", "red meat": _RED_MEAT, "poultry": _POULTRY,
        "pulses": _PULSES, "legumes": f"{_PULSES} soy peanut", "greens": "leafy_green",
        "fruit": _FRUIT, "fresh fruit": _FRUIT,
    }.items()
}  # fmt: skip


def read_avoided(name: str, table: FoodTable) -> tuple[list[str], list[str]]:
    """Either the named allergens that it stands for, or its keys of foods and families."""
    if families := _FAMILIES.get(tokens(name)):
        return [], [f"family:{family}" for family in families]
    if allergens := resolve_allergens(name):
        return allergens, []
    keys = resolve_avoided(name, table) or [known_food(name, table)]
    if keys == ["mixed vegetables"] and "mixed" not in name.casefold():
        raise forms.ValidationError("Name the vegetables one by one.")
    if keys[0] in _ALLERGEN_ITSELF:
        return resolve_allergens(_ALLERGEN_ITSELF[keys[0]]), []
    return [], keys
