"""Our plain CSV of recipes: a row for each, and a line in the cell for each ingredient."""

import re
from contextlib import suppress

from foodsite.datasets.readers import cells
from foodsite.datasets.readers.base import Row
from foodsite.datasets.readers.compose import NO_SLOT, compose, text_of
from foodsite.datasets.readers.measures import MOST_MINUTES, minutes_from
from foodsite.datasets.readers.table import Cells, Table
from foodsite.foods.vocabulary import COURSES, NUTRIENTS, SLOTS

USUAL_SLOTS = {"breakfast": ["breakfast"], "main": ["lunch", "dinner"], "snack": ["snack"]}

_OTHER_NAMES = {
    "name": "title", "recipe_id": "id", "instructions": "steps", "directions": "steps",
    "method": "steps", "serves": "servings", "yield": "servings", "total_time": "minutes",
    "description": "about", "source": "url", "slots": "meals", "calories": "kcal",
    "fiber_g": "fibre_g",
}  # fmt: skip


def _items(row: Cells, column: str) -> list[str]:
    text = row.get(column, "").strip()
    if text.startswith(("['", '["')):
        return cells.python_list(text, column)
    return text.splitlines() if "\n" in text or "\r" in text else text.split("|")


def _names(row: Cells, column: str, allowed: tuple[str, ...] = ()) -> list[str]:
    parts = re.split(r"[,;|]", ",".join(_items(row, column)).casefold())
    names = list(dict.fromkeys(filter(None, map(text_of, parts))))
    if allowed and (unknown := [name for name in names if name not in allowed]):
        raise ValueError(f"{column} must be among {', '.join(allowed)}, not “{unknown[0][:40]}”.")
    return names


def _figure(text: str, nutrient: str) -> float:
    unit = nutrient.rpartition("_")[2]
    return cells.number(text.strip().removesuffix(unit), nutrient, 999 if unit == "g" else 1e6)


def _minutes(text: str) -> int | None:
    with suppress(ValueError):
        return cells.whole_number(text, "minutes", MOST_MINUTES) or None
    if (minutes := minutes_from(text)) and re.search(r"[a-zA-Z:]", text):
        return minutes
    raise ValueError(f"minutes must be a time such as 45, not “{text[:40]}”.")


def _recipe(where: str, row: Cells) -> Row:
    filled = {column: text for column, text in row.items() if not cells.is_blank(text)}
    found = compose(
        where,
        title=row["title"],
        lines=_items(row, "ingredients"),
        steps=_items(row, "steps"),
        about=row.get("about"),
        yields=row.get("servings"),
        minutes=_minutes(filled.get("minutes", "0")),
        tags=_names(row, "tags"),
        url=row.get("url"),
        source_id=cells.identifier(row, "id") if "id" in filled else None,
        nutrients={name: _figure(row[name], name) for name in NUTRIENTS if name in filled},
    )
    draft = found.draft
    draft.cuisine = text_of(row.get("cuisine")).casefold()[:40] or draft.cuisine
    course, slots = _names(row, "course", COURSES), _names(row, "meals", SLOTS)
    if not course and not slots:
        return found
    by_slots = (name for name, usual in USUAL_SLOTS.items() if set(usual) & set(slots))
    draft.course = course[0] if course else next(by_slots)
    draft.slots = slots or list(USUAL_SLOTS.get(draft.course, []))
    return found._replace(notes=[note for note in found.notes if note != NO_SLOT])


# A Food.com or PlanEat file that has lost a column must not pass for this format.
_TABLE = Table(
    ("title", "ingredients"),
    _recipe,
    _OTHER_NAMES,
    without=("n_ingredients", "n_steps", "ingredients_quantity", "processed_ingredients", "wf"),
    free_text=True,
)
RECIPES = _TABLE.as_format("Recipes (CSV)", None, holds_recipes=True)
