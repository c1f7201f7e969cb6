"""Real commands on real sites, on the database that the suite is running on."""

import json
import sqlite3
import stat
import threading
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests import services
from tests.server import Site
from tests.visitor import Visitor

USERS = "SELECT username FROM auth_user ORDER BY id"

ADD_A_RECIPE_WITH_A_PHOTO = """
from django.core.files.base import ContentFile
from tests.factories import make_account, own_recipe
account = make_account("cook", allergens=["peanuts"], weight_kg=61.5, name="Zoë \\\\ 'x'\\t🍲")
recipe = own_recipe(account, "Crème brûlée", ["200 ml cream"])
recipe.photo.save("pudding.jpg", ContentFile(b"the picture"))
Interaction.objects.create(person=account.person, recipe=recipe, kind=1, date="2026-02-28")
"""


def succeed(site, *words):
    done = site.run(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def everything(site):
    return sorted(
        json.loads(succeed(site, "dumpdata")), key=lambda row: (row["model"], str(row["pk"]))
    )


@pytest.fixture(scope="module")
def backed_up(_prepared_site, tmp_path_factory):
    """A backup file, and every row that it should hold."""
    folder = tmp_path_factory.mktemp("backed-up")
    site = _prepared_site.copy(folder / "home")
    site.shell(ADD_A_RECIPE_WITH_A_PHOTO)
    succeed(site, "backup", folder / "site.zip")
    return folder / "site.zip", everything(site)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_restores_whole_into_an_empty_folder_on_either_database(
    backed_up, tmp_path, database
):
    file, rows = backed_up
    address = services.database_for(tmp_path) if database == "postgres" else ""
    site = Site(tmp_path, DATABASE_URL=address)
    succeed(site, "restore", file)
    assert everything(site) == rows
    photo = "Recipe.objects.get(owner__isnull=False).photo.read().decode()"
    new_user = "User.objects.create(username='next').pk"
    code = f"from foodsite.datasets import builds; print({photo}, builds.is_usable(), {new_user})"
    assert site.shell(code) == "the picture True 2"


def test_only_its_owner_can_read_a_backup(backed_up):
    assert stat.S_IMODE(backed_up[0].stat().st_mode) == 0o600


def test_a_running_site_is_backed_up_and_restored_under_its_visitors(fresh_site, tmp_path):
    site, file, statuses, done = fresh_site, tmp_path / "site.zip", set(), threading.Event()
    with site.serving():
        ada = Visitor(site).sign_up("ada")

        def browse_and_write():
            while not done.wait(0.1):
                statuses.add(ada.get("/recipes/").status_code)
                statuses.add(
                    ada.post(
                        "/profile/", {"units": "us", "week_start": 0, "time_zone": "UTC"}
                    ).status_code
                )

        browsing = threading.Thread(target=browse_and_write)
        browsing.start()
        try:
            succeed(site, "backup", file)
            bob = Visitor(site).sign_up("bob")
            succeed(site, "restore", file)
        finally:
            done.set()
            browsing.join()
        assert statuses == {200, 302}
        assert ada.get("/recipes/").status_code == 200
        assert bob.get("/recipes/").status_code == 302
        Visitor(site).sign_up("cy")
    assert site.rows(USERS) == [("ada",), ("cy",)]
    (kept,) = (site.home / "backups").glob("before-restore-*.zip")
    with ZipFile(kept) as archive:
        before = archive.extract("foodsite.sqlite3", tmp_path)
    assert services.execute(tmp_path / before, USERS) == [("ada",), ("bob",)]


def newer_release(file, target):
    with ZipFile(file) as archive:
        database = archive.extract("foodsite.sqlite3", target.parent)
    with closing(sqlite3.connect(database)) as session, session:
        session.execute(
            "INSERT INTO django_migrations VALUES (9999, 'recipes', '9999_later', '2030-01-01')"
        )
    with ZipFile(target, "w") as archive:
        archive.write(database, "foodsite.sqlite3")


def another_zip(file, target):
    with ZipFile(target, "w") as archive:
        archive.writestr("holiday.txt", "sun")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file, target: target.write_bytes(file.read_bytes()[:5000]), "damaged"),
        (another_zip, "not a Foodsite backup"),
        (newer_release, "newer release"),
        (lambda file, target: None, "No such file"),
    ],
    ids=["cut short", "another zip", "newer release", "missing"],
)
def test_a_bad_backup_is_refused_and_changes_nothing(
    backed_up, fresh_site, tmp_path, spoil, complaint
):
    spoil(backed_up[0], tmp_path / "bad.zip")
    done = fresh_site.run("restore", tmp_path / "bad.zip")
    assert done.returncode == 1
    assert complaint in done.stderr and "Traceback" not in done.stderr
    assert fresh_site.rows(USERS) == []
    assert fresh_site.rows("SELECT 1 FROM datasets_build")


def test_a_backup_replaces_an_older_backup_but_no_other_file(backed_up, fresh_site, tmp_path):
    file = tmp_path / "file"
    file.write_text("my notes")
    assert "not a Foodsite backup" in fresh_site.run("backup", file).stderr
    assert file.read_text() == "my notes"
    file.write_bytes(backed_up[0].read_bytes())
    succeed(fresh_site, "backup", file)
    with ZipFile(file) as archive:
        assert not [name for name in archive.namelist() if "pudding" in name]


def test_a_site_with_a_wrecked_database_can_be_restored(backed_up, tmp_path):
    site = Site(tmp_path, DATABASE_URL="")
    (tmp_path / "foodsite.sqlite3").write_bytes(b"wreckage" * 1000)
    assert "damaged" in succeed(site, "restore", backed_up[0])
    assert site.rows(USERS) == [("cook",)]
    (wreck,) = tmp_path.glob("backups/damaged-*/foodsite.sqlite3")
    assert wreck.read_bytes().startswith(b"wreckage")
