"""Mealie's recipe exports, from 2021's to today's: a folder for each recipe."""

import re
from typing import Any

from foodsite.datasets.readers.base import File, Found
from foodsite.datasets.readers.compose import compose, heading, name_of, text_of
from foodsite.datasets.readers.documents import (
    Document,
    Documents,
    doubting_one_serving,
    photo_near,
)
from foodsite.datasets.readers.measures import nutrients_from, total_minutes


def _snake_case(document: Document) -> Document:
    """Exports have recipe_yield, and single downloads recipeYield."""
    return {re.sub(r"(?<=[a-z])(?=[A-Z])", "_", k).lower(): v for k, v in document.items()}


def _is_recipe(document: Document) -> bool:
    return "@type" not in document and {"slug", "recipe_ingredient"} <= _snake_case(document).keys()


def _lines(entry: Any) -> list[str]:
    if isinstance(entry, str):
        return [entry]
    get = _snake_case(entry).get
    food, unit = name_of(get("food")) or name_of(get("referenced_recipe")), name_of(get("unit"))
    note, quantity = text_of(get("note")), float(get("quantity") or 0)
    if get("referenced_recipe") and not get("food"):
        # Its own ingredients are not here, so the line must not pass for a known food.
        food += " (subrecipe)"
    # A line that was never parsed keeps its amount in the note, and has a quantity of 1 or 0.
    counted = (
        quantity and (quantity != 1 or unit or food) and not (get("disable_amount") and not food)
    )
    if not food and not note:
        return [*heading(get("title")), text_of(get("original_text") or get("display"))]
    named = ", ".join(filter(None, [food, note]))
    return [*heading(get("title")), f"{quantity:g} {unit} {named}" if counted else named]


def _steps(entry: Any) -> list[Any]:
    if isinstance(entry, str):
        return [entry]
    return [heading(entry.get("title")), heading(entry.get("summary")), entry.get("text")]


def _convert(where: str, document: Document, file: File) -> Found:
    get = _snake_case(document).get
    amount = get("recipe_yield_quantity")
    made = f"{f'{amount:g}' if amount else ''} {text_of(get('recipe_yield'))}"
    notes = [[heading(note.get("title")), note.get("text")] for note in get("notes") or []]
    found = compose(
        where,
        title=get("name"),
        lines=list(map(_lines, get("recipe_ingredient") or [])),
        steps=list(map(_steps, get("recipe_instructions") or [])),
        about=[get("description"), notes],
        yields=get("recipe_servings") or made,
        minutes=total_minutes(
            get("total_time"), get("prep_time"), get("perform_time") or get("cook_time")
        ),
        tags=map(name_of, (get("recipe_category") or []) + (get("tags") or [])),
        url=get("org_url"),
        source_id=get("slug"),
        nutrients=nutrients_from(get("nutrition")),
        photo=photo_near(file, "images/original.*", "original.*"),
        stars=get("rating"),
    )
    return doubting_one_serving(found)


RECIPES = Documents("Mealie", _is_recipe, _convert).as_format()
