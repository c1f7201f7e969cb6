"""Run the real `foodsite` command on a data folder, and watch what it costs."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import django
import psutil
import requests

ROOT = Path(__file__).resolve().parents[1]
PORT = 8120
MIB = 2**20
MARKER = "made-for-benchmarks"  # keeps their accounts and ratings out of a real site
_START_SECONDS = 1800  # long enough to rebuild a model that older code left


def _environment(home: Path) -> dict[str, str]:
    """Always the default set-up, and the code beside these benchmarks."""
    return dict.fromkeys(["DATABASE_URL", "REDIS_URL", "FOODSITE_STORAGE"], "") | {
        "FOODSITE_HOME": str(home.resolve()),
        "DJANGO_SETTINGS_MODULE": "foodsite.settings",
        "PYTHONPATH": str(ROOT),
    }


def open_database(home: Path) -> None:
    """Set Django up on the site. Modules that import models can be imported after this."""
    if not (home / MARKER).exists():
        sys.exit(f"{home} has no {MARKER} file. Only a site made by benchmarks.jobs is used.")
    os.environ.update(_environment(home))
    django.setup()


def start(home: Path, *words: object, **streams: object) -> psutil.Popen:
    environment = os.environ | _environment(home)
    command = [sys.executable, "-P", "-m", "foodsite", *map(str, words)]
    return psutil.Popen(command, env=environment, stdin=subprocess.DEVNULL, **streams)


def direct_session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # no proxy
    return session


@dataclass
class Server:
    process: psutil.Popen
    url: str
    seconds_to_start: float = 0

    def cpu_seconds(self) -> float:
        """To the nanosecond, which /proc's ticks are not. This is Linux's clock for a process."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def memory(self) -> str:
        info = self.process.memory_info()
        return (
            f"{info.rss / MIB:,.0f} MiB resident, {(info.rss - info.shared) / MIB:,.0f} anonymous"
        )

    def is_ready(self) -> bool:
        with suppress(requests.ConnectionError):
            return direct_session().get(f"{self.url}/healthz", timeout=60).status_code == 200
        return False


@contextmanager
def serving(home: Path, port: int) -> Iterator[Server]:
    socket.create_server(("127.0.0.1", port)).close()  # fails, rather than time another's server
    began, log = time.perf_counter(), home / "benchmark-server.log"
    with log.open("w") as output:
        process = start(home, "--port", port, stdout=output, stderr=output)
    server = Server(process, f"http://127.0.0.1:{port}")
    try:
        while not server.is_ready():
            if process.poll() is not None or time.perf_counter() - began > _START_SECONDS:
                sys.exit(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        server.seconds_to_start = time.perf_counter() - began
        yield server
    finally:
        process.terminate()
        process.wait()


def conditions() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f}."


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
