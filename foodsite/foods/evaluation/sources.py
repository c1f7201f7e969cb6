"""The labelled data sets, each recognised by its columns and halved by a hash."""

import ast
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

Row = dict[str, Any]
Measures = dict[str, tuple[float, int]]  # each figure, with the number of cases behind it

LABELS = Path(__file__).parent


@dataclass(slots=True)
class Sample:
    lines: list[str]
    row: Row
    part: str


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _planeat_lines(row: Row) -> list[str]:
    names, amounts = row["ingredients"].split(", "), row["ingredients_quantity"].split(", ")
    spaced = (re.sub(r"([\d.]+)(\D*)|.*", r"\1 \2", amount, count=1) for amount in amounts)
    amounts = [re.sub("unit|None", "", amount).strip() for amount in spaced]
    return [f"{amount} {name}".strip() for amount, name in zip(amounts, names, strict=False)]


# Each kind: the columns that mark it, the column to halve it by, and how to get its lines.
_KINDS: dict[str, tuple[set[str], str, Callable[[Row], list[str]]]] = {
    "foodcom": ({"n_steps", "ingredients"}, "id", lambda row: ast.literal_eval(row["ingredients"])),
    "planeat": ({"ingredients_quantity"}, "id", _planeat_lines),
    "epicurious": ({"allergen_tagged"}, "url", lambda row: row["ingredients"]),
    "web_nutrition": ({"yields", "nutrients"}, "title", lambda row: row["ingredients"]),
    "ingredient_lines": ({"input", "quantity", "unit"}, "input", lambda row: [row["input"]]),
    "tricky_lines": ({"line", "has", "lacks"}, "", lambda row: [row["line"]]),
}


def read_table(path: Path) -> list[Row]:
    if ".jsonl" in path.suffixes:
        frame = pd.read_json(path, lines=True, dtype=False)
    else:
        tabs = {"sep": "\t", "quoting": 3} if ".tsv" in path.suffixes else {}
        frame = pd.read_csv(path, dtype=str, keep_default_na=False, **tabs)
    return frame.to_dict("records")


def read_source(path: Path) -> tuple[str, list[Sample]]:
    try:
        rows = read_table(path)
    except (OSError, ValueError) as error:
        raise ValueError(f"{path.name} cannot be read: {error}") from error
    for kind, (columns, key, lines) in _KINDS.items():
        if rows and columns <= rows[0].keys():
            return kind, [Sample(lines(row), row, _part(row.get(key))) for row in rows]
    raise ValueError(f"{path.name} is none of the data sets that foods are measured on.")


def _part(key: object) -> str:
    return "tuning" if key is not None and int(digest(str(key)), 16) % 2 else "held_out"
