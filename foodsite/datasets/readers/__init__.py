"""One small reader for each format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from foodsite.datasets import limits
from foodsite.datasets.readers import (
    cookbook,
    foodcom,
    histories,
    mealie,
    paprika,
    plain_recipes,
    planeat,
    schema_org,
    table,
    tandoor,
    web_page,
)
from foodsite.datasets.readers.base import BadFile, File, Format, Found, ReadProgress, Row, Skipped
from foodsite.datasets.readers.files import Bundle, unpack
from foodsite.recipes.drafts import Draft

# A file goes to the first format that knows it.
FORMATS = (
    paprika.RECIPES,
    mealie.RECIPES,
    tandoor.RECIPES,
    schema_org.RECIPES,
    web_page.RECIPES,
    foodcom.RECIPES,
    foodcom.RATINGS,
    planeat.RECIPES,
    planeat.ORDERS,
    plain_recipes.RECIPES,
    histories.RATINGS,
    histories.ORDERS,
)


@dataclass(frozen=True)
class Part:
    """The files of one bundle that are in one format."""

    format: Format
    files: list[File]

    @property
    def bundle(self) -> Bundle:
        return self.files[0].bundle

    @property
    def name(self) -> str:
        return self.files[0].name if self.format.columns else self.bundle.name

    def rows(self, progress: ReadProgress = lambda fraction: None) -> Iterator[Row]:
        for done, file in enumerate(self.files):

            def report(fraction: float, done: int = done) -> None:
                progress((done + fraction) / len(self.files))

            report(0)
            for row in self.format.read(file, report):
                reason = over_limit(row.draft) if isinstance(row, Found) else None
                yield Skipped(row.where, reason) if reason else row


def over_limit(draft: Draft) -> str | None:
    if len(draft.lines) > limits.INGREDIENT_LINES:
        return f"It has more than {limits.INGREDIENT_LINES} ingredient lines."
    if max(map(len, draft.lines), default=0) > limits.LINE_CHARACTERS:
        return f"An ingredient line is longer than {limits.LINE_CHARACTERS:,} characters."
    if len(draft.steps) > limits.STEPS:
        return f"It has more than {limits.STEPS} steps."
    return None


@contextmanager
def recognise(path: Path, most_bytes: int = limits.UNPACKED_BYTES) -> Iterator[list[Part]]:
    """Open a file, folder or archive, and sort what it holds by format."""
    with unpack(path, most_bytes) as bundle:
        yield (
            [Part(cookbook.COOKBOOK, cookbook.COOKBOOK.select(bundle.files))]
            if path == cookbook.FOLDER
            else parts_of(bundle)
        )


def parts_of(bundle: Bundle) -> list[Part]:
    parts, unclaimed = [], bundle.files
    for layout in FORMATS:
        if files := layout.select(unclaimed):
            parts += [Part(layout, [f]) for f in files] if layout.columns else [Part(layout, files)]
            claimed = set(files)
            unclaimed = [file for file in unclaimed if file not in claimed]
    if not parts:
        raise BadFile(_why_unknown(bundle))
    bundle.unread = [file.name for file in unclaimed if file.suffix in table.SUFFIXES]
    return parts


def _why_unknown(bundle: Bundle) -> str:
    if not any(file.size for file in bundle.files):
        return f"{bundle.name} is empty."
    if bundle.name.casefold().endswith((".xlsx", ".ods", ".numbers")):
        return f"{bundle.name} is a spreadsheet. Save it as “CSV UTF-8” and send that."
    if len(bundle.files) == 1:
        near = [
            (set(layout.columns) - found, found, layout.name)
            for header in table.headings(bundle.files[0])
            for layout in FORMATS
            if (found := set(layout.columns) & set(header.columns))
        ]
        near.sort(key=lambda match: (len(match[0]) or 99, -len(match[1])))
        missing, _, name = near[0] if near else (set(), set(), "")
        if missing:
            return (
                f"{bundle.name} is in no format that we read. It is nearest to “{name}”, "
                f"but has no column named {' or '.join(sorted(missing))}."
            )
    known = ", ".join(layout.name for layout in FORMATS)
    return f"{bundle.name} is in no format that we read. We read: {known}."
