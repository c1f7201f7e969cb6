"""Who is running a job, and what happens when they stop.

A worker holds a lock, which tells at once if it dies, and a lease, which runs out if it hangs.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from foodsite.datasets import locks
from foodsite.datasets.models import Job

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
HEARTBEAT_SECONDS = 1.0
MOST_ATTEMPTS = 3


class Lease:
    """One attempt at a job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.report: dict[str, Any] = {}  # saved with each renewal
        self._renewed_at = time.monotonic()
        self._lost = False

    def note(self, fraction: float, message: str) -> None:
        new_stage = message != self.report.get("message")
        self.report = {"progress": fraction, "message": message}
        if new_stage:  # such as publishing, which must not wait for a heartbeat to see a cancel
            self._renew()

    def is_lost(self) -> bool:
        # After a stall the job may be another's, and the heartbeat may not have noticed yet.
        if time.monotonic() - self._renewed_at > 2 * HEARTBEAT_SECONDS:
            self._renew()
        return self._lost

    def finish(self, **outcome: Any) -> None:
        _attempt(self.job).update(finished_at=timezone.now(), **outcome)

    def give_back(self) -> None:
        """An orderly stop does not count as a failed attempt."""
        _attempt(self.job).update(state=Job.State.QUEUED, attempts=self.job.attempts - 1)

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        """Renew from a thread, so that long steps keep the lease."""
        if connection.in_atomic_block:  # the thread could not see an uncommitted row
            yield
            return
        finished = threading.Event()
        thread = threading.Thread(target=self._beat, args=[finished], daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _beat(self, finished: threading.Event) -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            try:
                self._renew()
            except DatabaseError as error:
                logger.warning("Could not renew the lease of %s: %s", self.job, error)
                connection.close()
        connection.close()

    def _renew(self) -> None:
        asked_at = time.monotonic()
        if not _attempt(self.job).update(lease_until=timezone.now() + LEASE, **self.report):
            self._lost = True
        self._renewed_at = asked_at


@contextmanager
def claim(choose: Callable[[], Job | None]) -> Iterator[Lease | None]:
    """Take the queued job that `choose` returns, unless some job is being worked on."""
    with ExitStack() as working:
        lease = None
        with locks.held("claim"):
            requeue_abandoned()
            if not is_busy():
                with transaction.atomic():
                    if (job := choose()) and _start(job):
                        working.enter_context(locks.held(_lock_name(job)))
                        lease = Lease(job)
        yield lease


@contextmanager
def paused() -> Iterator[None]:
    """Wait for the running job to stop, and let none start."""
    with locks.held("claim"):
        requeue_abandoned()
        while is_busy():
            time.sleep(0.2)
            requeue_abandoned()
        yield


def is_busy() -> bool:
    """A cancelled job counts until its worker has noticed, since it may still write."""
    stopping = Job.objects.filter(state=Job.State.CANCELLED, lease_until__gt=timezone.now())
    return Job.objects.filter(state=Job.State.RUNNING).exists() or any(map(_is_worked_on, stopping))


def requeue_abandoned() -> None:
    for job in Job.objects.filter(state=Job.State.RUNNING):
        if _is_worked_on(job):
            continue
        if job.attempts < MOST_ATTEMPTS:
            _attempt(job).update(state=Job.State.QUEUED, progress=0, message="")
        else:
            error = f"Its worker stopped {MOST_ATTEMPTS} times. It may have run out of memory."
            Lease(job).finish(state=Job.State.FAILED, error=error)


def _start(job: Job) -> bool:
    started = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING, attempts=job.attempts + 1, lease_until=timezone.now() + LEASE
    )
    job.refresh_from_db()
    return bool(started)


def _attempt(job: Job) -> QuerySet[Job]:
    """The job's row while this attempt has it. The number fences off a worker that lost it."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


def _is_worked_on(job: Job) -> bool:
    in_time = job.lease_until is not None and job.lease_until > timezone.now()
    return in_time and locks.is_held(_lock_name(job))


def _lock_name(job: Job) -> str:
    # Names come round again, or a lock file would be left for every job ever run.
    return f"job-{job.pk % 100}-{job.attempts}"
