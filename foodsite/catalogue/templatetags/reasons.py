"""The taste model matches single words, such as "bell" and "canola". A cook names foods."""

import re

from django import template

from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.recipes.food_names import resolve_food
from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import listed
from foodsite.recommend.terms import PLURAL, WORD

register = template.Library()

_MENTIONS = re.compile(r"(?<=mention )[^;]*")
# Two dishes that both have a sauce have nothing in common.
_FORMS = frozenset(("sauce", "seed", "juice", "powder", "paste", "leaf", "leave", "flake", "oil"))
_IMPLIED = frozenset(("oil", "sauce"))  # by "olive" and "soy"
_VARIANT = re.compile(
    r"\b(?:(?:no|low|reduced)[- ](?:added|salt|sodium|fat|-| )+"
    r"|(?:\w+-free|light|lean|unsalted|canned|tinned) )"
)


@register.simple_tag(takes_context=True)
def in_cooks_words(context: template.Context, reason: str, recipe: Recipe) -> str:
    units, table = context["request"].account.units, load_table()

    def rename(found: re.Match[str]) -> str:
        terms = found[0].split(", ")
        names = dict.fromkeys(_name(term, terms, recipe, units, table) for term in terms)
        whole = [n for n in names if n and not any(n != m and n in m.split() for m in names)]
        return listed(whole) or "similar ingredients"

    return _MENTIONS.sub(rename, reason)


def _spellings(text: str) -> dict[str, str]:
    """Each of the model's terms in `text`, with the word as it is written there."""
    return {PLURAL.sub("", word.lower()): word for word in WORD.findall(text)}


def _name(term: str, terms: list[str], recipe: Recipe, units: str, table: FoodTable) -> str:
    """The whole food only where the terms can mean no other: the other dish may differ."""
    names = {
        key: _VARIANT.sub("", table.foods[key].name_in(units))
        for key in recipe.food_grams
        if key in table.foods and term in _spellings(key)
    }
    in_title = _spellings(recipe.title).get(term)
    for key, name in names.items():
        unsaid = _spellings(_VARIANT.sub("", key)).keys() - set(terms)
        if not unsaid or (unsaid <= _IMPLIED and not in_title):
            return name
    if term in _FORMS:
        return ""
    is_food = term != "sweet" and resolve_food(term, table) is not None
    if in_title or not names:
        return (in_title or term).lower() if is_food else f"“{in_title or term}”"
    name = next(iter(names.values()))
    return _spellings(name).get(term, name) if is_food else name
