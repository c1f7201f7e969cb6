"""Queue jobs, and run them one at a time. Every job is safe to run twice."""

import logging
import time
from collections.abc import Callable, Iterator
from itertools import batched
from typing import Any

from django.utils import timezone

from foodsite.datasets import leases
from foodsite.datasets.models import Job

logger = logging.getLogger(__name__)

Progress = Callable[[float, str], None]
Work = Callable[..., dict[str, Any]]  # called with a Progress and the job's arguments

_ROWS_PER_BATCH = 500

_work: dict[str, Work] = {}


class JobError(Exception):
    """A failure whose message is written for the administrator."""


class JobStopped(Exception):
    """The job was cancelled, or its lease went to another worker."""


def job(kind: str) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        _work[kind] = work
        return work

    return register


def enqueue(kind: str, **arguments: Any) -> Job:
    """The server's dispatcher sends queued jobs to Celery. A waiting twin is reused."""
    waiting = Job.objects.filter(kind=kind, state=Job.State.QUEUED)
    twin = next((row for row in waiting if row.arguments == arguments), None)
    return twin or Job.objects.create(kind=kind, arguments=arguments)


def cancel(job_id: int) -> None:
    Job.objects.filter(pk=job_id, state__in=[Job.State.QUEUED, Job.State.RUNNING]).update(
        state=Job.State.CANCELLED, finished_at=timezone.now()
    )


def run_inline(kind: str, show: Progress | None = None, **arguments: Any) -> Job:
    """For commands: run a job in this process, after any that is running elsewhere."""
    while True:
        with leases.claim(lambda: enqueue(kind, **arguments)) as lease:
            if lease:
                try:
                    return _perform(lease, show)
                except KeyboardInterrupt:
                    cancel(lease.job.pk)
                    raise
        if show:
            show(0, "Waiting for another job to finish")
        time.sleep(0.5)


def run(job_id: int) -> None:
    """Run a queued job, unless another worker has it or another job is running."""
    with leases.claim(Job.objects.filter(pk=job_id).first) as lease:
        if lease:
            try:
                _perform(lease, None)
            except KeyboardInterrupt:  # the site is being stopped, not the job
                lease.give_back()
                raise


def _perform(lease: leases.Lease, show: Progress | None) -> Job:
    def progress(fraction: float, message: str) -> None:
        lease.note(min(fraction, 1.0), message[:200])
        if lease.is_lost():
            raise JobStopped
        if show:
            show(fraction, message)

    row = lease.job
    try:
        with lease.heartbeat():
            result = _work[row.kind](progress, **row.arguments)
        lease.finish(state=Job.State.DONE, progress=1, message="", result=result)
    except JobStopped:
        pass
    except JobError as error:
        lease.finish(state=Job.State.FAILED, error=str(error))
    except Exception as error:
        logger.exception("Job %s failed", row)
        lease.finish(state=Job.State.FAILED, error=f"{type(error).__name__}: {error}")
    row.refresh_from_db()
    return row


def part(progress: Progress, start: float, end: float) -> Progress:
    """Report one stage's 0 to 1 as `start` to `end` of the whole."""
    return lambda fraction, message: progress(start + (end - start) * fraction, message)


def in_batches(ids: list[int], progress: Progress, message: str) -> Iterator[tuple[int, ...]]:
    for done, batch in enumerate(batched(ids, _ROWS_PER_BATCH)):
        progress(done * _ROWS_PER_BATCH / len(ids), message)
        yield batch
