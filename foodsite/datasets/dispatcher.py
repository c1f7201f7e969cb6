"""The server's background work: handing queued jobs to Celery, and the embedded worker."""

import logging
import threading
import time
from typing import NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from foodsite.celery import app
from foodsite.datasets import builds, leases
from foodsite.datasets.models import Job
from foodsite.datasets.tasks import run_job

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
RESEND_SECONDS = 10
SCHEDULE_SECONDS = 60
TIDY_SECONDS = 24 * 3600


class Dispatcher:
    def __init__(self) -> None:
        self._sent: tuple[int, int] | None = None  # a job's id and its attempts so far
        self._resend_at = 0.0
        self._schedule_at = 0.0
        self._tidy_at = 0.0

    def run_forever(self) -> NoReturn:
        if not settings.REDIS_URL:
            threading.Thread(target=_work, name="worker", daemon=True).start()
        while True:
            try:
                self.step()
            except Exception as error:  # the database or the broker is away; the rows keep the work
                logger.warning("Jobs are waiting: %s", error)
                connection.close()
                time.sleep(RESEND_SECONDS)
            time.sleep(POLL_SECONDS)

    def step(self) -> None:
        """Send the oldest queued job; again after a while, since brokers lose messages."""
        now = time.monotonic()
        leases.requeue_abandoned()
        if now >= self._schedule_at:
            self._schedule_at = now + SCHEDULE_SECONDS
            builds.queue_if_due()
        if now >= self._tidy_at:
            self._tidy_at = now + TIDY_SECONDS
            SessionStore.clear_expired()
        queued = Job.objects.filter(state=Job.State.QUEUED).order_by("pk")
        oldest = queued.values_list("pk", "attempts").first()
        if oldest is None or (oldest == self._sent and now < self._resend_at) or leases.is_busy():
            return
        # Messages expire, or a worker that starts late would wade through all the repeats.
        run_job.apply_async([oldest[0]], expires=2 * RESEND_SECONDS)
        self._sent, self._resend_at = oldest, now + RESEND_SECONDS


def _work() -> None:
    # WorkController, unlike Worker, installs no signal handlers and so can live in a thread.
    app.WorkController(
        pool="solo", without_heartbeat=True, without_mingle=True, without_gossip=True
    ).start()
