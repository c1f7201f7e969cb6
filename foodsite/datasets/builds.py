"""The build job: run every registered step, then publish all their arrays at once."""

import inspect
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from django.db.models import Max
from django.utils import timezone

from foodsite.datasets import jobs, store
from foodsite.datasets.jobs import Progress
from foodsite.datasets.models import Build, Job
from foodsite.foods.foodtable import load_table
from foodsite.recipes import bulk, derive
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Arrays

REBUILD_AFTER = timedelta(hours=1)
# Requests that opened the previous build may still be reading it.
BUILDS_KEPT = 2


@dataclass
class BuildContext:
    folder: str
    progress: Progress
    arrays: dict[str, Arrays] = field(default_factory=dict)  # what earlier steps returned
    shared: dict[str, Any] = field(default_factory=dict)  # what they pass on without storing it
    statistics: dict[str, Any] = field(default_factory=dict)


Step = Callable[[BuildContext], Arrays]
_steps: dict[str, tuple[Step, float]] = {}


def register_step(name: str, step: Step, weight: float = 1) -> None:
    """Steps run in the order of INSTALLED_APPS. `weight` is the step's share of the time."""
    _steps[name] = (step, weight)


@cache
def code_version() -> str:
    """Changes with the code that writes arrays, so that an upgrade never reads old layouts."""
    packages = {Path(inspect.getfile(step)).parent for step, _ in _steps.values()}
    packages.add(Path(__file__).parents[1] / "recommend")
    digest = blake2b(load_table().version.encode(), digest_size=16)
    for path in sorted(path for package in packages for path in package.glob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


@jobs.job("build")
def build(progress: Progress) -> dict[str, Any]:
    refreshing = 0.4 if Recipe.objects.stale().exists() else 0.0
    _rederive_stale(jobs.part(progress, 0, refreshing))
    started_at, clock = timezone.now(), time.monotonic()
    last_interaction = Interaction.objects.aggregate(last=Max("pk"))["last"] or 0
    context = BuildContext(uuid.uuid4().hex, progress)
    total, done = sum(weight for _, weight in _steps.values()), 0.0
    building = jobs.part(progress, refreshing, 1)
    for name, (step, weight) in _steps.items():
        context.progress = jobs.part(building, done / total, (done + weight) / total)
        store.save(context.folder, name, step(context))
        context.arrays[name] = store.load(context.folder, name)
        done += weight
    progress(1, "Publishing the model")
    published = Build.objects.create(
        folder=context.folder,
        started_at=started_at,
        seconds=time.monotonic() - clock,
        code_version=code_version(),
        last_interaction_id=last_interaction,
        statistics=context.statistics,
    )
    store.keep_only(
        set(Build.objects.order_by("-pk").values_list("folder", flat=True)[:BUILDS_KEPT])
    )
    return {"build": published.pk, "seconds": round(published.seconds, 1), **context.statistics}


def _rederive_stale(progress: Progress) -> None:
    stale = list(Recipe.objects.stale().values_list("pk", flat=True))
    for done, ids in enumerate(bulk.batched(stale, 500)):
        progress(done * 500 / len(stale), "Checking recipes against the food table")
        derive.rederive(ids)


def is_usable() -> bool:
    latest = Build.objects.order_by("pk").last()
    return bool(latest and latest.code_version == code_version() and store.exists(latest.folder))


def queue_if_due() -> None:
    """Rebuild when recipes are stale, or hourly when there are new interactions."""
    latest = Build.objects.order_by("pk").last()
    hour_ago = timezone.now() - REBUILD_AFTER
    recent = Job.objects.filter(kind="build", created_at__gt=hour_ago)
    if latest is None or recent.exclude(state=Job.State.DONE).exists():
        return
    new = Interaction.objects.filter(pk__gt=latest.last_interaction_id)
    if Recipe.objects.stale().exists() or (latest.started_at < hour_ago and new.exists()):
        jobs.enqueue("build")
