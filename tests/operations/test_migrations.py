import pytest
from django.core.management import call_command

from tests import services
from tests.server import Site

SESSION_TABLE = "SELECT name FROM sqlite_master WHERE name = 'django_session'"


@pytest.mark.django_db
def test_the_models_have_no_missing_migration():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_the_sqlite_file_is_copied_aside_before_it_is_migrated(tmp_path):
    site = Site(tmp_path, DATABASE_URL="")
    site.shell("User.objects.create(username='ada')")
    assert not (tmp_path / "backups").exists()
    site.rows("DROP TABLE django_session")
    site.rows("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.shell("pass")
    (copy,) = (tmp_path / "backups").glob("before-upgrade-*.sqlite3")
    assert services.execute(copy, "SELECT username FROM auth_user") == [("ada",)]
    assert not services.execute(copy, SESSION_TABLE)
    assert site.rows(SESSION_TABLE)


def test_data_from_a_newer_release_is_refused(fresh_site):
    fresh_site.rows(
        "INSERT INTO django_migrations VALUES (9999, 'recipes', '9999_later', '2030-01-01')"
    )
    done = fresh_site.run("--port", services.free_port())
    assert done.returncode == 1
    assert "newer release" in done.stderr
