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

from django.db.models import F, Max
from django.dispatch import Signal
from django.utils import timezone

from foodsite.datasets import jobs, store
from foodsite.datasets.jobs import Progress
from foodsite.datasets.models import Build, Job
from foodsite.foods import vocabulary
from foodsite.recipes import derive
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Arrays

REBUILD_AFTER = timedelta(hours=1)
# A request or command that opened a build may go on opening its steps after it is replaced.
KEEP_REPLACED = timedelta(minutes=15)

# Sent after a full build, when every recipe is derived from the current food table.
recipes_settled = Signal()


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
    files = sorted(path for package in packages for path in package.rglob("*.py"))
    files.append(Path(inspect.getfile(vocabulary)))  # it numbers the arrays' columns and bits
    return blake2b(b"".join(path.read_bytes() for path in files), digest_size=16).hexdigest()


@jobs.job("build")
def build(progress: Progress) -> dict[str, Any]:
    rechecking = 0.4 if Recipe.objects.stale().exists() else 0.0
    recheck(jobs.part(progress, 0, rechecking))
    result = build_arrays(jobs.part(progress, rechecking, 1))
    recipes_settled.send(Build)
    return result


def recheck(progress: Progress, most: int | None = None) -> None:
    """Derive stale recipes again: people's own first, then those open to allergic people."""
    stale = Recipe.objects.stale().order_by(F("dataset__abridged").asc(nulls_first=True), "pk")
    ids = list(stale.values_list("pk", flat=True)[:most])
    derive.rederive(jobs.in_batches(ids, progress, "Checking recipes against the food table"))


def build_arrays(progress: Progress) -> dict[str, Any]:
    started_at, clock = timezone.now(), time.monotonic()
    last_interaction = Interaction.objects.aggregate(last=Max("pk"))["last"] or 0
    context = BuildContext(uuid.uuid4().hex, progress)
    try:
        _run_steps(context, progress)
        progress(1, "Publishing the model")
    except BaseException:
        store.delete(context.folder)
        raise
    published = Build.objects.create(
        folder=context.folder,
        started_at=started_at,
        seconds=time.monotonic() - clock,
        code_version=code_version(),
        last_interaction_id=last_interaction,
        statistics=context.statistics,
    )
    store.keep_only(_folders_in_use())
    return {"build": published.pk, "seconds": round(published.seconds, 1), **context.statistics}


def _run_steps(context: BuildContext, progress: Progress) -> None:
    total, done = sum(weight for _, weight in _steps.values()), 0.0
    for name, (step, weight) in _steps.items():
        context.progress = jobs.part(progress, done / total, (done + weight) / total)
        store.save(context.folder, name, step(context))
        context.arrays[name] = store.load(context.folder, name)
        done += weight


def _folders_in_use() -> set[str]:
    """Every build that has been the newest at some moment of the last while."""
    folders = set()
    for row in Build.objects.order_by("-pk").defer("statistics"):
        folders.add(row.folder)
        if row.started_at + timedelta(seconds=row.seconds) < timezone.now() - KEEP_REPLACED:
            break
    return folders


def is_usable() -> bool:
    latest = Build.objects.order_by("pk").last()
    return bool(latest and latest.code_version == code_version() and store.exists(latest.folder))


def is_behind() -> bool:
    """Recipes are stale, or public ones have changed since the newest build."""
    changed = Recipe.objects.published().filter(changed_at__gte=Build.objects.latest().started_at)
    return Recipe.objects.stale().exists() or changed.exists()


def queue_if_due() -> None:
    """Rebuild when recipes have changed, or hourly when there are new interactions."""
    latest = Build.objects.order_by("pk").last()
    hour_ago = timezone.now() - REBUILD_AFTER
    active = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])
    last_job = Job.objects.filter(kind="build", finished_at__gt=hour_ago).order_by("pk").last()
    # A build that failed would only fail again, and one that was cancelled is not wanted yet.
    if latest is None or active.exists() or (last_job and last_job.state != Job.State.DONE):
        return
    new = Interaction.objects.filter(pk__gt=latest.last_interaction_id)
    if is_behind() or (latest.started_at < hour_ago and new.exists()):
        jobs.enqueue("build")
