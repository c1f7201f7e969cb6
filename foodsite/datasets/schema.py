"""Bring the database's tables up to this release, keeping a way back."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.dispatch import receiver
from django.utils import timezone

from foodsite.datasets import locks


def migrate() -> None:
    # Even looking needs the lock: two first connections cannot both switch SQLite to WAL.
    with locks.held("schema"):
        if not _is_current():
            call_command("migrate", verbosity=0, interactive=False)


def is_current() -> bool:
    with locks.held("schema"):
        return _is_current()


def _is_current() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = loader.applied_migrations.keys() - loader.graph.nodes.keys()
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise CommandError("This data is from a newer release of Foodsite. Upgrade to open it.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


def aside(purpose: str, suffix: str) -> Path:
    """A new name in the folder of copies that are made before a risky step."""
    folder = settings.HOME / "backups"
    folder.mkdir(exist_ok=True, mode=0o700)
    return folder / f"{purpose}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent moment of the source, whoever is using either file."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@receiver(pre_migrate)
def copy_before_migrating(app_config: Any, plan: list[Any], **_: Any) -> None:
    """A signal, so that `foodsite migrate` makes the copy too. It is sent once for each app."""
    if app_config.label != "datasets" or not plan or connection.vendor != "sqlite":
        return
    if MigrationRecorder(connection).applied_migrations():
        copy = aside("before-upgrade", ".sqlite3")
        copy_sqlite(Path(connection.settings_dict["NAME"]), copy)
        print(f"Upgrading the database. A copy of the old one is in {copy}", file=sys.stderr)
