"""Formats that keep recipes in JSON files, one or many to a file."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from foodsite.datasets import limits
from foodsite.datasets.readers.base import BadFile, File, Format, Found, ReadProgress, Row, Skipped
from foodsite.datasets.readers.files import TooLarge
from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText

Document = dict[str, Any]

PERSONAL_FILE = "foodsite.json"
_SUFFIXES = (".json", ".jsonld", ".paprikarecipe")
_FILES_SNIFFED = 10
_MOST_KCAL_FOR_ONE = 1500
_WRAPPERS = ("@graph", "mainEntity", "recipes", "items")


def load(file: File) -> Any:
    too_deep = BadFile(f"{file.name} nests its data more than {limits.JSON_DEPTH} deep.")
    try:
        # Web pages leave line breaks in strings, which strict JSON forbids.
        data = json.loads(file.read(), strict=False, parse_constant=lambda name: None)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadFile(f"{file.name} is not valid JSON: {error}.") from None
    level = [data]
    for _ in range(limits.JSON_DEPTH + 1):
        nested = (item.values() if isinstance(item, dict) else item for item in level)
        level = [x for xs in nested if not isinstance(xs, str | int | float | None) for x in xs]
    if level:
        raise too_deep
    return data


@dataclass(frozen=True)
class Documents:
    """`convert` makes a recipe of a document, or raises ValueError with the reason it cannot."""

    name: str
    is_recipe: Callable[[Document], bool]
    convert: Callable[[str, Document, File], Found]

    def as_format(self) -> Format:
        return Format(self.name, self.select, self.read)

    def select(self, files: Sequence[File]) -> list[File]:
        """One good file claims them all, so that a malformed one is listed with its reason."""
        candidates = [f for f in files if f.suffix in _SUFFIXES and f.name != PERSONAL_FILE]
        for file in candidates[:_FILES_SNIFFED]:
            try:
                if any(self._recipes(load(file))):
                    return candidates
            except BadFile:
                if len(files) == 1:
                    raise
        return []

    def _recipes(self, data: Any) -> Iterator[Document]:
        if isinstance(data, list):
            for item in data:
                yield from self._recipes(item)
        elif isinstance(data, dict):
            if self.is_recipe(data):
                yield data
            else:
                yield from self._recipes([data[key] for key in _WRAPPERS if key in data])

    def read(self, file: File, progress: ReadProgress) -> Iterator[Row]:
        try:
            documents = list(self._recipes(load(file)))
        except TooLarge:
            raise
        except BadFile as error:
            yield Skipped(str(file.path), str(error))
            return
        if not documents:
            yield Skipped(str(file.path), f"It holds no recipe in the {self.name} format.")
        for number, document in enumerate(documents, 1):
            progress(number / len(documents))
            where = f"{file.path}, recipe {number}" if len(documents) > 1 else str(file.path)
            try:
                yield self.convert(where, document, file)
            except ValueError as error:
                yield Skipped(where, str(error))
            except TypeError, AttributeError, LookupError, OverflowError:
                yield Skipped(where, f"Its fields are not laid out as {self.name} writes them.")


def photo_near(file: File, *patterns: str) -> bytes | None:
    found = file.near(*patterns)
    try:
        return found.read() if found else None
    except TooLarge:
        raise
    except BadFile:
        return b""  # reported as a photo that cannot be read


def doubting_one_serving(found: Found) -> Found:
    """Apps write 1 when nobody gave a yield. A pot for six must not pass for one plate."""
    if found.draft.servings != 1:
        return found
    (analysis,) = analyze_many([RecipeText(found.draft.lines, 1)], load_table())
    if (analysis.per_serving["kcal"] or 0) <= _MOST_KCAL_FOR_ONE:
        return found
    found.draft.servings = None
    note = "It says 1 serving but is far more than that, so its figures are estimates."
    return found._replace(notes=[*found.notes, note])
