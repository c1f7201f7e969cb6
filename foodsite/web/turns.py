"""Requests take turns.

They share one interpreter lock, so side by side they finish no sooner. They only lose time in
handing it over, at every row that SQLite reads, and hold SQLite's write lock for longer.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# Nobody waits longer for one request: it may be fetching a page or hashing a password.
LONGEST_TURN_SECONDS = 0.15


class Turns:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._freed = threading.Condition()
        self._ends_at = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._freed:
            while (left := self._ends_at - time.monotonic()) > 0:
                self._freed.wait(left)
            mine = self._ends_at = time.monotonic() + LONGEST_TURN_SECONDS
        try:
            return self._application(environ, start_response)
        finally:
            with self._freed:
                if self._ends_at == mine:
                    self._ends_at = 0
                    self._freed.notify()
