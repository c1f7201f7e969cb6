"""Real PostgreSQL and Redis servers on loopback, started by the tests and gone after them.

With FOODSITE_TEST_SERVICES=1 the whole suite runs on them. Otherwise a few tests ask for them.
"""

import atexit
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path

import psycopg
import pytest
import redis

EVERYWHERE = bool(os.environ.get("FOODSITE_TEST_SERVICES"))

_until_exit = ExitStack()
atexit.register(_until_exit.close)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result


def require(name, found):
    """A missing program skips its tests, except where they were asked for."""
    if not found and (os.environ.get("CI") or EVERYWHERE):
        raise RuntimeError(f"{name} is not installed")
    return found or pytest.skip(f"{name} is not installed")


@contextmanager
def _running(command, stop_with, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet, **options) as server:
        try:
            yield server
        finally:
            server.send_signal(stop_with)


def _answers(ask):
    try:
        return ask()
    except redis.RedisError, psycopg.OperationalError:
        return False


@contextmanager
def redis_server(port):
    program = require("Redis", shutil.which("redis-server"))
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--databases", "1000"]
    with (
        _running([program, *options], signal.SIGKILL) as server,
        redis.Redis("127.0.0.1", port) as client,
    ):
        wait_for(lambda: _answers(client.ping), "Redis")
        yield server


@contextmanager
def _postgres_server(port):
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    initdb = Path(require("PostgreSQL", found)).resolve()
    with tempfile.TemporaryDirectory(prefix="foodsite-postgres-") as folder:
        owner = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            owner["user"] = "nobody"
        making = ["-D", folder, "-U", "foodsite", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([initdb, *making], check=True, capture_output=True, **owner)
        serving = ["-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with _running([initdb.with_name("postgres"), *serving], signal.SIGQUIT, **owner):
            address = f"postgres://foodsite@127.0.0.1:{port}/postgres"
            wait_for(lambda: _answers(lambda: execute(address, "SELECT 1")), "PostgreSQL")
            yield


def _shared_port(name, server):
    """Kept in the environment, so that xdist's workers use their parent's server."""
    variable = f"FOODSITE_TEST_{name}_PORT"
    if variable not in os.environ:
        port = free_port()
        _until_exit.enter_context(server(port))
        os.environ[variable] = str(port)
    return int(os.environ[variable])


def _postgres(database):
    return f"postgres://foodsite@127.0.0.1:{_shared_port('POSTGRES', _postgres_server)}/{database}"


def database_for(home, template="template0"):
    """The address of this data folder's own database, made on first use."""
    name = "site_" + sha256(bytes(Path(home))).hexdigest()[:16]
    if not execute(_postgres("postgres"), f"SELECT 1 FROM pg_database WHERE datname = '{name}'"):
        execute(_postgres("postgres"), f"CREATE DATABASE {name} TEMPLATE {template.split('/')[-1]}")
    return _postgres(name)


def new_redis_database():
    port = _shared_port("REDIS", redis_server)
    with redis.Redis("127.0.0.1", port) as client:
        return f"redis://127.0.0.1:{port}/{client.incr('databases')}"


def for_test_process():
    if not EVERYWHERE:
        return {"DATABASE_URL": "", "REDIS_URL": ""}
    return {"DATABASE_URL": _postgres("foodsite"), "REDIS_URL": new_redis_database()}


def for_site(home, chosen):
    makers = {"DATABASE_URL": lambda: database_for(home), "REDIS_URL": new_redis_database}
    return {
        name: make() if EVERYWHERE else "" for name, make in makers.items() if name not in chosen
    }


def execute(database, sql):
    """One statement, on a PostgreSQL address or a SQLite file."""
    if isinstance(database, Path):
        session = sqlite3.connect(database, timeout=30, isolation_level=None)
    else:
        session = psycopg.connect(database, autocommit=True)
    with closing(session):
        cursor = session.execute(sql)
        return cursor.fetchall() if cursor.description else []
