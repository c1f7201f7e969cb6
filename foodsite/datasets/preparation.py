"""Make a data folder ready: schema, starter cookbook and a model that this code can read."""

from django.core.management import CommandError

from foodsite.datasets import builds, jobs, leases, locks, schema
from foodsite.datasets.importing import import_files
from foodsite.datasets.jobs import Progress
from foodsite.datasets.models import Job
from foodsite.datasets.readers import cookbook
from foodsite.recipes.models import Recipe

# A site with no more recipes than this is rechecked and rebuilt in seconds.
QUICK_RECIPES = 5000


def prepare_site(show: Progress | None = None, *, build: bool = True, hurry: bool = False) -> None:
    """With `hurry`, a large site does only what it needs to serve safely, and queues the rest."""
    schema.migrate()
    with locks.held("prepare"):
        if not _has_cookbook():
            run_or_fail("cookbook", show, version=cookbook.version())
        if not build or _has_model():
            return
        if hurry and Recipe.objects.count() > QUICK_RECIPES:
            # Stale recipes count as "not checked" meanwhile, so nobody is offered one unsafely.
            run_or_fail("stopgap", show)
            if builds.is_behind():
                jobs.enqueue("build")
        else:
            run_or_fail("build", show)


def is_prepared() -> bool:
    return schema.is_current() and _has_cookbook() and _has_model()


def run_or_fail(kind: str, show: Progress | None, **arguments: object) -> Job:
    job = jobs.run_inline(kind, show, **arguments)
    if job.state != Job.State.DONE:
        raise CommandError(job.error or "The job was cancelled.")
    return job


def _has_cookbook() -> bool:
    loaded = Job.objects.filter(kind="cookbook", state=Job.State.DONE).order_by("pk").last()
    return loaded is not None and loaded.arguments["version"] == cookbook.version()


def _has_model() -> bool:
    if not builds.is_usable():
        return False
    leases.requeue_abandoned()
    # A job that is changing recipes elsewhere will see to the model.
    return leases.is_busy() or not builds.is_behind()


@jobs.job("cookbook")
def load_cookbook(progress: Progress, version: str) -> dict[str, int]:
    (report,) = import_files([cookbook.FOLDER], progress)
    return {"added": report.added, "updated": report.updated, "retired": report.retired}


@jobs.job("stopgap")
def make_servable(progress: Progress) -> dict[str, object]:
    builds.recheck(jobs.part(progress, 0, 0.1), most=QUICK_RECIPES)
    return {} if builds.is_usable() else builds.build_arrays(jobs.part(progress, 0.1, 1))
