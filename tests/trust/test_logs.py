"""A failure is logged with where it happened, and with nobody's health.

Pages that work are walked in test_every_url.py.
"""

import pytest
from django.db import transaction
from django.urls import reverse

from foodsite.accounts.models import Eater
from foodsite.datasets import builds, jobs
from foodsite.datasets.models import Job
from tests.trust.health import EATER, health_in, health_in_addresses
from tests.trust.household import planned
from tests.trust.requesting import send


@pytest.fixture
def home(account):
    home = planned(account)
    home.post("eater", account.eaters.get().pk, **EATER)
    return home


def quoting_a_value(*args, **kwargs):
    facts = vars(Eater.objects.get())
    try:
        {}[str(facts)]
    except KeyError as error:
        raise ValueError(f"Bad eater: {facts}") from error


def breaking_a_constraint(*args, **kwargs):
    """PostgreSQL's message quotes the whole row."""
    with transaction.atomic():
        Eater.objects.update(sex=None)


@pytest.mark.parametrize(
    ("fault", "kind"), [(quoting_a_value, "KeyError"), (breaking_a_constraint, "IntegrityError")]
)
def test_a_failing_request(home, monkeypatch, caplog, fault, kind):
    monkeypatch.setattr(Eater, "save", fault)
    answer = send(home, reverse("eater", args=[Eater.objects.get().pk]), EATER)
    assert answer.status == 500
    assert all(word in caplog.text for word in (kind, "in edit_eater", f"in {fault.__name__}"))
    assert health_in(caplog.text + answer.text) == []
    assert health_in_addresses([answer]) == set()


def test_a_failing_job(home, monkeypatch, caplog):
    monkeypatch.setattr(builds, "build_arrays", quoting_a_value)
    assert jobs.run_inline("build").state == Job.State.FAILED
    assert "ValueError" in caplog.text and "in quoting_a_value" in caplog.text
    assert health_in(caplog.text) == []


def test_a_fault_of_the_machine_keeps_its_message(home, monkeypatch, caplog):
    def disk_full(progress):
        raise OSError("No space left on device")

    monkeypatch.setattr(builds, "build_arrays", disk_full)
    jobs.run_inline("build")
    assert "OSError: No space left on device" in caplog.text
