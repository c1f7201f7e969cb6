"""Stream a delimited file, plain or gzipped, as people really save it."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import IO, NamedTuple

from foodsite.datasets import limits
from foodsite.datasets.readers.base import BadFile, File, Format, ReadProgress, Row, Skipped, Source
from foodsite.datasets.readers.dates import DateColumn

_HEADER_WITHIN_LINES = 20
_SEPARATORS = ",;\t|"
SUFFIXES = (".csv", ".tsv", ".tab")
_OPEN_QUOTE = "A quote is left open, or stands in the middle of a quoted cell."

Cells = dict[str, str]


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


class Record(NamedTuple):
    line: int
    cells: list[str] | None  # none: its quotes do not pair up


@dataclass(frozen=True)
class Table:
    """`convert` makes a Row of a row's cells, or raises ValueError with the reason it cannot.

    A `date` column reaches it in ISO form.
    """

    required: Collection[str]
    convert: Callable[[str, Cells], Row]
    other_names: Mapping[str, str] = field(default_factory=dict)
    without: Collection[str] = ()  # columns that mark some other format
    free_text: bool = False  # any line of text could pass for a row

    def as_format(self, name: str, source: Source | None, *, holds_recipes: bool) -> Format:
        return Format(name, self.select, self.read, holds_recipes, source, tuple(self.required))

    def select(self, files: Sequence[File]) -> list[File]:
        return [file for file in files if self._header(file)]

    def _header(self, file: File) -> Header | None:
        for line, separator, names in headings(file):
            columns = [
                name if self.other_names.get(name) in names else self.other_names.get(name, name)
                for name in names
            ]
            if set(self.required) <= set(columns) and not set(self.without) & set(columns):
                if twice := [name for name in columns if name and columns.count(name) > 1]:
                    raise BadFile(f"{file.name} has two columns for “{twice[0]}”. Remove one.")
                return Header(line, separator, columns)
        return None

    def read(self, file: File, progress: ReadProgress) -> Iterator[Row]:
        file.check_gunzipped_size()
        header = self._header(file)
        assert header
        columns, width = header.columns, len(header.columns)
        # Spreadsheets and people leave off the empty cells at the end of a row.
        fewest = 1 + max(map(columns.index, self.required))
        dates = DateColumn(file.name, lambda: _column(file, header, "date"))

        def convert(where: str, cells: list[str]) -> Row:
            if len(cells) != width:
                if len(cells) < fewest or "".join(cells[width:]).strip():
                    return Skipped(where, f"It has {len(cells)} cells; the header has {width}.")
                cells = cells + [""] * (width - len(cells))
            row = dict(zip(columns, cells, strict=False))
            try:
                if "date" in row:
                    row["date"] = dates.iso(row["date"], where)
                return self.convert(where, row)
            except ValueError as error:
                return Skipped(where, str(error))

        def is_row(line: str) -> bool:
            if self.free_text or line.count(header.separator) < fewest - 1:
                return False
            cells = line.rstrip().split(header.separator, width - 1)
            row = dict(zip_longest(columns, cells, fillvalue=""))
            try:
                self.convert("", row | {"date": ""})  # first, since dates are slow to rule out
                dates.iso(row.get("date", ""), "")
            except ValueError, BadFile:
                return False
            return True

        heading = None
        for line, cells in _records(file, header, progress, is_row):
            if cells is None:
                yield Skipped(f"line {line}", _OPEN_QUOTE)
            elif line == header.line:
                heading = cells
            elif cells != heading and "".join(cells).strip():
                yield convert(f"line {line}", cells)


def headings(file: File) -> Iterator[Header]:
    """Every way of reading one of the first lines as a header."""
    if file.suffix not in SUFFIXES and (
        len(file.bundle.files) > 1 or file.suffix not in (".txt", "")
    ):
        return
    with file.opened() as (binary, _):
        lines = list(islice(_lines(file, binary), _HEADER_WITHIN_LINES))
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            if separator in line:
                names = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", line).casefold().split(separator)
                yield Header(
                    number, separator, ["_".join(re.findall(r"[^\W_]+", n)) for n in names]
                )


def _lines(file: File, binary: IO[bytes]) -> Iterator[str]:
    text = io.TextIOWrapper(binary, encoding="utf-8-sig", newline="")
    while line := text.readline(limits.ROW_CHARACTERS + 1):
        if len(line) > limits.ROW_CHARACTERS:
            raise BadFile(f"{file.name} has a row of over {limits.ROW_CHARACTERS:,} characters.")
        yield line


def _column(file: File, header: Header, name: str) -> Iterator[str]:
    at = header.columns.index(name)
    for _, cells in _records(file, header, lambda fraction: None, lambda line: False):
        if cells and len(cells) > at:
            yield cells[at]


def _records(
    file: File, header: Header, progress: ReadProgress, is_row: Callable[[str], bool]
) -> Iterator[Record]:
    """Rows from the header on. After an open quote, the lines it ran over are read again."""
    csv.field_size_limit(limits.CELL_CHARACTERS)
    taken: list[str] = []
    again: deque[str] = deque()

    def feed(lines: Iterator[str]) -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, ""):
            size = size + len(line) if taken else len(line)
            if size > limits.ROW_CHARACTERS:
                raise BadFile(
                    f"{file.name} has a row of over {limits.ROW_CHARACTERS:,} characters."
                )
            taken.append(line.replace("\0", ""))
            yield taken[-1]

    with file.opened() as (binary, raw):
        lines = islice(_lines(file, binary), header.line - 1, None)
        number, reader, reported = header.line, None, 0
        while True:
            reader = reader or csv.reader(
                feed(lines), delimiter=header.separator, strict=True, skipinitialspace=True
            )
            if number >= reported:
                reported = number + 500
                progress(raw.tell() / file.size)
            try:
                cells: list[str] | None = next(reader)
            except StopIteration:
                return
            except csv.Error:
                if len(taken[0]) > limits.CELL_CHARACTERS:
                    most = f"{limits.CELL_CHARACTERS:,} characters"
                    raise BadFile(f"{file.name}, line {number}: a cell has over {most}.") from None
                cells = None
            if cells is None or (len(taken) > 1 and any(map(is_row, taken[1:]))):
                again.extendleft(reversed(taken[1:]))
                del taken[1:]
                cells = reader = None
            yield Record(number, cells)
            number += len(taken)
            taken.clear()
