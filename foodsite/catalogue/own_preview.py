"""What we understood of a recipe that is being written."""

from dataclasses import dataclass

from foodsite.datasets import limits
from foodsite.datasets.personal.recipes import LEFT_OUT
from foodsite.datasets.readers.compose import ingredient_lines
from foodsite.datasets.unrecognised import fixes
from foodsite.foods.analysis import analyze_many
from foodsite.foods.results import Analysis, Line
from foodsite.recipes.derive import site_table
from foodsite.recipes.drafts import Draft

_LINES_OFFERED_FIXES = 12  # each costs a search of the whole food table
_NUTRIENTS_SHOWN = ("kcal", "protein_g", "carb_g", "fat_g", "sodium_mg")


@dataclass(frozen=True)
class Preview:
    analysis: Analysis
    rows: list[tuple[Line, list[str]]]  # each line, with its likely corrections
    figures: list[tuple[str, float | None, str]]  # nutrient, amount, provenance
    servings_guessed: bool

    @property
    def allergens(self) -> list[str]:
        return sorted(self.analysis.allergens)


def preview_of(draft: Draft) -> Preview | None:
    if not 0 < len(draft.lines) <= limits.INGREDIENT_LINES:
        return None
    table = site_table()
    (analysis,) = analyze_many([draft.text()], table)
    doubtful = [text for text in analysis.unrecognised if text != LEFT_OUT][:_LINES_OFFERED_FIXES]
    return Preview(
        analysis,
        [
            (line, fixes(line.text, table) if line.text in doubtful else [])
            for line in analysis.lines
        ],
        [
            (name, analysis.per_serving[name], analysis.provenance[name])
            for name in _NUTRIENTS_SHOWN
        ],
        servings_guessed=not draft.servings,
    )


def with_fix(lines: str, fix: str) -> str:
    """`fix` is the old line and the new on two lines. If the old one has gone, nothing changes."""
    old, new = [*fix.splitlines(), "", ""][:2]
    return "\n".join(new if new and line == old else line for line in ingredient_lines(lines))
