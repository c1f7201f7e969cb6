"""Generated households: the fields of their eaters and of their routine."""

from random import Random
from typing import Any

from foodsite.accounts.health.profile import ACTIVITY, CIRCUMSTANCES, CONDITIONS
from foodsite.foods.vocabulary import ALLERGENS, DIETS, SLOTS

AVOIDED = ("family:lentil", "mushroom", "tomato", "banana", "garlic", "kiwi", "family:citrus")
_OWN_FIGURES = {
    "sodium_mg:max": (1200, 3000),
    "protein_g:max": (40, 110),
    "protein_g:min": (40, 120),
    "carb_g:max": (80, 250),
    "fibre_g:min": (20, 35),
    "potassium_mg:max": (2000, 3500),
    "phosphorus_mg:max": (800, 1400),
    "cholesterol_mg:max": (150, 300),
}


def _some(random: Random, names: Any, *odds: int) -> list[str]:
    """`odds` are those of drawing none, one, two and so on."""
    (count,) = random.choices(range(len(odds)), odds)
    return random.sample(list(names), count)


def eater(random: Random, *, child: bool = False) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "allergens": _some(random, ALLERGENS, 60, 27, 10, 3),
        "diets": _some(random, DIETS, 76, 22, 2),
        "avoided": _some(random, AVOIDED, 88, 10, 2),
    }
    if child:
        age, share = random.choice([None, 2, 4, 7, 14]), random.choice([0.33, 0.5, 0.75, 1.0])
        return fields | {"child": True, "age": age, "portion_share": share}
    fields["conditions"] = _some(random, CONDITIONS, 48, 37, 12, 3)
    fields["circumstances"] = _some(random, CIRCUMSTANCES, 85, 13, 2)
    if random.random() < 0.6:
        height = random.randint(148, 198)
        fields |= {
            "age": random.randint(18, 90),
            "sex": random.choice(["female", "male", ""]),
            "height_cm": height,
            "weight_kg": round(random.triangular(17, 42, 24) * (height / 100) ** 2),
            "activity": random.choices(list(ACTIVITY), [4, 4, 2, 1])[0],
        }
    if random.random() < 0.15:
        fields["own_kcal"] = random.randrange(1200, 3300, 100)
    if random.random() < 0.1:
        fields["calcium_supplement_mg"] = random.choice([500, 1000])
    own = _some(random, _OWN_FIGURES, 88, 12)
    return fields | {"own_figures": {key: random.randint(*_OWN_FIGURES[key]) for key in own}}


def household(random: Random) -> list[dict[str, Any]]:
    (size,) = random.choices([1, 2, 3, 4], [60, 25, 10, 5])
    return [eater(random, child=at > 0 and random.random() < 0.45) for at in range(size)]


def routine(random: Random) -> dict[str, Any]:
    planned = SLOTS if random.random() < 0.8 else random.sample(SLOTS, random.randint(1, 3))
    return {
        "cook_less": random.random() < 0.5,
        "cooking_nights": random.randint(2, 7),
        "slots": [slot for slot in SLOTS if slot in planned],
        "weekday_minutes": random.choice([None, None, 20, 30, 45]),
        "weekend_minutes": random.choice([None, None, 60]),
        "use_up_perishables": random.random() < 0.7,
        "lighter_on_water": random.random() < 0.2,
    }
