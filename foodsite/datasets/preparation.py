"""Make a data folder ready for use: schema, starter cookbook and a model that this code can read."""

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from foodsite.datasets import builds, jobs
from foodsite.datasets.importing import import_files
from foodsite.datasets.jobs import Progress
from foodsite.datasets.models import Job
from foodsite.datasets.readers import cookbook


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


def prepare_site(show: Progress | None = None, *, build: bool = True) -> None:
    migrate()
    version = cookbook.version()
    loaded = Job.objects.filter(kind="cookbook", state=Job.State.DONE).order_by("pk").last()
    outdated = loaded is None or loaded.arguments["version"] != version
    if outdated:
        run_or_fail("cookbook", show, version=version)
    if build and (outdated or not builds.is_usable()):
        run_or_fail("build", show)


def run_or_fail(kind: str, show: Progress | None, **arguments: object) -> Job:
    job = jobs.run_inline(kind, show, **arguments)
    if job.state != Job.State.DONE:
        raise CommandError(job.error or "The job was cancelled.")
    return job


@jobs.job("cookbook")
def load_cookbook(progress: Progress, version: str) -> dict[str, int]:
    (report,) = import_files([cookbook.FOLDER], progress)
    return {"added": report.added, "updated": report.updated, "retired": report.retired}
