"""Heavy work runs in a child process, which has its own GIL and returns its memory when done."""

import signal
import subprocess
import sys
from contextlib import suppress

_STOP_SECONDS = 5

_running: set[subprocess.Popen[bytes]] = set()


def command(*words: object) -> list[str]:
    # -P keeps a folder named foodsite in the working directory from hiding the package.
    return [sys.executable, "-P", "-m", "foodsite", *map(str, words)]


def run(*words: object) -> int:
    """Run a `foodsite` command, and return its exit status."""
    child = subprocess.Popen(command(*words), stdin=subprocess.DEVNULL)
    _running.add(child)
    try:
        return child.wait()
    finally:
        _running.discard(child)
        _stop(child)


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
