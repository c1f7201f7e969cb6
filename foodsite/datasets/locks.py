"""Named locks among a site's processes. A process that dies frees its locks at once.

A SQLite site lives on one machine and locks files. A PostgreSQL site takes advisory locks.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from zlib import crc32

from django.conf import settings
from django.db import DatabaseError, connection, connections
from filelock import FileLock, Timeout

_RETRY_SECONDS = 0.1


def attempt(name: str) -> AbstractContextManager[bool]:
    """Hold the lock if it is free, and say whether it was."""
    return _advisory_lock(name) if connection.vendor == "postgresql" else _file_lock(name)


@contextmanager
def held(name: str) -> Iterator[None]:
    """Wait for the lock, and hold it."""
    while True:
        with attempt(name) as acquired:
            if acquired:
                yield
                return
        time.sleep(_RETRY_SECONDS)


def is_held(name: str) -> bool:
    with attempt(name) as acquired:
        return not acquired


@contextmanager
def _file_lock(name: str) -> Iterator[bool]:
    lock = FileLock(settings.HOME / "locks" / name, blocking=False)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


@contextmanager
def _advisory_lock(name: str) -> Iterator[bool]:
    # On a connection of its own, the lock outlasts whatever befalls the holder's transactions.
    with closing(connections.create_connection("default")) as session, session.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [crc32(name.encode())])
        (acquired,) = cursor.fetchone()
        try:
            yield acquired
        finally:
            with suppress(DatabaseError):  # closing frees it too, but a moment later
                cursor.execute("SELECT pg_advisory_unlock_all()")
