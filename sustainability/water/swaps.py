"""Foods that can stand in for thirstier ones, weight for weight. The pairs are our own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable

_LEAST_LITRES, _LEAST_SHARE = 15, 0.03
_RED_MEAT = ("beef", "veal", "lamb", "game")
_POULTRY = ("chicken", "turkey", "duck")
_NOT_THE_MEAT = ("bone", "feet", "oxtail")
_MEATLESS_MINCE = ("cooked lentil", "vegan mince", "firm tofu")


@dataclass(frozen=True)
class _Rule:
    families: tuple[str, ...]
    words: tuple[str, ...]  # one of which is in the food's key; none for any food
    instead: tuple[str, ...]  # nearest in the pot first


# A food takes the first rule that fits it.
RULES = (
    _Rule((*_RED_MEAT, "pork", *_POULTRY), _NOT_THE_MEAT, ()),
    _Rule((*_RED_MEAT, "pork"), ("ground", "patty"), ("ground turkey", *_MEATLESS_MINCE)),
    _Rule((*_RED_MEAT, "pork"), ("cooked", "pulled"), ("cooked chicken", "canned chickpea")),
    _Rule(_RED_MEAT, (), ("boneless chicken thigh", "pork loin", "mushroom", "firm tofu")),
    _Rule(("pork",), (), ("boneless chicken thigh", "firm tofu", "mushroom")),
    _Rule(_POULTRY, ("ground",), _MEATLESS_MINCE),
    _Rule(_POULTRY, ("whole", "hen", "wing"), ()),
    _Rule(_POULTRY, (), ("firm tofu", "canned chickpea", "mushroom")),
    _Rule(("sausage",), (), ("chicken sausage", "vegetarian sausage")),
    _Rule(("cured_meat",), ("beef", "pastrami", "bresaola"), ("cooked turkey",)),
    _Rule(("cured_meat",), ("bacon", "pancetta", "guanciale"), ("mushroom",)),
    _Rule(("white_fish",), ("bass", "bream"), ("hake", "tilapia")),
    _Rule(("butter",), ("butter", "ghee"), ("margarine",)),
    _Rule(("oil",), ("olive", "sunflower", "peanut", "avocado", "grapeseed"), ("canola oil",)),
    _Rule(("tree_nut",), ("butter",), ("peanut butter", "sunflower seed butter")),
    _Rule(("tree_nut",), ("flour", "chestnut"), ()),
    _Rule(("tree_nut",), (), ("peanut", "pumpkin seed", "sunflower seed")),
    _Rule(("milk",), ("condensed", "evaporated", "powder", "butter", "chocolate"), ()),
    _Rule(("milk",), ("milk",), ("unsweetened soy milk", "oat milk")),
    _Rule(("yogurt",), ("greek", "labneh"), ("plain yogurt", "unsweetened soy yogurt")),
    _Rule(("yogurt",), (), ("unsweetened soy yogurt",)),
    _Rule(("cream",), ("sour", "fraîche"), ("plain yogurt",)),
    _Rule(("stock",), ("cube",), ()),
    _Rule(("stock",), ("beef", "veal", "chicken"), ("low-sodium vegetable stock",)),
)  # fmt: skip


@dataclass(frozen=True)
class Swap:
    food: Food
    instead: Food
    grams: float
    saved: float  # litres a serving


def swaps_for(food_grams: Mapping[str, float], table: FoodTable) -> Iterator[Swap]:
    """Every swap worth making in one serving, for the thirstiest food first."""
    eaten = [(table.foods[key], grams) for key, grams in food_grams.items() if key in table.foods]
    total = sum(food.litres_per_kg * grams / 1000 for food, grams in eaten)
    for food, grams in sorted(eaten, key=lambda pair: -pair[0].litres_per_kg * pair[1]):
        for instead in filter(None, map(table.find, _stand_ins(food))):
            saved = (food.litres_per_kg - instead.litres_per_kg) * grams / 1000
            if saved >= max(_LEAST_LITRES, _LEAST_SHARE * total):
                yield Swap(food, instead, grams, saved)


def _stand_ins(food: Food) -> tuple[str, ...]:
    words = set(food.key.split())
    for rule in RULES:
        if food.family in rule.families and (not rule.words or words.intersection(rule.words)):
            return rule.instead
    return ()
