"""Food.com's RAW_recipes and RAW_interactions (Majumder et al. 2019)."""

import re

from foodsite.datasets.classify import course_and_slots, cuisine_of
from foodsite.datasets.readers import cells
from foodsite.datasets.readers.base import Found, Rating, Row, Source
from foodsite.datasets.readers.measures import MOST_MINUTES
from foodsite.datasets.readers.table import Table
from foodsite.recipes.drafts import Draft
from foodsite.recommend.data import Kind

SOURCE = Source(
    "foodcom",
    "Food.com",
    "Recipes and ratings from Food.com, collected by Majumder et al. (2019). The ingredient "
    "lists have no amounts and sometimes leave foods out.",
    abridged=True,
)
_RECIPE_COLUMNS = ("name", "id", "minutes", "tags", "nutrition", "steps", "ingredients")
_RATING_COLUMNS = ("user_id", "recipe_id", "date", "rating")
# Kaggle's zip repeats the ratings as training and test splits, which have these columns too.
SPLIT_COLUMNS = ("u", "i")

# After energy, `nutrition` holds whole percents of these daily values.
_DAILY_VALUES = {
    "fat_g": 65, "sugar_g": 25, "sodium_mg": 2400, "protein_g": 50, "sat_fat_g": 20, "carb_g": 300,
}  # fmt: skip

# Most titles have lost their capitals, and have a space for each apostrophe.
_LOST_APOSTROPHE = re.compile(
    r"(?<=\w) (?=s\b)|(?<=\wn) (?=t\b(?! bone))|(?:(?<=\bi)|(?<=\byou)|(?<=\bwe)|(?<=\bthey)) "
    r"(?=(?:ll|ve|re|d|m)\b)|(?<=\b[dl]) (?=[aeiou]\w\w)"
)
_CAPITALS = re.compile(r"\b(?:i{1,3}|iv|vi{1,3}|ix|xi{1,3}|v(?=\s*$)|bbq|blt|ww|abm|usa)(?![\w-])")

_SENTENCE_START = re.compile(r"[.!?]\s+[a-z]| i(?=[ '])")

# Headings of Food.com's tag tree, which say nothing about a dish.
_HEADING_TAGS = frozenset([
    "time-to-make", "course", "main-ingredient", "cuisine", "preparation", "occasion", "dietary",
    "equipment", "taste-mood", "number-of-servings", "technique", "low-in-something",
    "high-in-something", "free-of-something", "healthy-2", "seasonal", "",
])  # fmt: skip


def _nutrients(text: str) -> dict[str, float]:
    if not text.strip("[] "):
        return {}
    figures = [cells.number(part, "nutrition") for part in text.strip("[] ").split(",")]
    if len(figures) != 1 + len(_DAILY_VALUES):
        raise ValueError(f"nutrition has {len(figures)} figures instead of 7.")
    kcal, *percents = figures
    pairs = zip(_DAILY_VALUES.items(), percents, strict=True)
    return {"kcal": kcal} | {name: round(daily * share / 100, 2) for (name, daily), share in pairs}


def _sentence(text: str) -> str:
    """The files are in lower case, with a space before each comma."""
    text = text.strip().replace(" ,", ",")
    return text[:1].upper() + text[1:]


def _paragraph(text: str) -> str:
    return _sentence(_SENTENCE_START.sub(lambda letter: letter[0].upper(), text))


def _title(name: str) -> str:
    name = _LOST_APOSTROPHE.sub("’", name)
    if cuisine_of(words := name.split(" ")):
        name = " ".join(word.title() if cuisine_of([word]) else word for word in words)
    return _sentence(_CAPITALS.sub(lambda word: word[0].upper(), name))


def _recipe(where: str, row: dict[str, str]) -> Row:
    source_id = cells.identifier(row, "id")
    name = cells.required(row, "name", 300)
    lines = [line for line in cells.python_list(row["ingredients"], "ingredients") if line.strip()]
    if not lines:
        raise ValueError("It has no ingredients.")
    tags = [tag for tag in cells.python_list(row["tags"], "tags") if tag not in _HEADING_TAGS]
    minutes = 0 if cells.is_blank(row["minutes"]) else cells.whole_number(row["minutes"], "minutes")
    course, slots = course_and_slots(name, tags)
    slug = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
    draft = Draft(
        source_id=source_id,
        title=_title(name),
        lines=lines,
        steps=[_sentence(step) for step in cells.python_list(row["steps"], "steps") if step],
        about=_paragraph(row.get("description", "")),
        minutes=minutes if 0 < minutes <= MOST_MINUTES else None,
        course=course,
        slots=slots,
        cuisine=cuisine_of(tags),
        tags=tags,
        source_url=f"https://www.food.com/recipe/{slug}-{source_id}" if source_id.isdigit() else "",
        published_nutrients=_nutrients(row["nutrition"]),
    )
    return Found(where, draft)


def _rating(where: str, row: dict[str, str]) -> Row:
    person, recipe = cells.identifier(row, "user_id"), cells.identifier(row, "recipe_id")
    stars = cells.stars(row["rating"])
    return Rating(where, person, recipe, Kind.RATED, stars, row["date"] or None)


RECIPES = Table(_RECIPE_COLUMNS, _recipe).as_format("Food.com recipes", SOURCE, holds_recipes=True)
RATINGS = Table(_RATING_COLUMNS, _rating, without=SPLIT_COLUMNS).as_format(
    "Food.com ratings", SOURCE, holds_recipes=False
)
