"""Time every command on grown files: `python -m benchmarks.jobs FILES HOME`.

HOME must be new, unless `--only` leaves out the import. The site is left there for the other
benchmarks.
"""

import argparse
import ast
import csv
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import running
from benchmarks.running import MIB

STEPS = ("import", "build", "start", "analyze", "plan", "backup", "restore", "upkeep")
_RUN = "from foodsite.datasets.preparation import run_or_fail as run; "
_BUILD = _RUN + "run('build', None)"
_UPKEEP = {
    "Count the datasets for the admin": "run('survey', None, build=0)",
    "Recheck all recipes, and build": "Recipe.objects.update(table_version=''); run('build', None)",
    "Remove the dataset, and build": "run('remove', None, dataset='foodcom')",
}
_ANALYSED, _PLANNED = 5000, 50
_NEEDS = (
    {},
    {"conditions": ["diabetes", "hypertension"]},
    {"allergens": ["peanuts"]},
    {"diets": ["vegetarian"]},
    {"allergens": ["milk"], "allow_abridged": True},
)

Row = tuple[str, str, str, str, str]


def measure(name: str, budget: str, home: Path, *words: object, show: bool = False) -> Row:
    """Memory is the most that the command and its children held together."""
    began, peak = time.perf_counter(), 0
    ticks = count()
    process = running.start(home, *words, stdout=sys.stderr if show else subprocess.DEVNULL)
    try:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            if next(ticks) % 20 == 0:  # finding children reads every process's entry
                with suppress(psutil.NoSuchProcess):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
    except KeyboardInterrupt:
        process.terminate()
        raise
    seconds, (_, status, usage) = time.perf_counter() - began, ended
    if status:
        sys.exit(f"{name} failed.")
    cpu, peak = usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss * 1024)
    return name, f"{seconds:.1f}", f"{cpu:.1f}", f"{peak / MIB:,.0f}", budget


def _start(home: Path, port: int) -> Row:
    with running.serving(home, port) as server:
        cpu, memory = server.cpu_seconds(), server.process.memory_info().rss / MIB
        seconds = server.seconds_to_start
    return "Start, until ready", f"{seconds:.1f}", f"{cpu:.1f}", f"{memory:,.0f}", "3 s"


def _write_inputs(files: Path, scratch: Path) -> None:
    with (files / "RAW_recipes.csv").open(newline="", encoding="utf-8") as file:
        lists = [row["ingredients"] for row in islice(csv.DictReader(file), _ANALYSED)]
    recipes = [{"ingredients": ast.literal_eval(text), "servings": 4} for text in lists]
    weeks = [
        {"kcal": random.Random(seed).randrange(1600, 2800), "seed": seed}
        | _NEEDS[seed % len(_NEEDS)]
        for seed in range(_PLANNED)
    ]
    for name, lines in (("recipes", recipes), ("week", weeks[:1]), ("weeks", weeks)):
        (scratch / name).write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def rows(files: Path, home: Path, steps: list[str], port: int, scratch: Path) -> Iterator[Row]:
    raw = sorted(files.glob("RAW_*.csv"))
    if "import" in steps:
        yield measure("`prepare` an empty folder", "", home, "prepare")
        (home / running.MARKER).touch()
        budget = "180 s + the build, 2,048 MiB"
        yield measure("`import_data`, with its build", budget, home, "import_data", *raw, show=True)
    if "build" in steps:
        yield measure("The build alone", "120 s, 2,048 MiB", home, "shell", "--command", _BUILD)
    if "start" in steps:
        yield _start(home, port)
    _write_inputs(files, scratch)
    if "analyze" in steps:
        yield measure(f"`analyze`, {_ANALYSED:,} recipes", "", home, "analyze", scratch / "recipes")
    if "plan" in steps:
        yield measure("`plan`, one week", "", home, "plan", scratch / "week")
        yield measure(f"`plan`, {_PLANNED} weeks", "0.2 s a week", home, "plan", scratch / "weeks")
    if {"backup", "restore", "upkeep"} & set(steps):
        yield measure("`backup`", "", home, "backup", scratch / "backup", show=True)
    copy = scratch / "new"
    if {"restore", "upkeep"} & set(steps):
        yield measure("`restore` to a new folder", "", copy, "restore", scratch / "backup")
    if "upkeep" in steps:
        yield measure("`import_data` again, with its build", "", copy, "import_data", *raw)
        for name, code in _UPKEEP.items():
            yield measure(name, "", copy, "shell", "--command", _RUN + code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, help="the folder that benchmarks.grow wrote")
    parser.add_argument("home", type=Path)
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--port", type=int, default=running.PORT)
    options = parser.parse_args()
    if "import" in options.only and options.home.exists():
        parser.error(f"{options.home} exists, and a first import needs a new folder.")
    with TemporaryDirectory() as scratch:
        running.print_table(
            ["Command", "Seconds", "CPU seconds", "Peak MiB", "Budget"],
            rows(options.files, options.home, options.only, options.port, Path(scratch)),
        )
    size = sum(path.stat().st_size for path in options.home.rglob("*") if path.is_file())
    print(f"\nThe data folder holds {size / MIB:,.0f} MiB. {running.conditions()}")


if __name__ == "__main__":
    main()
