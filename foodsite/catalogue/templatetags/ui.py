"""Template tags that every page may use without loading them."""

from fractions import Fraction
from functools import cache, lru_cache
from zlib import crc32

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from foodsite.foods.foodtable import load_table
from foodsite.recipes import wording
from foodsite.recipes.models import Recipe

register = template.Library()

_TINTS = 6
_COURSE_EMOJI = {"breakfast": "🥣", "dessert": "🍰", "drink": "🥤", "sauce": "🫙", "snack": "🥨"}
_DISH_EMOJI = {
    "soup": "🍲", "stew": "🍲", "chili": "🍲", "chowder": "🍲", "curry": "🍛", "salad": "🥗",
    "pasta": "🍝", "spaghetti": "🍝", "lasagna": "🍝", "noodle": "🍜", "pizza": "🍕", "taco": "🌮",
    "burrito": "🌯", "wrap": "🌯", "enchilada": "🌯", "burger": "🍔", "sandwich": "🥪",
    "pie": "🥧", "quiche": "🥧", "pancake": "🥞", "waffle": "🧇", "omelet": "🍳",
    "frittata": "🍳", "bread": "🍞", "muffin": "🧁", "cookie": "🍪", "cake": "🍰",
    "smoothie": "🥤", "casserole": "🥘", "oatmeal": "🥣",
}  # fmt: skip
_FRACTIONS = {"1/4": "¼", "1/3": "⅓", "1/2": "½", "2/3": "⅔", "3/4": "¾"}

register.filter("spoken", wording.spoken)
register.filter("listed", lambda names: wording.listed([wording.spoken(str(n)) for n in names]))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def plate(recipe: Recipe) -> SafeString:
    """The recipe's photo, or a tinted plate with the emoji of its dish and main foods."""
    if recipe.photo:
        address = reverse("recipe_photo", args=[recipe.pk])
        return format_html(
            '<span class="plate"><img src="{}" alt="" loading="lazy"></span>', address
        )
    by_weight = tuple(sorted(recipe.food_grams, key=recipe.food_grams.__getitem__, reverse=True))
    return _emoji_plate(recipe.title, recipe.emoji, recipe.course, by_weight)


@lru_cache(maxsize=2048)
def _emoji_plate(title: str, own: str, course: str, foods: tuple[str, ...]) -> SafeString:
    table = load_table().foods
    named = (_DISH_EMOJI.get(word.removesuffix("s")) for word in reversed(title.lower().split()))
    eaten = [table[key] for key in foods if key in table and table[key].group != "water"]
    of_foods = [food.emoji for food in eaten if "staple" not in food.flags and food.emoji != "🥫"]
    dish = own or next(filter(None, named), "") or _COURSE_EMOJI.get(course, "")
    main, first, second = [*dict.fromkeys(filter(None, [dish, *of_foods])), "", "", ""][:3]
    return format_html(
        '<span class="plate tint-{}" aria-hidden="true"><i>{}</i><b>{}</b><i>{}</i></span>',
        crc32(title.encode()) % _TINTS,
        first,
        main or "🍽️",
        second,
    )


@register.filter
def amount(value: float | None, nutrient: str) -> str:
    return "unknown" if value is None else wording.amount(nutrient, value)


@register.filter
def nutrient_name(nutrient: str) -> str:
    return wording.NUTRIENT_NAMES[nutrient][0]


@register.filter
def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{minutes} min" if minutes < 90 else f"{hours} h" + (f" {rest} min" if rest else "")


@register.filter
@lru_cache(maxsize=512)
def fraction(value: float) -> str:
    """1.5 -> "1½"."""
    whole, rest = divmod(Fraction(value).limit_denominator(4), 1)
    if abs(whole + rest - value) > 0.02:
        return f"{round(value, 1):g}"
    return f"{whole or ''}{_FRACTIONS.get(str(rest), '')}" or "0"
