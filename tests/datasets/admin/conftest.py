import pytest
from django.contrib.auth.models import User

from foodsite.datasets import jobs
from foodsite.datasets.models import Job


@pytest.fixture
def boss(db, client):
    client.force_login(User.objects.create_superuser("boss"))
    return client


@pytest.fixture
def work():
    """Run the queued jobs, as the server's worker would."""

    def run():
        for pk in list(
            Job.objects.filter(state="queued").order_by("pk").values_list("pk", flat=True)
        ):
            jobs.run(pk)

    return run
