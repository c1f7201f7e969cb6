import pytest

from foodsite.datasets import fetching
from tests.trust.administration import administered
from tests.trust.household import furnished


@pytest.fixture(autouse=True)
def no_network(monkeypatch, settings):
    """Whatever is typed as an address, nothing is fetched. Emails stay in memory."""

    def refuse(address):
        raise ValueError("That page cannot be reached.")

    monkeypatch.setattr(fetching, "fetch", refuse)
    settings.EMAIL_URL = "smtp://127.0.0.1"


@pytest.fixture
def home(account):
    return furnished(account, "Quokka")


@pytest.fixture
def admin(db):
    return administered("Winter soups")
