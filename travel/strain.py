"""Where one serving of a dish presses on someone's health limits."""

from collections.abc import Iterator, Sequence

from foodsite.accounts.health.rules import MAIN_MEAL_SHARE
from foodsite.accounts.health.targets import Target, Targets
from foodsite.accounts.models import Eater
from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import NUTRIENT_NAMES, amount

# One dish strains a day's limit when it takes more of it than the largest meal may.
_MOST_SHARE = MAIN_MEAL_SHARE[1]


def strains(recipe: Recipe, household: Sequence[Eater]) -> list[str]:
    found: list[str] = []
    for eater in household:
        if eater.targets:
            whose = f"{eater.name}’s" if len(household) > 1 else "your"
            found += _strains(recipe, eater.targets, whose)
    return list(dict.fromkeys(found))


def _strains(recipe: Recipe, targets: Targets, whose: str) -> Iterator[str]:
    energy = Target("kcal", "max", targets.kcal_high, targets.kcal_source)
    scopes = ("day", "week", "snack" if recipe.course in ("snack", "dessert") else "meal")
    for target in (energy, *targets.figures):
        if not target.aim and target.scope in scopes and (words := _strain(recipe, target, whose)):
            yield words


def _strain(recipe: Recipe, target: Target, whose: str) -> str:
    name, value = NUTRIENT_NAMES[target.nutrient][0], recipe.nutrients.get(target.nutrient)
    how, limit = recipe.provenance_of(target.nutrient), amount(target.nutrient, target.amount)
    if target.bound == "min":
        # Other meals make up a day's floor, but nothing makes up a meal's.
        low = target.scope == "meal" and recipe.course in ("main", "breakfast")
        if low and value is not None and how != "partial" and value < target.amount:
            return f"{name}: {amount(target.nutrient, value)}, under {whose} {limit} a meal"
        return ""
    share = 1 if target.scope in ("meal", "snack") else _MOST_SHARE
    if value is not None and value > share * target.amount:
        about = {"estimated": "about ", "partial": "at least "}.get(how, "")
        part = "over" if value > target.amount else f"{value / target.amount:.0%} of"
        figure = about + amount(target.nutrient, value)
        return f"{name}: {figure}, {part} {whose} {limit} a {target.scope}"
    unknown = value is None or how == "partial"
    return f"{name}: not known" if unknown and target.who != "everyone" else ""
