"""What words such as "dried", "low-sodium" and "gluten-free" do to a food."""

from dataclasses import replace
from functools import lru_cache

from foodsite.foods.food import Food
from foodsite.foods.lexicon import word_map
from foodsite.foods.names import Name, Names

_FLESH = frozenset({"meat", "red_meat", "pork", "processed_meat", "liver", "seafood", "raw"})
_SEAFOOD = frozenset({"fish", "crustaceans", "molluscs"})

# The allergens and flags that a claim rules out. Lactose-free milk is still milk, and
# "non-dairy" creamer usually holds casein, so those two rule out nothing.
RULES_OUT: dict[str, frozenset[str]] = {
    "gluten_free": frozenset({"gluten", "wheat"}),
    "wheat_free": frozenset({"wheat"}),
    "dairy_free": frozenset({"milk", "rennet"}),
    "egg_free": frozenset({"eggs"}),
    "nut_free": frozenset({"tree_nuts", "peanuts"}),
    "peanut_free": frozenset({"peanuts"}),
    "soy_free": frozenset({"soy"}),
    "alcohol_free": frozenset({"alcohol"}),
    "vegetarian": _FLESH | _SEAFOOD | {"rennet"},
    "vegan": _FLESH | _SEAFOOD | {"milk", "eggs", "animal", "rennet"},
}
_UNDENIABLE = word_map("undeniable")
CLAIMS = frozenset({*RULES_OUT, "non_dairy"})

# What makers often put in the place of what they leave out.
_STAND_INS = {
    "wheat": {"eggs", "soy", "lupin"},
    "milk": {"soy", "tree_nuts"},
    "eggs": {"soy"},
    "meat": {"soy", "wheat", "gluten", "eggs"},
    "fish": {"soy"},
    "tree_nuts": {"soy", "sesame"},
    "peanuts": {"soy"},
}
_NEAREST = {
    "dairy_free": ("vegan", "non_dairy"), "non_dairy": ("vegan", "dairy_free"),
    "vegan": ("dairy_free", "egg_free", "vegetarian"), "vegetarian": ("vegan",),
    "egg_free": ("vegan",), "fat_free": ("low_fat",), "unsalted": ("low_sodium",),
    "sugar_free": ("unsweetened",),
}  # fmt: skip


@lru_cache(maxsize=20_000)
def qualify(name: Name, states: frozenset[str], names: Names) -> tuple[Food, frozenset[str]]:
    """The food that a name means in these states, and the states the table has no food for.

    A claim is left over only when it denies what the food is, as in "vegan prawns".
    """
    states -= name.states
    ruled_out = frozenset().union(*(RULES_OUT.get(state, ()) for state in states))
    if any(_UNDENIABLE.get(word) in ruled_out & name.food.contains for word in name.words):
        return name.food, states
    food, unmet = _variant(name, states, ruled_out, names)
    if not ruled_out & (food.allergens | food.flags):
        return food, unmet - CLAIMS
    if food.group in ("meat", "seafood", "egg", "dairy", "nut") and _is_denied(food, ruled_out):
        return food, unmet | (states & CLAIMS)
    return _without(food, ruled_out), unmet - CLAIMS


def _variant(
    name: Name, states: frozenset[str], ruled_out: frozenset[str], names: Names
) -> tuple[Food, frozenset[str]]:
    near = {other: state for state in states for other in _NEAREST.get(state, ())}
    allowed = states | name.states | near.keys()
    must_keep = name.food.allergens - ruled_out - ({"milk"} if "non_dairy" in states else set())
    candidates = [
        variant
        for base in dict.fromkeys((name.base, name.food))
        for variant in names.variants.get(base.key, ())
        if variant.states <= allowed
        and variant.states - name.states
        and (base is name.food or name.states <= variant.states)
        and (must_keep <= variant.food.allergens or variant.food is name.food)
    ]
    if not candidates:
        return name.food, states
    best = max(
        candidates,
        key=lambda variant: (
            bool(variant.states & CLAIMS),
            len(variant.states & states),
            variant.food is not name.food,
            variant.words[-1] == name.words[-1],
        ),
    )
    return best.food, states - best.states - {near.get(state) for state in best.states}


def _is_denied(food: Food, ruled_out: frozenset[str]) -> bool:
    essence = {"meat": {"meat"}, "seafood": {"seafood"}, "egg": {"eggs"}, "dairy": {"milk"}}
    return bool(ruled_out & essence.get(food.group, food.contains))


def _without(food: Food, ruled_out: frozenset[str]) -> Food:
    replaced = ruled_out & (food.contains | food.flags)
    stand_ins = {allergen for gone in replaced for allergen in _STAND_INS.get(gone, ())}
    if food.family in ("sauce", "stock", "beer", "oat", "leavening", "spice"):
        stand_ins &= {"soy"} if "wheat" not in replaced else set()
    contains = food.contains - ruled_out
    return replace(
        food,
        contains=contains,
        may_contain=(food.may_contain | stand_ins) - ruled_out - contains,
        flags=(food.flags | ({"animal"} if "eggs" in stand_ins else set())) - ruled_out,
    )
