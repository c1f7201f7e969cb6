import shutil

import pytest
from django.test import Client

from foodsite.datasets import builds, store
from foodsite.datasets.preparation import prepare_site
from tests import services
from tests.factories import make_account
from tests.realdata import DATA
from tests.server import Site


def pytest_runtest_setup(item):
    if item.get_closest_marker("realdata") and not DATA.is_dir():
        pytest.skip("the real data sets are not in ../shared/data")
    if "browser" in item.fixturenames:
        services.require("Chromium", shutil.which("chromium"))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Every database test starts with the starter cookbook imported and built."""
    with django_db_blocker.unblock():
        prepare_site()


@pytest.fixture(autouse=True)
def keep_the_first_build(request, monkeypatch):
    """A test's builds are rolled back, so they must not delete the files of the first one."""
    if not request.node.get_closest_marker("prunes_builds"):
        monkeypatch.setattr(store, "keep_only", lambda folders: None)


@pytest.fixture
def rebuild(db):
    return lambda: builds.build(lambda fraction, message: None)


@pytest.fixture
def account(db):
    return make_account("owner")


@pytest.fixture
def outsider(db):
    return make_account("outsider")


@pytest.fixture
def owner_client(account):
    client = Client()
    client.force_login(account.user)
    return client


@pytest.fixture
def outsider_client(outsider):
    client = Client()
    client.force_login(outsider.user)
    return client


@pytest.fixture(scope="session")
def _prepared_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("prepared"))
    done = site.run("prepare")
    assert done.returncode == 0, done.stderr
    return site


@pytest.fixture
def fresh_site(_prepared_site, tmp_path):
    """A site of the test's own, with the starter cookbook built, not yet serving."""
    return _prepared_site.copy(tmp_path / "home")


@pytest.fixture(scope="session")
def served_site(_prepared_site, tmp_path_factory):
    """A real `foodsite` process with the starter cookbook, shared by tests that only add users."""
    with _prepared_site.copy(tmp_path_factory.mktemp("site")).serving() as site:
        yield site
