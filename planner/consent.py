"""A dish placed by hand may break a rule, but only one that the person was warned of."""

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.suitability import Bar
from planner.plan import MealKey
from planner.weeks import Week


def consent(conflicts: list[Bar], bars: Bars) -> list[str]:
    """What a person accepts by placing a dish. "Not checked" is accepted rule by rule."""
    accepted = [str(bar) for bar in conflicts]
    if any(bar.kind in ("unchecked", "abridged") for bar in conflicts):
        rules = bars.allergens | bars.avoided | bars.diets | bars.flags
        accepted += [f"not checked for {name}" for name in sorted(rules)]
    return accepted


def barred_dishes(week: Week, keys: list[MealKey]) -> list[tuple[MealKey, bool]]:
    """Each as its meal and whether it is the side. Kept ones too."""
    found, bars = week.conflicts(keys), week.account.bars()
    return [
        (key, dish.side)
        for key in keys
        for dish in week.plan[key].dishes
        if set(consent(found[key, dish.recipe_id], bars)) - set(dish.why.get("accepted", ()))
    ]
