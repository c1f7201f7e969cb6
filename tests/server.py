"""Run the real `foodsite` command against a data folder of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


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


class Site:
    def __init__(self, home, **environment):
        self.home = Path(home)
        self.home.mkdir(exist_ok=True)
        self.environment = os.environ | {
            "FOODSITE_HOME": str(home),
            "DJANGO_SETTINGS_MODULE": "foodsite.settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **environment,
        }
        self.log = self.home / "server.log"

    def run(self, *words, input=None):
        command = [sys.executable, "-m", "foodsite", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, cwd=ROOT, input=input, capture_output=True, text=True
        )

    @contextmanager
    def process(self, *words):
        with self.log.open("a") as log:
            child = subprocess.Popen(
                [sys.executable, "-m", *words],
                env=self.environment,
                cwd=ROOT,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            yield child
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()

    @contextmanager
    def serving(self):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        with self.process("foodsite", "--port", str(port)) as self.server:
            wait_for(self._is_ready, "the server", 180)
            yield self

    def _is_ready(self):
        assert self.server.poll() is None, self.log.read_text()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return direct.open(f"{self.url}/healthz", timeout=5).status == 200
        except OSError:
            return False
