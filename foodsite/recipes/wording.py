"""How stored names read on a page."""

NUTRIENT_NAMES = {
    "kcal": ("Energy", "kcal"),
    "protein_g": ("Protein", "g"),
    "fat_g": ("Fat", "g"),
    "sat_fat_g": ("Saturated fat", "g"),
    "carb_g": ("Carbohydrate", "g"),
    "sugar_g": ("Sugars", "g"),
    "free_sugar_g": ("Free sugars", "g"),
    "fibre_g": ("Fibre", "g"),
    "sodium_mg": ("Sodium", "mg"),
    "calcium_mg": ("Calcium", "mg"),
    "potassium_mg": ("Potassium", "mg"),
    "phosphorus_mg": ("Phosphorus", "mg"),
    "cholesterol_mg": ("Cholesterol", "mg"),
    "vitamin_d_ug": ("Vitamin D", "µg"),
    "fruit_veg_g": ("Fruit and vegetables", "g"),
    "red_meat_g": ("Red meat, cooked", "g"),
    "fish_g": ("Fish", "g"),
    "water_l": ("Water footprint", "L"),
}

_FLAG_NAMES = {
    "raw_animal": "raw meat, fish or egg",
    "alcoholic_drink": "alcoholic drinks",
    "sweetened": "added sweetness",
}


def spoken(name: str) -> str:
    """`tree_nuts` -> "tree nuts"; `family:leafy_green` -> "leafy green"."""
    return _FLAG_NAMES.get(name) or name.rpartition(":")[2].replace("_", " ")


def amount(nutrient: str, value: float) -> str:
    figure = f"{value:,.0f}" if abs(value) >= 10 else f"{round(value, 1):g}"
    return f"{figure} {NUTRIENT_NAMES[nutrient][1]}"


def listed(words: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
