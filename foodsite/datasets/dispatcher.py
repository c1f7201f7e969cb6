"""The server's background threads: one hands queued jobs to Celery, one is the embedded worker."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection

from foodsite.celery import app
from foodsite.datasets import builds, jobs
from foodsite.datasets.models import Job
from foodsite.datasets.tasks import run_job

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
RESEND_SECONDS = 10
SCHEDULE_SECONDS = 60


def start() -> None:
    if not settings.REDIS_URL:
        threading.Thread(target=_work, name="worker", daemon=True).start()
    threading.Thread(target=_dispatch_forever, name="dispatcher", daemon=True).start()


def _work() -> None:
    # WorkController, unlike Worker, installs no signal handlers and so can live in a thread.
    app.WorkController(
        pool="solo", without_heartbeat=True, without_mingle=True, without_gossip=True
    ).start()


def _dispatch_forever() -> None:
    last_sent: tuple[int, float] = (0, 0.0)
    next_schedule = 0.0
    while True:
        try:
            if time.monotonic() >= next_schedule:
                next_schedule = time.monotonic() + SCHEDULE_SECONDS
                builds.queue_if_due()
            last_sent = _dispatch(*last_sent)
        except Exception as error:  # the database or the broker is away; the rows keep the work
            logger.warning("Jobs are waiting: %s", error)
            connection.close()
            time.sleep(RESEND_SECONDS)
        time.sleep(POLL_SECONDS)


def _dispatch(sent_id: int, sent_at: float) -> tuple[int, float]:
    """Send the oldest queued job; again after a while, since brokers lose messages."""
    jobs.requeue_expired()
    active = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING]).order_by("pk")
    states = dict(active.values_list("pk", "state"))
    if not states or Job.State.RUNNING in states.values():
        return sent_id, sent_at
    job_id = next(iter(states))
    if job_id == sent_id and time.monotonic() - sent_at < RESEND_SECONDS:
        return sent_id, sent_at
    run_job.delay(job_id)
    return job_id, time.monotonic()
