"""Read single cells. Each raises ValueError with a reason that names the column."""

import ast
import math
import re
import unicodedata
from functools import lru_cache

_BLANKS = frozenset(["", "na", "n/a", "null", "none", "nan", "-"])
_PLAIN_ITEM = re.compile(r"""'[^'\\\n]*'|"[^"\\\n]*\"""")
_PLAIN_LIST = re.compile(rf"\[(?:{_PLAIN_ITEM.pattern})(?:, (?:{_PLAIN_ITEM.pattern}))*\]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. \u00a0\u202f'])\d{3}(?:\1\d{3})*")


def required(row: dict[str, str], column: str, longest: int = 200) -> str:
    value = " ".join(unicodedata.normalize("NFC", row[column]).split())
    if not value:
        raise ValueError(f"{column} is empty.")
    if len(value) > longest:
        raise ValueError(f"{column} is longer than {longest} characters.")
    return value


def is_blank(text: str) -> bool:
    return text.strip().casefold() in _BLANKS


def number(text: str, column: str, highest: float = 1e12) -> float:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text)
    if len(plain) > 4 and (match := _GROUPED.match(plain := plain.strip())):
        whole, rest = re.sub(r"\D", "", match[0]), plain[match.end() :]
        if not rest and match[1] in ",." and match[0].count(match[1]) == 1:
            if int(whole) <= highest:
                decimal = float(plain.replace(",", "."))
                raise ValueError(
                    f"{column} “{plain}” could be {whole} or {decimal:g}. Write which."
                )
        elif re.fullmatch(r"([.,]\d+)?", rest):
            plain = whole + rest
    try:
        value = float(plain.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= highest:
        most = f" to {highest:,.0f}" if highest < 1e12 else " up"
        raise ValueError(f"{column} must be a number from 0{most}, not “{text[:40]}”.")
    return value


def whole_number(text: str, column: str, highest: float = 1e12) -> int:
    """For a count, where 1,440 and 1.440 can only mean thousands."""
    text = text.strip()
    return round(
        number(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text, column, highest)
    )


def identifier(row: dict[str, str], column: str) -> str:
    """Spreadsheets turn the id 40893 into 40893.0 or 40,893."""
    text = row[column]
    if text.isdigit() and len(text) < 20:
        return text
    text = required(row, column)
    if _GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)


@lru_cache(maxsize=100)
def stars(text: str) -> float | None:
    """0 means "reviewed, no stars"."""
    value = number(text, "rating", 5)
    if 0 < value < 1:
        raise ValueError(f"rating must be 0, or 1 to 5 stars, not {value:g}.")
    return value or None


def python_list(text: str, column: str) -> list[str]:
    """A list of strings as Python prints it."""
    text = text.strip()
    # Most lists hold no quote or escape, and splitting those is 50 times faster than parsing.
    if text.startswith("['") and text.endswith("']") and '"' not in text and "\\" not in text:
        items = text[2:-2].split("', '")
        if text.count("'") == 2 * len(items):
            return items
    if _PLAIN_LIST.fullmatch(text):
        return [item[1:-1] for item in _PLAIN_ITEM.findall(text)]
    try:
        parsed = ast.literal_eval(text or "[]")
    except ValueError, SyntaxError, RecursionError, MemoryError:
        parsed = None
    if not isinstance(parsed, list) or not all(isinstance(item, str) for item in parsed):
        raise ValueError(f"{column} is not a list such as ['a', 'b'].")
    return parsed
