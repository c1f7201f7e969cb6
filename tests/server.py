"""Run the real `foodsite` command against a data folder of its own."""

import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from tests import services
from tests.services import free_port, wait_for

ROOT = Path(__file__).resolve().parents[1]


class Site:
    """On SQLite, or on PostgreSQL and Redis when the whole suite is. The environment overrides."""

    command = (sys.executable, "-m", "foodsite")
    folder = ROOT

    def __init__(self, home, **environment):
        self.home = Path(home)
        self.home.mkdir(exist_ok=True)
        self.environment = os.environ | {
            "FOODSITE_HOME": str(home),
            "DJANGO_SETTINGS_MODULE": "foodsite.settings",
            **services.for_site(self.home, environment),
            **environment,
        }
        self.log = self.home / "server.log"

    def copy(self, home, **environment):
        """A second site with the same data, for less than preparing one. Stop this one first."""
        shutil.copytree(self.home, home, dirs_exist_ok=True)
        if database := self.environment["DATABASE_URL"]:
            environment.setdefault("DATABASE_URL", services.database_for(home, template=database))
        return Site(home, **environment)

    def rows(self, sql):
        """Run one statement on the site's database, from outside."""
        return services.execute(
            self.environment["DATABASE_URL"] or self.home / "foodsite.sqlite3", sql
        )

    def shell(self, code):
        done = self.run("shell", "--verbosity", "0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def queue_build(self):
        self.rows(
            "INSERT INTO datasets_job (kind, arguments, state, progress, message, error, result, "
            "attempts, created_at) VALUES ('build', '{}', 'queued', 0, '', '', '{}', 0, "
            "CURRENT_TIMESTAMP)"
        )

    def last_job(self):
        return self.rows("SELECT state, attempts FROM datasets_job ORDER BY id DESC")[0]

    def wait_for_jobs(self):
        active = "SELECT 1 FROM datasets_job WHERE state IN ('queued', 'running')"
        wait_for(lambda: not self.rows(active), "the jobs to finish")

    def run(self, *words, input=None):
        command = [*self.command, *map(str, words)]
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.folder,
            input=input,
            capture_output=True,
            text=True,
        )

    @contextmanager
    def process(self, *words):
        """Start `python -m` with these words, and kill it with its children afterwards."""
        program = self.command if words[0] == "foodsite" else (sys.executable, "-m", words[0])
        with self.log.open("a") as log:
            child = subprocess.Popen(
                [*program, *words[1:]],
                env=self.environment,
                cwd=self.folder,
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
    def serving(self, *, worker=True):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        needs_worker = worker and self.environment["REDIS_URL"]
        with (
            self.process("foodsite", "--port", str(port)) as self.server,
            self.process("foodsite", "worker") if needs_worker else nullcontext(),
        ):
            wait_for(self._is_ready, "the server", 180)
            yield self

    def _is_ready(self):
        assert self.server.poll() is None, self.log.read_text()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return direct.open(f"{self.url}/healthz", timeout=5).status == 200
        except OSError:
            return False
