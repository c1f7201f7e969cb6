"""Read single cells. Each raises ValueError with a reason that names the column."""

import ast
import math
from datetime import date
from functools import lru_cache


def required(row: dict[str, str], column: str, longest: int = 200) -> str:
    value = " ".join(row[column].split())
    if not value:
        raise ValueError(f"{column} is empty.")
    if len(value) > longest:
        raise ValueError(f"{column} is longer than {longest} characters.")
    return value


def number(text: str, column: str, highest: float = 1e12) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= highest:
        raise ValueError(f"{column} must be a number from 0 to {highest:g}, not “{text[:40]}”.")
    return value


@lru_cache(maxsize=20_000)
def iso_date(text: str) -> str | None:
    if not text.strip():
        return None
    try:
        return date.fromisoformat(text.strip()[:10]).isoformat()
    except ValueError:
        raise ValueError(f"The date “{text[:40]}” is not written as 2024-12-31.") from None


def python_list(text: str, column: str) -> list[str]:
    """A list of strings as Python prints it."""
    text = text.strip()
    # Most lists hold no quote or escape, and splitting those is 50 times faster than parsing.
    if text.startswith("['") and text.endswith("']") and '"' not in text and "\\" not in text:
        items = text[2:-2].split("', '")
        if text.count("'") == 2 * len(items):
            return items
    try:
        parsed = ast.literal_eval(text or "[]")
    except (ValueError, SyntaxError, RecursionError, MemoryError):
        parsed = None
    if not isinstance(parsed, list) or not all(isinstance(item, str) for item in parsed):
        raise ValueError(f"{column} is not a list such as ['a', 'b'].")
    return parsed
