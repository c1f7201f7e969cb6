"""Read the two kinds of file that Explore is measured on."""

import pandas as pd

from foodsite.datasets.readers.files import File
from foodsite.datasets.readers.table import headings
from travel.evaluation.panel import COLUMNS

JSON_SUFFIXES = (".json", ".jsonl")
KINDS = (
    "the tasting panel (CSV with Food_code, m_sweet and so on), or dishes by cuisine "
    '(JSON Lines with "cuisine" and "ingredients")'
)


def read_panel(file: File) -> dict[str, list[float]]:
    """Ratings by product code; none if this is some other table."""
    header = next((h for h in headings(file) if {"food_code", *COLUMNS} <= set(h.columns)), None)
    if header is None:
        return {}
    with file.opened() as (content, _):
        frame = pd.read_csv(
            content, sep=header.separator, skiprows=header.line, names=header.columns, dtype=str
        )
    try:
        return {
            code.strip(): [float(cell.replace(",", ".")) for cell in cells]
            for code, *cells in frame[["food_code", *COLUMNS]].dropna().itertuples(index=False)
        }
    except ValueError as error:
        raise ValueError(f"{file.name} has a rating that is not a number: {error}") from None


def read_cuisines(file: File) -> list[tuple[str, list[str], bool]]:
    """Each dish's cuisine and lines, and whether it is judged: odd ids were used for tuning."""
    with file.opened() as (content, _):
        try:
            frame = pd.read_json(content, lines=file.suffix == ".jsonl", dtype=False)
        except ValueError as error:
            raise ValueError(f"{file.name} is not valid JSON: {error}") from None
    frame = frame.rename(columns=lambda name: str(name).casefold())
    frame = frame.reindex(columns=["cuisine", "ingredients", "id"])
    frame["id"] = pd.to_numeric(frame["id"], errors="coerce")
    dishes = []
    for cuisine, lines, number in frame.dropna(subset=["cuisine", "ingredients"]).to_numpy():
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise ValueError(f'In {file.name}, every "ingredients" must be a list of texts.')
        dishes.append((str(cuisine).strip().casefold(), lines, number % 2 != 1))
    return dishes
