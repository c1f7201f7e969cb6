"""One small reader for each format."""

from pathlib import Path

from foodsite.datasets.readers import cookbook, foodcom
from foodsite.datasets.readers.base import BadFile, Format

FORMATS = (foodcom.RECIPES, foodcom.RATINGS)


def recognise(path: Path) -> Format:
    if cookbook.COOKBOOK.recognises(path):
        return cookbook.COOKBOOK
    if not path.is_file():
        raise BadFile(f"There is no file at {path}.")
    for candidate in FORMATS:
        if candidate.recognises(path):
            return candidate
    known = ", ".join(candidate.name for candidate in FORMATS)
    raise BadFile(f"{path.name} is in none of the formats we read: {known}.")
