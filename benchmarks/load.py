"""Many people at once, while the model is rebuilt: `python -m benchmarks.load HOME`."""

import argparse
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np

from benchmarks import running

BUDGET_MS = 500
# Of every 25 people, one is a heavy rater and six are new.
_KINDS = ["heavy", *["new", "typical", "typical", "typical"] * 6]


def _rebuild_during(visits: list[Future]) -> tuple[str, bool]:
    """Queue one build after another until the visits end."""
    from benchmarks import people
    from foodsite.datasets import jobs
    from foodsite.datasets.models import Job

    queued, building = [], []
    while wait(visits, timeout=1).not_done:
        if not people.active_jobs().exists():
            queued.append(jobs.enqueue("build").pk)
        building.append(people.active_jobs().filter(kind="build", state="running").exists())
    states = Counter(Job.objects.filter(pk__in=queued).values_list("state", flat=True))
    for pk in queued:
        jobs.cancel(pk)
    summary = (
        f"A build was running for {np.mean(building):.0%} of the time; "
        f"{states['done']} finished and {states['failed']} failed."
    )
    return summary, any(building) and not states["failed"]


def _report(visitors: list, seconds: float) -> bool:
    by_click = defaultdict(list)
    for visitor in visitors:
        for label, timings in visitor.timings.items():
            by_click[label or "Tap usual dishes"] += timings.wall
    every = [wall for walls in by_click.values() for wall in walls]
    running.print_table(
        ["Click", "Count", "Median ms", "95th percentile", "Slowest"],
        [
            [label, len(walls), *(f"{ms:,.0f}" for ms in np.percentile(walls, [50, 95, 100]))]
            for label, walls in [("**All**", every), *sorted(by_click.items())]
            if walls
        ],
    )
    errors = sum((visitor.errors for visitor in visitors), Counter())
    writes = [found for visitor in visitors for found in visitor.writes()]
    slow = np.percentile(every, 95)
    print(
        f"\n{len(visitors)} people, {seconds:.0f} s, {len(every) / seconds:.1f} clicks a second: "
        f"{errors.total()} errors, {writes.count(False)} of {len(writes):,} checked writes lost, "
        f"95th percentile {slow:,.0f} ms against {BUDGET_MS}."
    )
    for error, count in errors.most_common():
        print(f"- {count} times: {error}")
    return not errors and all(writes) and slow <= BUDGET_MS


def load(server: running.Server, count: int, seconds: float) -> bool:
    from benchmarks import crowd, people

    with people.tidied_away():
        people.wait_for_jobs()
        for foreign in (False, True):
            people.recipes(foreign=foreign)  # sampled now, and not by fifty threads at once
        visitors = []
        for number in range(count):
            account = people.make_account(_KINDS[number % len(_KINDS)], number)
            visitors.append(crowd.Visitor(server, account, number))
            visitors[-1].post("", None, "plan_week", account.today())
        began, cpu = time.monotonic(), server.cpu_seconds()
        with ThreadPoolExecutor(count) as pool:
            visits = [pool.submit(visitor.visit, seconds) for visitor in visitors]
            builds, built = _rebuild_during(visits)
        for visit in visits:
            visit.result()
        elapsed, cpu = time.monotonic() - began, server.cpu_seconds() - cpu
        passed = _report(visitors, elapsed)
        print(f"{builds} The server used {cpu:.0f} s of CPU time, and has {server.memory()}.")
    return passed and built


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="a site that benchmarks.jobs made")
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--port", type=int, default=running.PORT)
    options = parser.parse_args()
    running.open_database(options.home)
    with running.serving(options.home, options.port) as server:
        passed = load(server, options.people, options.seconds)
    print(running.conditions())
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
