"""Stream a delimited file, plain or gzipped, as people really save it."""

import csv
import gzip
import io
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from foodsite.datasets.readers.base import BadFile, ReadProgress, Row, Skipped

MOST_CELL_CHARACTERS = 200_000
_HEADER_WITHIN_LINES = 20
_SEPARATORS = ",;\t|"


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[str], IO[bytes]]]:
    try:
        with path.open("rb") as raw:
            zipped = raw.peek(2)[:2] == b"\x1f\x8b"
            binary = gzip.GzipFile(fileobj=raw) if zipped else raw
            yield io.TextIOWrapper(binary, encoding="utf-8-sig", newline=""), raw
    except UnicodeDecodeError:
        raise BadFile(f"{path.name} is not UTF-8 text. Save it as “CSV UTF-8”.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BadFile(f"{path.name} is damaged or cut short.") from None


def find_header(path: Path, required: Collection[str]) -> Header | None:
    with _opened(path) as (text, _):
        lines = iter(lambda: text.readline(MOST_CELL_CHARACTERS), "")
        for number, line in enumerate(islice(lines, _HEADER_WITHIN_LINES), 1):
            for separator in _SEPARATORS:
                cells = (cell.strip().strip('"').strip() for cell in line.split(separator))
                columns = ["_".join(cell.casefold().replace("-", " ").split()) for cell in cells]
                if set(required) <= set(columns):
                    return Header(number, separator, columns)
    return None


def read_rows(
    path: Path,
    required: Collection[str],
    convert: Callable[[str, dict[str, str]], Row],
    progress: ReadProgress,
) -> Iterator[Row]:
    """`convert` turns a row's cells into a Row, or raises ValueError with the reason it cannot."""
    header = find_header(path, required)
    if header is None:
        raise BadFile(f"{path.name} needs the columns {', '.join(required)}.")
    width, size = len(header.columns), path.stat().st_size
    csv.field_size_limit(MOST_CELL_CHARACTERS)
    with _opened(path) as (text, raw):
        reader = csv.reader(islice(text, header.line, None), delimiter=header.separator)
        line = header.line + 1
        try:
            for count, cells in enumerate(reader):
                where, line = f"line {line}", header.line + reader.line_num + 1
                if count % 500 == 0:
                    progress(raw.tell() / size)
                if not "".join(cells).strip():
                    continue
                if len(cells) < width or any(cells[width:]):
                    yield Skipped(where, f"It has {len(cells)} cells; the header has {width}.")
                    continue
                try:
                    yield convert(where, dict(zip(header.columns, cells, strict=False)))
                except ValueError as error:
                    yield Skipped(where, str(error))
        except csv.Error as error:
            raise BadFile(f"{path.name}, line {line}: {error}. Is a quote left open?") from None
