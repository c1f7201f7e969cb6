"""The one road from files to rows: recognise, write hidden, publish, build."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import transaction

from foodsite.datasets import builds, jobs
from foodsite.datasets.destination import destinations
from foodsite.datasets.generation import Generation
from foodsite.datasets.jobs import Progress
from foodsite.datasets.readers import Part, recognise
from foodsite.datasets.readers.base import BadFile, Source
from foodsite.datasets.report import FileReport


@jobs.job("import")
def import_and_build(progress: Progress, files: list[str], dataset: str = "") -> dict[str, Any]:
    reports = import_files([Path(name) for name in files], jobs.part(progress, 0, 0.6), dataset)
    model = builds.build(jobs.part(progress, 0.6, 1))
    return {"files": [asdict(report) for report in reports], "model": model}


@contextmanager
def recognise_all(paths: Sequence[Path]) -> Iterator[list[Part]]:
    with ExitStack() as stack:
        found = [stack.enter_context(recognise(path)) for path in dict.fromkeys(paths)]
        parts = [part for parts in found for part in parts]
        yield sorted(parts, key=lambda part: not part.format.holds_recipes)  # ratings name recipes


def import_files(paths: Sequence[Path], progress: Progress, dataset: str = "") -> list[FileReport]:
    """Import all the files or, if one is bad, none."""
    with recognise_all(paths) as parts, _collecting_rarely():
        return _import(list(zip(parts, destinations(parts, dataset), strict=True)), progress)


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Rows hold no cycles, yet the garbage collector would spend a fifth of the time on them."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _import(parts: list[tuple[Part, Source]], progress: Progress) -> list[FileReport]:
    generations: dict[str, Generation] = {}
    reports = []
    try:
        for done, (part, source) in enumerate(parts):
            if source.key not in generations:
                generations[source.key] = Generation(source)
            share = jobs.part(progress, done / len(parts), (done + 1) / len(parts))
            reports.append(_write_hidden(generations[source.key], part, share))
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
    for (part, source), report in zip(parts, reports, strict=True):
        if part.format.holds_recipes and report.updated:
            generations[source.key].update_recipes(part.rows())
        if part.format.complete:
            report.retired = generations[source.key].retire_missing()
    for generation in generations.values():
        generation.update_ratings()
    return reports


def _write_hidden(generation: Generation, part: Part, progress: Progress) -> FileReport:
    report = FileReport(part.name, part.format.name, dataset=generation.dataset.key)
    while part.bundle.unread:
        report.note(part.bundle.unread.pop(0), "This file is not one that we read.")
    rows = part.rows(lambda fraction: progress(fraction, f"Reading {part.name}"))
    if part.format.holds_recipes:
        generation.add_recipes(rows, report)
    else:
        generation.add_ratings(rows, report)
    if report.added + report.updated + report.unchanged:
        return report
    if report.unknown_recipes:
        raise BadFile(f"{part.name} rates no recipe that we have. Import its recipes with it.")
    raise BadFile(report.nothing_read())
