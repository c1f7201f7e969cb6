"""Heavy work runs in a child process, which has its own GIL and returns its memory when done."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError

_STOP_SECONDS = 5

_running: set[subprocess.Popen[bytes]] = set()


def _command(*words: object) -> list[str]:
    # -P keeps a folder named foodsite in the working directory from hiding the package.
    return [sys.executable, "-P", "-m", "foodsite", *map(str, words)]


def run(*words: object) -> int:
    """Run a `foodsite` command, and return its exit status."""
    child = subprocess.Popen(_command(*words), stdin=subprocess.DEVNULL)
    _running.add(child)
    try:
        return child.wait()
    finally:
        _running.discard(child)
        _stop(child)


def run_in_folder(folder: Path, *words: object) -> str:
    """What a command prints on another data folder, away from this site's database and storage."""
    elsewhere = {"FOODSITE_HOME": str(folder), "DJANGO_SETTINGS_MODULE": "foodsite.settings"}
    unset = dict.fromkeys(["DATABASE_URL", "REDIS_URL", "FOODSITE_STORAGE"], "")
    done = subprocess.run(
        _command(*words), env=os.environ | elsewhere | unset, capture_output=True, text=True
    )
    if done.returncode:
        reason = (done.stderr.strip().splitlines() or ["The work was stopped."])[-1]
        raise CommandError(reason.removeprefix("CommandError: "))
    return done.stdout


def stop_all() -> None:
    for child in list(_running):
        _stop(child)


def stop_when_terminated() -> None:
    """Treat SIGTERM as Ctrl-C, and tidy up undisturbed if both arrive."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.terminate()
    with suppress(subprocess.TimeoutExpired):
        child.wait(_STOP_SECONDS)
    child.kill()
