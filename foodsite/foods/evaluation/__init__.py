"""`foodsite evaluate foods`: how well lines are understood, on data that was not tuned on."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from foodsite.foods.evaluation import allergens, nutrients, recognition
from foodsite.foods.evaluation.sources import Sample, read_source
from foodsite.foods.foodtable import load_table

Result = dict[str, Any]


def evaluate(files: Sequence[Path], part: str = "held_out") -> Result:
    """Every measure that these files allow. Raises ValueError for a file of no known kind."""
    sources: dict[str, list[Sample]] = {}
    for path in files:
        kind, samples = read_source(Path(path))
        sources.setdefault(kind, []).extend(s for s in samples if s.part == part)
    sources = {kind: samples for kind, samples in sources.items() if samples}
    measures = allergens.tricky_lines(sources.pop("tricky_lines", None))
    for kind in ("foodcom", "epicurious", "planeat"):
        if kind in sources:
            measures |= recognition.coverage(kind, sources[kind])
    measures |= recognition.right_food(sources)
    if "ingredient_lines" in sources:
        measures |= recognition.quantities(sources["ingredient_lines"])
    if "web_nutrition" in sources:
        measures |= nutrients.errors(sources["web_nutrition"])
        measures |= nutrients.litres_without_amounts(sources["web_nutrition"])
    if "epicurious" in sources:
        measures |= allergens.false_alarms(sources["epicurious"])
    return {
        "headline": {name: round(value, 4) for name, (value, _) in measures.items()},
        "cases": {name: cases for name, (_, cases) in measures.items()},
        "lines_per_second": recognition.speed(sources),
        "part": part,
        "foods": len(load_table().foods),
    }


def render(result: Result) -> str:
    rows = [f"{'Measure':<44}{'Result':>8}{'Cases':>9}"]
    for name, value in result["headline"].items():
        shown = f"{value:.3f}" if "spearman" in name else f"{value:.1%}"
        rows.append(f"{name.replace('_', ' '):<44}{shown:>8}{result['cases'][name]:>9,}")
    if speed := result["lines_per_second"]:
        rows.append(f"Distinct lines a second, on one core: {speed:,}")
    rows.append(
        f"{result['foods']:,} foods; the {result['part'].replace('_', '-')} half of each file."
    )
    return "\n".join(rows)
