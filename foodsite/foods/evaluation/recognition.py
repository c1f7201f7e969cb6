"""Lines recognised, foods and amounts right, and speed."""

import re
import time
from collections.abc import Mapping

from foodsite.foods.analysis import cached_reading
from foodsite.foods.evaluation.sources import LABELS, Measures, Sample, digest, read_table
from foodsite.foods.foodtable import load_table
from foodsite.foods.lexicon import MEANINGS, Kind
from foodsite.foods.lines import read_line
from foodsite.foods.units import CONTAINERS, EXACT
from foodsite.foods.words import tokens

_SPEED_LINES = 20_000


def coverage(kind: str, samples: list[Sample]) -> Measures:
    recipes = [[cached_reading(text).line for text in sample.lines] for sample in samples]
    lines = [line.recognised for recipe in recipes for line in recipe if not line.heading]
    whole = [all(line.recognised for line in recipe) for recipe in recipes if recipe]
    return {
        f"lines_recognised_{kind}": (sum(lines) / len(lines), len(lines)),
        f"recipes_recognised_{kind}": (sum(whole) / len(whole), len(whole)),
    }


def right_food(sources: Mapping[str, list[Sample]]) -> Measures:
    """Lines are labelled by their hash, since their text is not ours to publish."""
    labels = {row["digest"]: row["food"] for row in read_table(LABELS / "right_foods.tsv")}
    texts = {text for samples in sources.values() for s in samples for text in s.lines}
    right = [
        (cached_reading(text).line.food or "") == labels[digest(text)]
        for text in texts
        if digest(text) in labels
    ]
    return {"right_food": (sum(right) / len(right), len(right))} if right else {}


def quantities(samples: list[Sample]) -> Measures:
    right = [amount_is_right(sample) for sample in samples]
    return {"quantity_and_unit": (sum(right) / len(right), len(right))}


def amount_is_right(sample: Sample) -> bool:
    """Whether the quantity is the label's first, and the unit is the one that goes with it.

    Labels list every amount in a line, and count sizes as units; sizes are passed over here.
    A piece word after the food ("4 sage leaves") is labelled both ways, so both are right.
    """
    line = cached_reading(sample.lines[0]).line
    words = tokens(sample.row["unit"])
    meanings = [
        MEANINGS.get(words[at : at + 2]) or MEANINGS.get(words[at : at + 1])
        for at in range(len(words))
    ]
    units = [meaning[1] for meaning in meanings if meaning and meaning[0] is Kind.UNIT]
    stated = sample.row["quantity"].split()
    quantity = _labelled_quantity(stated[0]) if stated else None
    if quantity is None:
        quantity_right = line.quantity is None or (line.quantity == 1 and bool(units))
    else:
        quantity_right = line.quantity is not None and abs(line.quantity - quantity) < 0.011
    if line.unit is None or line.quantity is None:
        return quantity_right and not units
    if not units:
        return quantity_right and line.unit not in EXACT | CONTAINERS
    return quantity_right and (
        line.unit == units[0] or (len(stated) > 1 and line.unit in units and line.unit not in EXACT)
    )


def _labelled_quantity(label: str) -> float | None:
    match = re.match(r"(\d*\.?\d*)(?:#(\d+)\$(\d+))?", label)
    whole, above, below = match.groups() if match else ("", None, None)
    if not whole.strip(".") and not above:
        return None
    return float(whole or 0) + (int(above) / int(below) if above and below else 0)


def speed(sources: Mapping[str, list[Sample]]) -> int | None:
    """Distinct full lines read in a second of processor time, with no cache of lines."""
    kinds = ("ingredient_lines", "epicurious", "web_nutrition")
    texts = (text for kind in kinds for s in sources.get(kind, ()) for text in s.lines)
    distinct, table = list(dict.fromkeys(texts))[:_SPEED_LINES], load_table()
    if len(distinct) < 1000:
        return None
    started = time.process_time()
    for text in distinct:
        read_line(text, table)
    return round(len(distinct) / (time.process_time() - started))
