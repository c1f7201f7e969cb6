"""The water chip, and litres in words."""

from functools import lru_cache

import numpy as np
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from foodsite.catalogue.shelf import current_build
from foodsite.foods.food import Food
from foodsite.recipes.models import Recipe
from sustainability.labelling import STEP, label_of, show_litres
from sustainability.water.labels import LETTERS, UNKNOWN, letter

register = template.Library()
register.filter("litres", show_litres)
register.filter("letter", letter)
register.filter("food_name", Food.name_in)

_NOTICEABLE_LITRES = 5
_DROP = "M12 1C8 7 2 11.5 2 17.5a10 9.5 0 0 0 20 0C22 11.5 16 7 12 1z"


def _cuts(context: template.Context) -> np.ndarray:
    """Looked up once for a page, however many chips it has."""
    holder = getattr(context, "request", context)
    if "water_cuts" not in vars(holder):
        vars(holder)["water_cuts"] = current_build().step(STEP)["cuts"]
    return vars(holder)["water_cuts"]


@register.simple_tag
@lru_cache(maxsize=len(LETTERS) + 1)
def water_drop(label: int) -> SafeString:
    return format_html(
        '<svg class="drop drop-{}" viewBox="0 0 24 28" role="img" aria-label="Water label {}">'
        '<path d="{}"/><text x="12" y="22">{}</text></svg>',
        "unknown" if label == UNKNOWN else letter(label).lower(),
        "unknown" if label == UNKNOWN else letter(label),
        _DROP,
        letter(label),
    )


@register.simple_tag(takes_context=True)
def water_chip(context: template.Context, recipe: Recipe) -> SafeString:
    """A drop with the recipe's letter, and its litres a serving."""
    litres, how = recipe.nutrients.get("water_l"), recipe.provenance_of("water_l")
    sign, words = {"partial": ("≥ ", "At least"), "estimated": ("≈ ", "About")}.get(how, ("", ""))
    figure = "" if litres is None else show_litres(litres)
    title = f"{words} {figure} of water a serving" if figure else "Water footprint unknown"
    return format_html(
        '<span class="water" title="{}">{}{}</span>',
        title.strip(),
        water_drop(label_of(recipe, _cuts(context))),
        figure and sign + figure,
    )


@register.simple_tag
def water_total(litres: float | None) -> SafeString:
    """Litres with no label: a day's or a week's."""
    return format_html(
        '<span class="water"><svg class="drop drop-plain" viewBox="0 0 24 28" role="img" '
        'aria-label="Water"><path d="{}"/></svg>{}</span>',
        _DROP,
        "unknown" if litres is None or np.isnan(litres) else show_litres(litres),
    )


@register.filter
def percent_of(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}" if whole else "0"


@register.simple_tag
def saving(saved: float, against: str, recipe: Recipe) -> str:
    up_to = "up to " if recipe.provenance_of("water_l") == "partial" else ""
    if abs(saved) < _NOTICEABLE_LITRES:
        return f"About the same as {against}"
    if saved > 0:
        return f"Saves {up_to}{show_litres(saved)} on {against}"
    return f"{show_litres(-saved)} more than {against}"
