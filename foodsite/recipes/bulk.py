"""Bulk writes that skip model instances, which cost more than the database does."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models

_to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode


def insert(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    marks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", list(rows)
        )


def update(model: type[models.Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """Set the same columns on many rows, given by primary key."""
    if not changes:
        return
    columns = next(iter(changes.values()))
    assignments = ", ".join(f"{connection.ops.quote_name(name)} = %s" for name in columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s",
            [[*encoded(fields).values(), pk] for pk, fields in changes.items()],
        )


def encoded(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _to_json(v) if isinstance(v, list | dict) else v for name, v in fields.items()}
