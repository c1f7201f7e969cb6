"""Every health rule, as data with its source."""

from dataclasses import dataclass
from typing import Literal

OURS = "Our own cautious choice"
DRI = "Dietary Reference Intakes"
WHO = "World Health Organization"
AHA = "American Heart Association"
DASH = "American Heart Association; DASH"
AHA_OBESITY = "AHA/ACC/TOS obesity guideline"
ESPEN = "ESPEN guideline on nutrition in cancer"
WCRF = "World Cancer Research Fund"
BHOF = "Bone Health and Osteoporosis Foundation"
CARB_COUNTING = "A common start for carbohydrate counting"
MIFFLIN = "Mifflin–St Jeor equation, times activity"
YOURS = "Your own figure"

Bound = Literal["min", "max"]
Scope = Literal["day", "meal", "snack", "week"]
Basis = Literal["amount", "percent_energy", "per_kg", "per_1000_kcal", "scaled_above_2000", "bone"]


@dataclass(frozen=True)
class Rule:
    who: str
    nutrient: str
    bound: Bound
    figure: float
    source: str
    basis: Basis = "amount"
    scope: Scope = "day"
    aim: bool = False  # an aim is pursued and shown; a limit is never broken silently
    unless: tuple[str, ...] = ()


_KIDNEY = ("kidney_disease",)
_TREATMENT = ("cancer_treatment",)

RULES = (
    Rule("everyone", "sodium_mg", "max", 2300, DRI),
    Rule("everyone", "sat_fat_g", "max", 10, WHO, "percent_energy", unless=_TREATMENT),
    Rule("everyone", "protein_g", "min", 0.8, DRI, "per_kg", unless=_KIDNEY),
    Rule("everyone", "protein_g", "max", 35, DRI, "percent_energy"),
    Rule("everyone", "fibre_g", "min", 14, DRI, "per_1000_kcal", aim=True, unless=_TREATMENT),
    Rule("everyone", "free_sugar_g", "max", 10, WHO, "percent_energy", aim=True),
    Rule("everyone", "fruit_veg_g", "min", 400, WHO, aim=True),
    Rule("cardiovascular", "sat_fat_g", "max", 6, AHA, "percent_energy"),
    # Two servings of 85 g cooked, which is about 110 g raw.
    Rule("cardiovascular", "fish_g", "min", 220, AHA, scope="week", aim=True,
         unless=("vegetarian", "vegan", "no_fish")),
    Rule("hypertension", "sodium_mg", "max", 1500, DASH),
    Rule("diabetes", "carb_g", "max", 60, CARB_COUNTING, "scaled_above_2000", "meal"),
    Rule("diabetes", "carb_g", "max", 30, CARB_COUNTING, "scaled_above_2000", "snack"),
    Rule("diabetes", "free_sugar_g", "max", 5, WHO, "percent_energy", aim=True),
    Rule("insulin", "carb_g", "min", 30, OURS, scope="meal"),
    Rule("obesity", "protein_g", "min", 20, OURS, "percent_energy", aim=True, unless=_KIDNEY),
    Rule("cancer", "protein_g", "min", 1.0, ESPEN, "per_kg", unless=_KIDNEY),
    Rule("cancer", "red_meat_g", "max", 500, WCRF, scope="week", unless=_TREATMENT),
    Rule("cancer", "fibre_g", "min", 30, WCRF, aim=True, unless=_TREATMENT),
    Rule("dental", "free_sugar_g", "max", 5, WHO, "percent_energy"),
    Rule("dental", "calcium_mg", "min", 1000, DRI, aim=True, unless=_KIDNEY),
    Rule("osteoporosis", "calcium_mg", "min", 1200, BHOF, "bone", unless=_KIDNEY),
    Rule("osteoporosis", "protein_g", "min", 1.0, OURS, "per_kg", unless=_KIDNEY),
    Rule("low_carb", "carb_g", "max", 26, "The usual definition of low carb", "percent_energy",
         unless=("insulin",)),
)  # fmt: skip


@dataclass(frozen=True)
class FoodRule:
    who: str
    flag: str  # from foods.vocabulary.RECIPE_FLAGS
    source: str
    snacks_only: bool = False


FOOD_RULES = (
    FoodRule("everyone", "potassium_salt", OURS),
    FoodRule("cardiovascular", "processed_meat", OURS),
    FoodRule("cancer", "processed_meat", WCRF),
    FoodRule("cancer", "alcoholic_drink", WCRF),
    FoodRule("cancer", "raw_animal", OURS),
    FoodRule("dental", "sweetened", OURS, snacks_only=True),
    FoodRule("pregnancy", "raw_animal", OURS),
    FoodRule("pregnancy", "liver", OURS),
    FoodRule("pregnancy", "alcohol", OURS),
    FoodRule("child", "alcoholic_drink", OURS),
    FoodRule("under_five", "whole_nuts", OURS),
    FoodRule("under_five", "raw_animal", OURS),
)

ENERGY_TOLERANCE = 0.10
LOWEST_DAY_KCAL = 1200
MAIN_MEAL_SHARE = (0.15, 0.45)
DEFICIT_KCAL = 500
LOWEST_DEFICIT_KCAL = {"female": 1200, "male": 1500, "": 1500}
NO_DEFICIT = ("cancer", "pregnancy", "eating_disorder", "underweight", "insulin")
CANCER_KCAL_PER_KG = 25
YOUNGER_BONE_CALCIUM_MG = 1000
YOUNGER_BONE_AGE = {"female": 50, "male": 70}

KCAL_PER_GRAM = {"protein_g": 4, "carb_g": 4, "free_sugar_g": 4, "sat_fat_g": 9, "fat_g": 9}

# Floors and ceilings that a person can set, beyond replacing a preset.
OWN_NUTRIENTS = (
    "protein_g", "carb_g", "fat_g", "sat_fat_g", "free_sugar_g", "fibre_g", "sodium_mg",
    "calcium_mg", "potassium_mg", "phosphorus_mg", "cholesterol_mg",
)  # fmt: skip
