import pytest

from tests.travel.cookbook import dishes_of, eat


@pytest.fixture
def traveller(account, owner_client):
    """The owner's browser, with a Japanese home diet."""
    eat(account, dishes_of("japanese"))
    return owner_client
