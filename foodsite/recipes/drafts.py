"""A recipe as its source gives it, before anything is derived."""

import re
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from foodsite.foods.results import RecipeText


def id_from(title: str) -> str:
    """The id of a recipe whose source gives it none."""
    return title if title.isdigit() else "-".join(re.findall(r"\w+", title.casefold()))[:200]


@dataclass
class Draft:
    title: str
    lines: list[str]
    steps: list[str] = field(default_factory=list)
    source_id: str = ""
    local_name: str = ""
    about: str = ""
    servings: float | None = None
    minutes: int | None = None
    course: str = "main"
    slots: list[str] = field(default_factory=list)
    cuisine: str = ""
    tags: list[str] = field(default_factory=list)
    emoji: str = ""
    photo: str = ""  # its name in storage
    source_url: str = ""
    published_nutrients: dict[str, float] = field(default_factory=dict)

    def fingerprint(self) -> str:
        return blake2b(repr(vars(self)).encode(), digest_size=16).hexdigest()

    def fields(self) -> dict[str, Any]:
        """The Recipe columns that come straight from the source."""
        columns = vars(self) | {"fingerprint": self.fingerprint()}
        del columns["lines"]
        return columns

    def text(self) -> RecipeText:
        return RecipeText(
            self.lines, self.servings, self.title, self.steps, self.course, self.published_nutrients
        )
