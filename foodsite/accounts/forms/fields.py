"""Form fields and checks that several forms share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from foodsite.foods.foodtable import FoodTable
from foodsite.foods.suggest import suggest_foods
from foodsite.recipes.food_names import resolve_food
from foodsite.recipes.wording import listed, spoken


def chips(label: str, choices: Mapping[Any, str] | Iterable[str], **options: Any) -> Any:
    """Any number of choices, shown as chips by components/field.html."""
    if not isinstance(choices, Mapping):
        choices = {name: spoken(name).capitalize() for name in choices}
    return forms.MultipleChoiceField(
        label=label,
        choices=list(choices.items()),
        widget=forms.CheckboxSelectMultiple,
        **{"required": False, **options},
    )


def comma_separated(text: str) -> list[str]:
    return [name for part in re.split(r"[,;\n]", text) if (name := " ".join(part.split()))]


def row_id(text: str) -> int | None:
    """The id that a button or box sent, if a database could hold it."""
    return int(text) if text.isdecimal() and len(text) < 19 else None


def known_food(name: str, table: FoodTable) -> str:
    if key := resolve_food(name, table):
        return key
    nearest = [food.key for food in suggest_foods(name, table, 3)]
    hint = f" Did you mean {listed(nearest, 'or')}?" if nearest else ""
    raise forms.ValidationError(f"We do not know “{name}”, so we cannot check for it.{hint}")
