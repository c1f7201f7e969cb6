"""What an import did."""

from dataclasses import dataclass, field
from typing import Any

MOST_PROBLEMS_KEPT = 5000
_PROBLEMS_PRINTED = 20


@dataclass
class FileReport:
    file: str
    format: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    retired: int = 0
    skipped: int = 0
    unknown_recipes: int = 0  # ratings of recipes that the dataset does not have
    problems: list[tuple[str, str]] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)  # on rows that were imported
    dataset: str = ""  # its key

    def note(self, where: str, remark: str) -> None:
        if len(self.notes) < MOST_PROBLEMS_KEPT:
            self.notes.append((where, remark))

    def table(self) -> list[tuple[object, ...]]:
        """Rows of file, outcome, count, where and reason."""
        outcomes = ("added", "updated", "unchanged", "retired", "skipped", "unknown_recipes")
        return [
            *(
                (self.file, name.replace("_", " "), getattr(self, name), "", "")
                for name in outcomes
            ),
            *((self.file, "skipped row", "", *problem) for problem in self.problems),
            *((self.file, "note", "", *note) for note in self.notes),
        ]

    def nothing_read(self) -> str:
        first = " The first problem, on {}: {}".format(*self.problems[0]) if self.problems else ""
        return f"{self.file} has no row that we can read.{first}"

    def skip(self, where: str, reason: str) -> None:
        self.skipped += 1
        if len(self.problems) < MOST_PROBLEMS_KEPT:
            self.problems.append((where, reason))


def render(result: dict[str, Any]) -> str:
    lines = []
    for report in (FileReport(**fields) for fields in result["files"]):
        lines.append(
            f"{report.file} ({report.format}): {report.added:,} added, {report.updated:,} updated, "
            f"{report.unchanged:,} unchanged, {report.skipped:,} skipped"
        )
        lines.append(f"  in the dataset {report.dataset}")
        if report.unknown_recipes:
            lines.append(f"  {report.unknown_recipes:,} ratings of unknown recipes were left out")
        lines += [f"  {where}: {reason}" for where, reason in report.problems[:_PROBLEMS_PRINTED]]
        if report.skipped > _PROBLEMS_PRINTED:
            lines.append(f"  and {report.skipped - _PROBLEMS_PRINTED:,} more")
        lines += [f"  {where}: {remark}" for where, remark in report.notes[:_PROBLEMS_PRINTED]]
    return "\n".join(lines)
