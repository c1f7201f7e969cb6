"""Run journeys for each kind of person, and report them against their budgets."""

import pstats
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from django.core.exceptions import ObjectDoesNotExist
from django.urls import URLResolver, get_resolver

from benchmarks import people, running
from benchmarks.browsing import Browser, Failed, Timings
from benchmarks.journeys import accounts, administering, planning, recipes, shopping, travelling

Journey = Callable[[Browser], None]

FOR_EVERY_KIND = [
    journey
    for app in (recipes, planning, shopping, travelling, accounts)
    for journey in app.JOURNEYS
]
FOR_ONE = [*administering.JOURNEYS, *accounts.FOR_ANYONE]
_PROFILE_LINES = 40
_WORTH_SHOWING = r"^(?!.*(middleware|/django/|functools))|shortcuts.*render|execute_sql"


def run(browsers: dict[str, Browser], journeys: Sequence[Journey], runs: int) -> Counter[str]:
    """Each journey runs once untimed, which loads its templates and pages its arrays in."""
    failures: Counter[str] = Counter()
    for journey in journeys:
        print(journey.__name__, end=" ", file=sys.stderr, flush=True)
        for kind, browser in browsers.items():
            people.wait_for_jobs()
            kept = browser.timings
            for number in range(runs + 1):
                browser.timings = kept if number else type(kept)(Timings)
                try:
                    journey(browser)
                except (Failed, ObjectDoesNotExist) as failure:
                    failures[f"{journey.__name__}, {kind}: {failure}"] += 1
                people.forget_clicks(browser.account)
    print(file=sys.stderr)
    return failures


def _cell(timings: Timings | None) -> str:
    if not timings or not timings.wall:
        return ""
    median, slow = np.percentile(timings.wall, [50, 95])
    figures = f"{median:,.0f} / {slow:,.0f}"
    if timings.budget and (median > timings.budget or slow > 2 * timings.budget):
        figures = f"**{figures}**"
    return f"{figures} ({np.median(timings.cpu):,.0f})"


def _labels(browsers: dict[str, Browser]) -> dict[str, int | None]:
    rows = [row for browser in browsers.values() for row in browser.timings.items()]
    return {label: timings.budget for label, timings in rows if label and timings.wall}


def print_timings(browsers: dict[str, Browser]) -> None:
    running.print_table(
        ["Click", "Budget", *map(str.capitalize, browsers)],
        [
            [label, budget or "", *(_cell(b.timings.get(label)) for b in browsers.values())]
            for label, budget in _labels(browsers).items()
        ],
    )
    print()


def print_profiles(browsers: dict[str, Browser]) -> None:
    for label in _labels(browsers):
        timed = [b.timings[label] for b in browsers.values() if b.timings[label].wall]
        print(f"## {label}: {sum(len(timings.wall) for timings in timed)} clicks")
        profile = pstats.Stats(*(timings.profile for timings in timed)).sort_stats("cumulative")
        profile.print_stats(_WORTH_SHOWING, _PROFILE_LINES)


def _is_stock(view: Callable) -> bool:
    """Django's admin gives every model history, add and delete pages, even when they are shut."""
    return view.__module__.startswith("django.contrib.admin") and "changelist" not in view.__name__


def url_names(resolver: URLResolver | None = None, prefix: str = "") -> Iterator[str]:
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from url_names(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        elif entry.name and not (prefix and _is_stock(entry.callback)):
            yield prefix + entry.name
