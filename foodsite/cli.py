"""The `foodsite` command: serves the site, or runs a Django management command."""

import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

_USAGE = """\
foodsite [--host H] [--port N]    serve the site (default: 127.0.0.1, port 8000)
foodsite import_data FILE...      import recipes and ratings, and build the models
foodsite analyze FILE             nutrients and allergens of recipes, as JSON Lines
foodsite plan FILE                a week for each person, as JSON Lines
foodsite evaluate NAME [FILE...]  measure share, ranking, water, travel or foods
foodsite backup FILE              write the whole site to one file
foodsite restore FILE             replace the whole site with a backup
foodsite worker                   work jobs from Redis, on a larger site

Add --help to a command for its options. `foodsite help` also lists Django's commands.
Data is kept in FOODSITE_HOME, or else in your user data folder."""

# Foodsite's own commands prepare an empty data folder themselves. These are Django's.
_NEED_TABLES = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "shell",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foodsite.settings")
    # Requests do many small matrix products, which a thread pool only slows down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:]
    if words in (["-h"], ["--help"], ["--version"]):
        print(_USAGE if words != ["--version"] else f"Foodsite {version('foodsite')}")
        return
    if not words or words[0].startswith(("--host", "--port")):
        words = ["serve", *words]
    try:
        _set_up(needs_tables=words[0] in _NEED_TABLES)
        execute_from_command_line(["foodsite", *words])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in words:
            raise
        sys.exit(f"Cannot use the database: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _set_up(*, needs_tables: bool) -> None:
    """Done here, since Django meets bad settings with "Unknown command"."""
    try:
        django.setup()
    except OSError as error:
        raise CommandError(f"Cannot use the data folder (FOODSITE_HOME): {error}") from None
    if needs_tables:
        from foodsite.datasets import schema

        schema.migrate()
