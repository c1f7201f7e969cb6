"""From the loose fields of any recipe app or page to a draft."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from foodsite.datasets.classify import course_and_slots, cuisine_of
from foodsite.datasets.readers.base import Found
from foodsite.datasets.readers.measures import servings_from
from foodsite.recipes.drafts import Draft, id_from

MOST_TAGS = 60
MOST_ABOUT_CHARACTERS = 20_000
NO_SLOT = "We could not tell which meal it is for, so it will not be planned until you say."

_UNSTORABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_BULLET = re.compile(r"^(?:[-*•·▢□☐]\s+|[•▢□☐])")
_STEP_NUMBER = re.compile(r"^(?:step \d{1,3}\b[.:)]?\s*|\d{1,3}[.)]\s+)", re.IGNORECASE)


def text_of(value: Any) -> str:
    """One tidy line. Only text and numbers count."""
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        return ""
    return " ".join(unicodedata.normalize("NFC", _UNSTORABLE.sub("", str(value))).split())


def name_of(value: Any) -> str:
    return text_of(value.get("name") if isinstance(value, dict) else value)


def lines_of(values: Any) -> list[str]:
    """The lines of a text, or of a list of texts. Anything else is refused, never passed over."""
    if isinstance(values, list):
        return [line for value in values for line in lines_of(value)]
    if isinstance(values, dict):
        raise ValueError("Its ingredients or steps are not text.")
    parts = values.splitlines() if isinstance(values, str) else [values]
    return [line for part in parts if (line := text_of(part))]


def ingredient_lines(values: Any) -> list[str]:
    return [_BULLET.sub("", line) or line for line in lines_of(values)]


def step_lines(values: Any) -> list[str]:
    return [step for line in lines_of(values) if (step := _STEP_NUMBER.sub("", line))]


def heading(name: Any) -> list[str]:
    """A section's name. One with a figure in it may be an ingredient, and is read as one."""
    return [f"{text.rstrip(':')}:"] if (text := text_of(name)) else []


def web_address(value: Any) -> str:
    text = text_of(value)
    try:
        parts = urlsplit(text)
    except ValueError:
        return ""
    return text if parts.scheme in ("http", "https") and parts.netloc and len(text) <= 2000 else ""


def tags_of(names: Iterable[Any]) -> list[str]:
    """ "Course: Main" becomes "main"."""
    tags = (id_from(text_of(name).rpartition(":")[2])[:60] for name in names)
    return list(dict.fromkeys(filter(None, tags)))[:MOST_TAGS]


def compose(
    where: str,
    *,
    title: Any,
    lines: Any,
    steps: Any = None,
    about: Any = None,
    yields: Any = None,
    minutes: int | None = None,
    tags: Iterable[Any] = (),
    url: Any = None,
    source_id: Any = None,
    nutrients: Mapping[str, float] | None = None,
    photo: bytes | None = None,
    stars: Any = None,
) -> Found:
    """Raises ValueError, with the reason, if this is no usable recipe."""
    draft = Draft(text_of(title)[:300], ingredient_lines(lines), step_lines(steps))
    if not draft.title:
        raise ValueError("It has no title.")
    if not draft.lines:
        raise ValueError(f"“{draft.title}” has no ingredients.")
    notes, remarks = [], lines_of(about)
    draft.servings, outright = servings_from(yields)
    if not outright:
        said = text_of(yields[-1] if isinstance(yields, list) and yields else yields)[:100]
        if said.strip("0."):
            remarks.append(f"Yield: {said}.")
        notes.append(_yield_note(said, draft.servings))
    draft.about = "\n".join(remarks)[:MOST_ABOUT_CHARACTERS]
    draft.minutes, draft.tags = minutes, tags_of(tags)
    draft.course, draft.slots = course_and_slots(draft.title, draft.tags)
    if draft.course == "other":
        notes.append(NO_SLOT)
    draft.cuisine, draft.source_url = cuisine_of(draft.tags), web_address(url)
    draft.source_id = text_of(source_id)[:200] or id_from(draft.title) or draft.title[:200]
    draft.published_nutrients = dict(nutrients or {})
    rated = isinstance(stars, int | float) and 1 <= stars <= 5
    return Found(where, draft, photo, stars if rated else None, notes)


def _yield_note(said: str, servings: float | None) -> str:
    if servings:
        return f"Its yield is “{said}”, which we took as {servings:g} servings."
    cause = f"Its yield, “{said}”, is no number of" if said.strip("0.") else "It gives no"
    return f"{cause} servings, so its figures are estimates."
