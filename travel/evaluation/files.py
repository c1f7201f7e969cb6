"""Read the two kinds of file that Explore is measured on."""

from pathlib import Path

import pandas as pd

from foodsite.datasets.readers.table import find_header
from travel.evaluation.panel import COLUMNS


def read_panel(path: Path) -> dict[str, list[float]] | None:
    """Ratings by product code, or None if this is not the tasting panel."""
    header = find_header(path, ("food_code", *COLUMNS))
    if header is None:
        return None
    frame = pd.read_csv(path, sep=header.separator, skiprows=header.line, header=None, dtype=str)
    frame = frame.rename(columns=dict(enumerate(header.columns)))
    rated = frame.set_index("food_code").reindex(columns=COLUMNS).dropna()
    try:
        return {
            str(code).strip(): [float(cell.replace(",", ".")) for cell in cells]
            for code, *cells in rated.itertuples()
        }
    except ValueError as error:
        raise ValueError(f"{path.name} has a rating that is not a number: {error}") from None


def read_cuisines(path: Path) -> tuple[list[str], list[list[str]], list[bool]]:
    """Each dish's cuisine and lines, and whether it is judged: odd ids were used for tuning."""
    try:
        frame = pd.read_json(path, lines=".json" not in path.suffixes, dtype=False)
        frame = frame.rename(columns=lambda name: str(name).casefold())
        frame = frame.dropna(subset=["cuisine", "ingredients"])
    except (ValueError, KeyError, OSError, EOFError):
        raise ValueError(
            f"{path.name} is neither the tasting panel (CSV with Food_code, m_sweet and so on) nor "
            'dishes by cuisine (JSON Lines with "cuisine" and "ingredients").'
        ) from None
    lines = frame["ingredients"].tolist()
    if not all(isinstance(dish, list) and all(isinstance(x, str) for x in dish) for dish in lines):
        raise ValueError(f'In {path.name}, every "ingredients" must be a list of texts.')
    ids = pd.to_numeric(frame["id"], errors="coerce") if "id" in frame else [0] * len(frame)
    cuisines = [str(name).strip().casefold() for name in frame["cuisine"]]
    return cuisines, lines, [number % 2 != 1 for number in ids]
