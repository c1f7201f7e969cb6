"""One small reader for each format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from foodsite.datasets import limits
from foodsite.datasets.readers import cookbook, foodcom, histories, planeat
from foodsite.datasets.readers.base import BadFile, File, Format, Found, ReadProgress, Row, Skipped
from foodsite.datasets.readers.files import Bundle, unpack
from foodsite.recipes.drafts import Draft

# A file goes to the first format that knows it.
FORMATS = (
    foodcom.RECIPES,
    foodcom.RATINGS,
    planeat.RECIPES,
    planeat.ORDERS,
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
        return self.files[0].name if self.files[0].suffix == ".csv" else self.bundle.name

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
        parts, unclaimed = [], bundle.files
        for layout in (cookbook.COOKBOOK,) if path == cookbook.FOLDER else FORMATS:
            if files := layout.select(unclaimed):
                tables = all(file.suffix == ".csv" for file in files)
                parts += (
                    [Part(layout, [file]) for file in files] if tables else [Part(layout, files)]
                )
                claimed = set(files)
                unclaimed = [file for file in unclaimed if file not in claimed]
        if not parts:
            known = ", ".join(layout.name for layout in FORMATS)
            raise BadFile(f"{path.name} is in none of the formats we read: {known}.")
        yield parts
