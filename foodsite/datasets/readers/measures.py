"""Yields, times and nutrition, as recipe apps and web pages write them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

MOST_SERVINGS = 1000
MOST_MINUTES = 60 * 24 * 365
KJ_PER_KCAL = 4.184

SCHEMA_NUTRIENTS = {
    "calories": "kcal", "proteinContent": "protein_g", "fatContent": "fat_g",
    "saturatedFatContent": "sat_fat_g", "carbohydrateContent": "carb_g", "sugarContent": "sugar_g",
    "fiberContent": "fibre_g", "sodiumContent": "sodium_mg", "cholesterolContent": "cholesterol_mg",
}  # fmt: skip

_NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?"
_RANGE = rf"({_NUMBER})(?:\s*(?:-|–|to|or|bis|à)\s*{_NUMBER})?"
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_COUNT_WORDS = {word: str(count) for count, word in enumerate(_COUNTS.split(), 1)}
_PEOPLE = re.compile(
    rf"(?:serves|servings?|feeds|portions?|for)\W*(?:about )?{_RANGE}(?![\d ]*(?:cup|g\b|oz))"
    rf"|{_RANGE}\s*(?:[a-z-]+ )?(?:serv|por[ctzç]|pers|people|racion|comensal|人)|^\W*{_RANGE}\W*$"
)
# A yield in these says how much there is, not how many it feeds.
_BULK = re.compile(
    r"(?<![a-z])(?:cups?|g|gr|grams?|kg|kilo\w*|ml|l|(?:milli)?lit(?:er|re)s?|oz|ounces?|lbs?|pounds?"
    r"|pints?|quarts?|gallons?|tbsp|tablespoons?|loaf|loaves|cakes?|pies?|tarts?|batch(?:es)?|jars?"
    r"|layers?|pans?|trays?|inch(?:es)?|cm)\b"
)
_TIME_PART = re.compile(rf"{_RANGE}\s*([a-z]*)")
_TIME_UNITS = (
    (("d", "t", "g", "j"), 24 * 60), (("h", "st", "o", "u"), 60), (("m",), 1), (("s",), 1 / 60),
)  # fmt: skip
_ISO_DURATION = re.compile(r"p(?:0+y)?(?:0+m)?(\d+d)?(?:t([\d.hms]*))?")
_FIGURE = re.compile(r"(\d[\d.,]{0,24}|\.\d{1,9})\s*(k?cal|kj|kilojoule|mg|milligram|mcg|µg|g)?")


def _plain(value: Any) -> str:
    """Lower case, with fractions as decimals and small numbers as digits."""
    text = str(value if value is not None else "")[:200]
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    text = re.sub(
        r"(?:(\d{1,4}) )?(\d{1,2})[/⁄]([2-8])\b",
        lambda m: f"{int(m[1] or 0) + int(m[2]) / int(m[3]):g}" if int(m[2]) < int(m[3]) else m[0],
        text,
    )
    return re.sub(r"[a-z]+", lambda word: _COUNT_WORDS.get(word[0], word[0]), text)


def _float(text: str) -> float:
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text)
    return float(text.replace(",", "" if grouped else "."))


def servings_from(given: Any) -> tuple[float | None, bool]:
    """How many it feeds, and whether the yield said so outright. A range gives its low end."""
    texts = [_plain(item) for item in (given if isinstance(given, list) else [given])]
    texts = [text for text in texts if not text.startswith("-")]
    for text in texts:
        if match := _PEOPLE.search(text):
            count = _float(next(filter(None, match.groups())))
            return (count, True) if 0 < count <= MOST_SERVINGS else (None, False)
    for text in texts:
        if (match := re.search(_RANGE, text)) and not _BULK.search(text.partition("(")[0]):
            count = _float(match[1]) * (12 if "dozen" in text else 1)
            return (count if 0 < count <= MOST_SERVINGS else None), False
    return None, False


def minutes_from(given: Any) -> int | None:
    """From "PT1H30M", "1 hr 30 mins", "1:30", "1½ hours" or "90"."""
    text = _plain(given)
    if iso := _ISO_DURATION.fullmatch(text):
        text = "".join(filter(None, iso.groups()))
    text = re.sub(r"^(\d{1,3}):(\d\d)(?::\d\d)?\b.*", r"\1h\2m", text)
    total = sum(
        _float(count) * next((size for starts, size in _TIME_UNITS if unit.startswith(starts)), 1)
        for count, unit in _TIME_PART.findall(text)
    )
    return round(total) if 1 <= total <= MOST_MINUTES else None


def total_minutes(total: Any, *parts: Any) -> int | None:
    return minutes_from(total) or sum(minutes_from(part) or 0 for part in parts) or None


def nutrients_from(nutrition: Any) -> dict[str, float]:
    """schema.org's figures are for one serving, whatever `servingSize` says that is."""
    if not isinstance(nutrition, Mapping):
        return {}
    given = {key.replace("_", "").casefold(): value for key, value in nutrition.items()}
    figures = {
        name: _figure(name, _plain(given.get(key.casefold())))
        for key, name in SCHEMA_NUTRIENTS.items()
    }
    found = {name: value for name, value in figures.items() if value is not None}
    return found if any(found.values()) else {}  # all zeros is a form left blank


def _figure(name: str, text: str) -> float | None:
    matches = _FIGURE.findall(text)
    if not matches or "%" in text or text.startswith("-"):
        return None
    digits, unit = next((match for match in matches if "cal" in match[1]), matches[0])
    try:
        value = _float(digits.rstrip(".,"))
    except ValueError:
        return None
    if not name.endswith("_g") and re.fullmatch(r"[1-9]\d?\.\d{3}", digits) and unit != "g":
        return None  # a thousand and more, in much of Europe
    if name == "kcal":
        return round(value / KJ_PER_KCAL, 1) if unit in ("kj", "kilojoule") else value
    if name.endswith("_mg"):
        # Sites write milligrams with "g" after them, and grams with nothing, so size decides.
        if unit == "g":
            return round(value * 1000, 3) if value < 10 else None
        return None if unit in ("mcg", "µg") or (0 < value < 10 and not unit) else value
    return value / 1000 if unit.startswith("m") else value
