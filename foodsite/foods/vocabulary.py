"""The names that the food table, stored recipes and the command line share."""

ALLERGENS = (
    "gluten", "wheat", "crustaceans", "eggs", "fish", "peanuts", "soy", "milk",
    "tree_nuts", "celery", "mustard", "sesame", "sulphites", "lupin", "molluscs",
)  # fmt: skip

DIETS = ("vegetarian", "vegan", "pescatarian", "no_pork", "no_alcohol", "low_carb")

NUTRIENTS = (
    "kcal", "protein_g", "fat_g", "sat_fat_g", "carb_g", "sugar_g", "free_sugar_g", "fibre_g",
    "sodium_mg", "calcium_mg", "potassium_mg", "phosphorus_mg", "cholesterol_mg", "vitamin_d_ug",
    "fruit_veg_g", "red_meat_g", "fish_g", "water_l",
)  # fmt: skip

# "partial" is a lower bound: some line is unknown, so the figure satisfies no limit.

# Facts about a whole recipe that health rules and storage times act on.
RECIPE_FLAGS = (
    "processed_meat", "raw_animal", "alcohol", "alcoholic_drink", "liver", "whole_nuts",
    "sweetened", "potassium_salt", "rice",
)  # fmt: skip

COURSES = ("breakfast", "main", "side", "snack", "dessert", "drink", "sauce", "other")

SLOTS = ("breakfast", "lunch", "snack", "dinner")
