"""Runs every test of ranking quality on one set of interactions."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import numpy as np

from foodsite.recommend.data import UNDATED, Training, day_number
from foodsite.recommend.evaluation import protocols
from foodsite.recommend.evaluation.trial import Trial

FOODCOM_DATES = [date(year, month, 1) for year in (2010, 2011) for month in range(1, 13, 2)]
BASELINES = ("most_rated", "most_rated_lately", "als", "share", "share_histogram", "knn", "content")
MOST_CASES, MOST_COLD_CASES = 10_000, 5000


def default_dates(training: Training) -> list[date]:
    """Food.com's twelve if the data spans them, or else up to twelve in its later half."""
    days = training.events.day[training.events.day != UNDATED]
    if not len(days):
        return []
    first, last = map(day_number, (FOODCOM_DATES[0], FOODCOM_DATES[-1]))
    if days.min() < first and days.max() > last:
        return FOODCOM_DATES
    start = int(np.median(days))
    stop = max(start + 1, int(days.max()) - protocols.LIVE_DAYS + 2)
    step = max(protocols.LIVE_DAYS, -(-(stop - start) // len(FOODCOM_DATES)))
    return [date(1970, 1, 1) + timedelta(day) for day in range(start, stop, step)]


def evaluate(
    training: Training,
    dates: list[date] | None = None,
    *,
    most_cases: int | None = MOST_CASES,
    with_surprise: bool = True,
    progress: Callable[[str], object] = lambda step: None,
) -> dict[str, Any]:
    """Plain data, ready for JSON. A test that the data is too small or undated for gives None."""
    progress("Sampled test")
    split = protocols.sampled_split(training, most_cases)
    sampled, cold, live = Trial(), Trial(), Trial()
    sampled.run(split)
    progress("Test with no ratings from others")
    newcomers = protocols.cold_split(split)
    cold.run(replace(newcomers, cases=newcomers.cases[:MOST_COLD_CASES]), only=("blend", "content"))

    used = []
    for day in sorted(set(default_dates(training) if dates is None else dates)):
        progress(f"Live test at {day}")
        split = protocols.live_split(training, day_number(day))
        live.run(split)
        used += [day.isoformat()] if split.cases else []

    result: dict[str, Any] = {"sampled": sampled.summary(), "live": live.summary()}
    result |= {"cold": cold.summary(), "surprise": None}
    if with_surprise and sampled.cases:
        progress("Surprise algorithms")
        # Surprise is slow to import, and nothing else here needs it.
        from foodsite.recommend.evaluation.paper import compare_with_surprise

        result["surprise"] = compare_with_surprise(training)

    def hit_ratio(test: str, method: str) -> Any:
        return result[test] and result[test]["methods"][method]["hr10"]

    best = max(BASELINES, key=lambda name: hit_ratio("live", name) or 0)
    if result["live"]:
        result["live"] |= {"dates": used, "best_baseline": best}
    headline = {
        "sampled_hr10": hit_ratio("sampled", "blend"),
        "live_hr10": hit_ratio("live", "blend"),
        "live_hr10_best_baseline": hit_ratio("live", best),
    }
    return {"headline": headline, **result}
