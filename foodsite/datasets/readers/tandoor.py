"""Tandoor's default export: a zip of zips, each with recipe.json and an image."""

from foodsite.datasets.readers.base import File, Found
from foodsite.datasets.readers.compose import compose, heading, name_of, text_of
from foodsite.datasets.readers.documents import (
    Document,
    Documents,
    doubting_one_serving,
    photo_near,
)
from foodsite.datasets.readers.measures import total_minutes


def _line(entry: Document) -> list[str]:
    food, note = name_of(entry.get("food")), text_of(entry.get("note"))
    if entry.get("is_header") and not food:
        return heading(note)
    amount = 0 if entry.get("no_amount") else float(entry.get("amount") or 0)
    measure = f"{amount:g} {name_of(entry.get('unit'))} " if amount else ""
    return [measure + (f"{food} ({note})" if food and note else food or note)]


def _convert(where: str, document: Document, file: File) -> Found:
    get, steps = document.get, document["steps"]
    found = compose(
        where,
        title=get("name"),
        lines=[_line(entry) for step in steps for entry in step.get("ingredients") or []],
        steps=[[heading(step.get("name")), step.get("instruction")] for step in steps],
        about=get("description"),
        yields=f"{text_of(get('servings'))} {text_of(get('servings_text'))}",
        minutes=total_minutes(None, get("working_time"), get("waiting_time")),
        tags=map(name_of, get("keywords") or []),
        url=get("source_url"),
        photo=photo_near(file, "image.*"),
        stars=get("rating"),
    )
    return doubting_one_serving(found)


RECIPES = Documents(
    "Tandoor", lambda d: {"steps", "working_time"} <= d.keys(), _convert
).as_format()
