from datetime import timedelta

import pytest
from django.utils import timezone

from foodsite.datasets import builds, dispatcher, jobs, leases
from foodsite.datasets.models import Job

pytestmark = pytest.mark.django_db
State = Job.State


@pytest.fixture
def define(monkeypatch):
    """Make `work` the job of kind "trial"."""
    return lambda work: monkeypatch.setitem(jobs._work, "trial", work)


@pytest.fixture
def checks_every_report(monkeypatch):
    monkeypatch.setattr(leases, "HEARTBEAT_SECONDS", 0)


def reloaded(job):
    return Job.objects.get(pk=job.pk)


def run_out_lease(job):
    Job.objects.filter(pk=job.pk).update(lease_until=timezone.now() - timedelta(seconds=1))


def test_a_job_gets_its_arguments_and_keeps_its_result(define):
    define(lambda progress, number: {"double": 2 * number})
    job = jobs.enqueue("trial", number=21)
    jobs.run(job.pk)
    job = reloaded(job)
    assert (job.state, job.result, job.progress) == (State.DONE, {"double": 42}, 1)


def test_a_repeated_message_does_not_repeat_the_work(define):
    runs = []
    define(lambda progress: runs.append(1) or {})
    job = jobs.enqueue("trial")
    jobs.run(job.pk)
    jobs.run(job.pk)
    jobs.run(job.pk + 1000)
    assert runs == [1]


def test_a_waiting_twin_is_reused_by_the_queue_and_by_commands(define):
    define(lambda progress, number: {})
    first = jobs.enqueue("trial", number=1)
    assert jobs.enqueue("trial", number=1) == first
    assert jobs.enqueue("trial", number=2) != first
    assert jobs.run_inline("trial", number=1) == first


@pytest.mark.parametrize(
    ("error", "shown"),
    [(jobs.JobError("The file is empty."), "The file is empty."), (KeyError("x"), "KeyError: 'x'")],
)
def test_a_failure_is_recorded_and_does_not_block_the_next_job(define, error, shown):
    def fail(progress):
        raise error

    define(fail)
    failed = jobs.run_inline("trial")
    assert (failed.state, failed.error) == (State.FAILED, shown)
    define(lambda progress: {})
    assert jobs.run_inline("trial").state == State.DONE


def test_jobs_take_turns(define):
    define(lambda progress, number: {})
    first, second = jobs.enqueue("trial", number=1), jobs.enqueue("trial", number=2)
    with leases.claim(lambda: first) as lease:
        assert lease
        jobs.run(second.pk)
    assert reloaded(second).state == State.QUEUED


def test_progress_is_saved(define, checks_every_report):
    def work(progress):
        jobs.part(progress, 0.5, 1)(0.5, "Stirring")
        return {"seen": Job.objects.values_list("progress", "message").get(state=State.RUNNING)}

    define(work)
    assert jobs.run_inline("trial").result == {"seen": [0.75, "Stirring"]}


def test_a_job_cancelled_in_the_queue_never_runs(define):
    define(lambda progress: pytest.fail("It ran"))
    job = jobs.enqueue("trial")
    jobs.cancel(job.pk)
    jobs.run(job.pk)
    assert reloaded(job).state == State.CANCELLED


def test_a_job_cancelled_between_heartbeats_starts_no_new_stage(define):
    job, seen = jobs.enqueue("trial"), []

    def work(progress):
        progress(0.9, "Stirring")
        jobs.cancel(job.pk)
        progress(1, "Publishing")
        seen.append("published")

    define(work)
    jobs.run(job.pk)
    assert (seen, reloaded(job).state) == ([], State.CANCELLED)


def test_a_cancelled_job_holds_back_the_next_until_it_has_stopped(define, checks_every_report):
    job, seen = jobs.enqueue("trial"), []

    def work(progress):
        jobs.cancel(job.pk)
        seen.append(leases.is_busy())
        progress(0.5, "")
        seen.append("went on")

    define(work)
    jobs.run(job.pk)
    assert (seen, reloaded(job).state, leases.is_busy()) == ([True], State.CANCELLED, False)


def test_a_job_whose_worker_has_gone_is_queued_again_without_waiting_for_the_lease():
    job = jobs.enqueue("trial")
    with leases.claim(lambda: job):
        leases.requeue_abandoned()
        assert reloaded(job).state == State.RUNNING
    leases.requeue_abandoned()
    assert reloaded(job).state == State.QUEUED


def test_a_hung_worker_loses_its_job_and_cannot_overwrite_the_outcome(define, checks_every_report):
    define(lambda progress: {"by": "second"})
    job = jobs.enqueue("trial")
    with leases.claim(lambda: job) as hung:
        run_out_lease(job)
        jobs.run(job.pk)
        assert hung.is_lost()
        hung.finish(state=State.FAILED, result={"by": "first"})
    job = reloaded(job)
    assert (job.state, job.result, job.attempts) == (State.DONE, {"by": "second"}, 2)


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    job = jobs.enqueue("trial")
    for _ in range(leases.MOST_ATTEMPTS):
        with leases.claim(lambda: reloaded(job)) as lease:
            assert lease
    leases.requeue_abandoned()
    assert reloaded(job).state == State.FAILED
    assert "memory" in reloaded(job).error


def test_ctrl_c_cancels_a_commands_job_but_returns_a_workers_to_the_queue(define):
    def interrupted(progress):
        raise KeyboardInterrupt

    define(interrupted)
    job = jobs.enqueue("trial")
    with pytest.raises(KeyboardInterrupt):
        jobs.run(job.pk)
    assert (reloaded(job).state, reloaded(job).attempts) == (State.QUEUED, 0)
    with pytest.raises(KeyboardInterrupt):
        jobs.run_inline("trial")
    assert reloaded(job).state == State.CANCELLED


def test_the_dispatcher_sends_the_oldest_job_and_again_if_the_message_is_lost(monkeypatch):
    sent, clock = [], [0.0]
    monkeypatch.setattr(dispatcher.run_job, "apply_async", lambda ids, **_: sent.extend(ids))
    monkeypatch.setattr(dispatcher.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(builds, "queue_if_due", lambda: None)
    oldest, _ = jobs.enqueue("trial", number=1), jobs.enqueue("trial", number=2)
    sender = dispatcher.Dispatcher()
    sender.step()
    sender.step()
    assert sent == [oldest.pk]
    clock[0] += dispatcher.RESEND_SECONDS
    sender.step()
    assert sent == [oldest.pk, oldest.pk]
