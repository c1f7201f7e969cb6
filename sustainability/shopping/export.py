"""The list as plain text and as CSV."""

import csv
import io

from foodsite.web.spreadsheets import inert
from sustainability.shopping.lines import AISLES, Line
from sustainability.shopping.listing import ShoppingList


def _remarks(line: Line) -> str:
    return "; ".join(filter(None, [*line.notes, line.warning]))


def as_text(shopping: ShoppingList) -> str:
    """What is still to get, for a message to whoever is going."""
    first, last = shopping.first, shopping.last
    blocks = [f"Shopping list, {first.day} {first:%B} to {last.day} {last:%B}"]
    for aisle, lines in shopping.aisles.items():
        rows = [
            f"- {line.text}" + (f" ({_remarks(line)})" if _remarks(line) else "")
            for line in lines
            if not line.ticked
        ]
        if rows:
            blocks.append("\n".join([aisle, *rows]))
    if shopping.without_amounts:
        blocks.append(f"No amounts for: {', '.join(r.title for r in shopping.without_amounts)}")
    return "\n\n".join(blocks)


def as_csv(shopping: ShoppingList) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["Aisle", "Item", "Amount", "For", "Notes", "Got"])
    for line in shopping.lines:
        cells = [AISLES[line.aisle], line.name, line.amount, line.meals_in_full, _remarks(line)]
        writer.writerow([*map(inert, cells), "yes" if line.ticked else "no"])
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to read fractions
