"""The one road from files to rows: recognise, write hidden, publish, build."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import transaction

from foodsite.datasets import builds, jobs
from foodsite.datasets.generation import Generation
from foodsite.datasets.jobs import Progress
from foodsite.datasets.readers import recognise
from foodsite.datasets.readers.base import BadFile, Format, Row
from foodsite.datasets.report import FileReport


@jobs.job("import")
def import_and_build(progress: Progress, files: list[str]) -> dict[str, Any]:
    reports = import_files([Path(name) for name in files], jobs.part(progress, 0, 0.6))
    model = builds.build(jobs.part(progress, 0.6, 1))
    return {"files": [asdict(report) for report in reports], "model": model}


def import_files(paths: Sequence[Path], progress: Progress) -> list[FileReport]:
    """Import all the files or, if one is bad, none."""
    files = [(path, recognise(path)) for path in dict.fromkeys(paths)]
    files.sort(key=lambda file: not file[1].holds_recipes)  # ratings name recipes
    generations: dict[str, Generation] = {}
    reports = []
    try:
        for done, (path, layout) in enumerate(files):
            if layout.source.key not in generations:
                generations[layout.source.key] = Generation(layout.source)
            rows = _rows(
                path, layout, jobs.part(progress, done / len(files), (done + 1) / len(files))
            )
            reports.append(_write_hidden(generations[layout.source.key], path, layout, rows))
        progress(1, "Publishing")
    except jobs.JobStopped:
        raise  # another worker may own the hidden rows now; the next import clears them
    except BaseException:
        for generation in generations.values():
            generation.discard()
        raise
    with transaction.atomic():
        for generation in generations.values():
            generation.publish()
    for (path, layout), report in zip(files, reports, strict=True):
        generation = generations[layout.source.key]
        if layout.holds_recipes and report.updated:
            generation.update_recipes(layout.read(path, lambda fraction: None))
        if layout.complete:
            report.retired = generation.retire_missing()
    for generation in generations.values():
        generation.update_ratings()
    return reports


def _rows(path: Path, layout: Format, progress: Progress) -> Iterator[Row]:
    return layout.read(path, lambda fraction: progress(fraction, f"Reading {path.name}"))


def _write_hidden(
    generation: Generation, path: Path, layout: Format, rows: Iterator[Row]
) -> FileReport:
    report = FileReport(path.name, layout.name)
    if layout.holds_recipes:
        generation.add_recipes(rows, report)
    else:
        generation.add_ratings(rows, report)
    if report.added + report.updated + report.unchanged:
        return report
    if report.unknown_recipes:
        raise BadFile(f"{path.name} rates no recipe that we have. Import its recipes with it.")
    first = " The first problem, on {}: {}".format(*report.problems[0]) if report.problems else ""
    raise BadFile(f"{path.name} has no row that we can read.{first}")
