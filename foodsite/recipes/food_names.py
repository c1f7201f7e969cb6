"""From a food as a person types it to the keys that recipes' traces hold."""

import re

from foodsite.foods.foodtable import FoodTable
from foodsite.foods.vocabulary import ALLERGENS

_EVERYDAY_ALLERGENS = {
    word: allergens.split()
    for allergens, words in {
        "milk": "dairy lactose casein cow_milk cows_milk milk_protein",
        "gluten": "coeliac celiac",
        "tree_nuts peanuts": "nut",
        "tree_nuts": "treenut",
        "peanuts": "groundnut",
        "crustaceans molluscs": "shellfish shell_fish",
        "fish crustaceans molluscs": "seafood sea_food",
        "crustaceans": "crustacea",
        "molluscs": "mollusk",
        "soy": "soya soybean soy_bean soya_bean",
        "sesame": "sesame_seed",
        "sulphites": "sulfite sulphur_dioxide sulfur_dioxide",
        "lupin": "lupine",
    }.items()
    for word in words.split()
}
_AROUND_AN_ALLERGEN = re.compile(
    r"^(?:no|all|any) |[ -](?:free|products?|allergy|intolerance|intolerant)$|['’]"
)


def _forms(name: str) -> list[str]:
    plain = "_".join(name.casefold().replace("-", " ").split())
    singulars = [plain.removesuffix("s"), plain.removesuffix("es"), plain[:-3] + "y"]
    return [plain, *singulars, f"{plain}s"]


def resolve_allergens(name: str) -> list[str]:
    """The named allergens that a word such as "dairy", "Peanut" or "nut-free" stands for."""
    for form in _forms(_AROUND_AN_ALLERGEN.sub("", name.casefold().strip())):
        if form in ALLERGENS or form in _EVERYDAY_ALLERGENS:
            return list(_EVERYDAY_ALLERGENS.get(form, [form]))
    return []


def resolve_food(name: str, table: FoodTable) -> str | None:
    """A family wins over a food of the same name: "lentils" means every kind."""
    family = next((form for form in _forms(name) if form in table.families), None)
    food = table.find(name)
    if family:
        return f"family:{family}"
    return food.key if food else None


def resolve_avoided(name: str, table: FoodTable) -> list[str]:
    """Everything that the name could mean: "pepper" is the spice and the vegetable."""
    key, food = resolve_food(name, table), table.find(name)
    if key is None:
        return []
    return [key, food.key] if food and key not in table.traces(food.key) else [key]
