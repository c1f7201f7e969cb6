"""Queue jobs, and run them under a lease. Every job is safe to run twice."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from foodsite.datasets.models import Job

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)
HEARTBEAT_SECONDS = 1.0
MOST_ATTEMPTS = 3

Progress = Callable[[float, str], None]
Work = Callable[..., dict[str, Any]]  # called with a Progress and the job's arguments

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


def requeue_expired() -> None:
    expired = Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=timezone.now())
    if expired.exists():
        expired.filter(attempts__gte=MOST_ATTEMPTS).update(
            state=Job.State.FAILED,
            error=f"Its worker stopped {MOST_ATTEMPTS} times. It may have run out of memory.",
            finished_at=timezone.now(),
        )
        expired.update(state=Job.State.QUEUED)


def run_inline(kind: str, show: Progress | None = None, **arguments: Any) -> Job:
    """For commands: run a job in this process, after any that is running elsewhere."""
    running = {"state": Job.State.RUNNING, "attempts": 1}
    while True:
        try:
            with transaction.atomic():
                row = Job.objects.create(
                    kind=kind, arguments=arguments, lease_until=_lease_end(), **running
                )
        except IntegrityError:
            if show:
                show(0, "Waiting for another job to finish")
            time.sleep(1)
            requeue_expired()
        else:
            return _perform(row, show)


def run(job_id: int) -> None:
    """Run a queued job, unless another worker has it or another job is running."""
    try:
        with transaction.atomic():
            claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
                state=Job.State.RUNNING, attempts=F("attempts") + 1, lease_until=_lease_end()
            )
    except IntegrityError:
        return
    if claimed:
        _perform(Job.objects.get(pk=job_id), None)


def _lease_end() -> datetime:
    return timezone.now() + LEASE


def _perform(row: Job, show: Progress | None) -> Job:
    # The attempt number fences off a worker whose lease ran out and was given to another.
    held = Job.objects.filter(pk=row.pk, state=Job.State.RUNNING, attempts=row.attempts)
    outcome: dict[str, Any] = {"state": Job.State.CANCELLED}  # stands if interrupted by Ctrl-C
    try:
        with _heartbeat(held, show) as progress:
            result = _work[row.kind](progress, **row.arguments)
        outcome = {"state": Job.State.DONE, "progress": 1, "message": "", "result": result}
    except JobStopped:
        pass
    except JobError as error:
        outcome = {"state": Job.State.FAILED, "error": str(error)}
    except Exception as error:
        logger.exception("Job %s failed", row)
        outcome = {"state": Job.State.FAILED, "error": f"{type(error).__name__}: {error}"}
    finally:
        held.update(finished_at=timezone.now(), **outcome)
    row.refresh_from_db()
    return row


@contextmanager
def _heartbeat(held: QuerySet[Job], show: Progress | None) -> Iterator[Progress]:
    """Renew the lease and save progress from a thread, so that long steps keep the lease."""
    latest: dict[str, Any] = {}
    finished, lost = threading.Event(), threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            try:
                if not held.update(lease_until=_lease_end(), **latest):
                    lost.set()
            except DatabaseError:
                logger.warning("Could not renew a job's lease", exc_info=True)
                connection.close()
        connection.close()

    def progress(fraction: float, message: str) -> None:
        if lost.is_set():
            raise JobStopped
        latest.update(progress=min(fraction, 1.0), message=message[:200])
        if show:
            show(fraction, message)

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield progress
    finally:
        finished.set()
        thread.join()


def part(progress: Progress, start: float, end: float) -> Progress:
    """Report one stage's 0 to 1 as `start` to `end` of the whole."""
    return lambda fraction, message: progress(start + (end - start) * fraction, message)
