"""The whole database as one SQLite file, and back again, whichever database the site runs on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

from foodsite.datasets import children, schema

DATABASE_FILE = "foodsite.sqlite3"
_ALIAS = "snapshot"
_ROWS_PER_FETCH = 5000


def save(folder: Path) -> None:
    """Write one consistent moment of the site's database into this data folder."""
    if connection.vendor == "sqlite":
        schema.copy_sqlite(Path(connection.settings_dict["NAME"]), folder / DATABASE_FILE)
        return
    children.run_in_folder(folder, "migrate")
    file = sqlite3.connect(folder / DATABASE_FILE)
    with closing(file), _opened(folder), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for model in _models():
            marks = ", ".join("?" * len(_fields(model)))
            file.execute(f"DELETE FROM {_table(model)}")
            file.executemany(
                f"INSERT INTO {_table(model)} ({_columns(model)}) VALUES ({marks})",
                _rows(model, "default", _ALIAS),
            )
        file.commit()


def load(folder: Path) -> None:
    """Replace the site's rows in one transaction. Readers see the old ones until it ends."""
    if connection.vendor == "sqlite":
        schema.copy_sqlite(folder / DATABASE_FILE, Path(connection.settings_dict["NAME"]))
        return
    with _opened(folder), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {', '.join(map(_table, _models()))} IN EXCLUSIVE MODE")
        for model in _models():
            cursor.execute(f"DELETE FROM {_table(model)}")
            statement = f"COPY {_table(model)} ({_columns(model)}) FROM STDIN"
            with connection.wrap_database_errors, cursor.copy(statement) as copy:
                for row in _rows(model, _ALIAS, "default"):
                    copy.write_row(row)
        # Sequences ignore a rollback, so they move only when nothing else can fail.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)


@contextmanager
def _opened(folder: Path) -> Iterator[None]:
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / DATABASE_FILE}
    connections[_ALIAS] = ConnectionHandler({"default": {}, _ALIAS: file})[_ALIAS]
    try:
        yield
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS]


def _rows(model: type[models.Model], source: str, target: str) -> Iterator[list[Any]]:
    fields, database = _fields(model), connections[target]
    # JSON goes across as text: parsing it only to write it again would take most of the time.
    wanted = [
        Cast(field.attname, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields
    ]
    alike = (
        models.JSONField,
        models.CharField,
        models.TextField,
        models.IntegerField,
        models.FloatField,
        models.BooleanField,
        models.ForeignKey,
    )
    converted = [(at, field) for at, field in enumerate(fields) if not isinstance(field, alike)]
    rows = model._base_manager.using(source).order_by().values_list(*wanted)
    for values in map(list, rows.iterator(_ROWS_PER_FETCH)):
        for at, field in converted:
            values[at] = field.get_db_prep_save(values[at], database)
        yield values


def _models() -> list[type[models.Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def _fields(model: type[models.Model]) -> list[models.Field]:
    return list(model._meta.local_fields)


def _table(model: type[models.Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _columns(model: type[models.Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in _fields(model))
