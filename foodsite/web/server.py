"""Waitress, in a thread. It answers from the start, with a holding page until the site opens."""

import copy
import ctypes
import platform
import threading
from collections.abc import Iterable, Mapping
from typing import Any, Self
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from foodsite.web.turns import Turns

LARGEST_BODY = 32 * 2**20
THREADS = 4
CONNECTIONS = 500  # a browser keeps up to six open
_M_ARENA_MAX = -8


class _Parser(HTTPRequestParser):
    """Waitress stores a whole body before Django sees it, so the limit has to be applied here."""

    adj: Any
    larger_bodies: Mapping[str, int] = {}

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        for prefix, size in self.larger_bodies.items():
            if self.path.startswith(prefix):
                self.adj = copy.copy(self.adj)
                self.adj.max_request_body_size = size + LARGEST_BODY


HTTPChannel.parser_class = _Parser


class Server:
    def __init__(self, host: str, port: int) -> None:
        _share_one_heap()
        self._application: WSGIApplication = _holding_page
        self._waitress = waitress.create_server(
            lambda environ, start: self._application(environ, start),
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_BODY,
            **_proxy_options(),
        )

    def __enter__(self) -> Self:
        threading.Thread(target=self._waitress.run, name="server", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._waitress.task_dispatcher.shutdown()  # lets requests that have begun finish

    def open_site(self, uploads: Mapping[str, int]) -> None:
        """`uploads` gives the paths that take large files, and how many bytes of them."""
        _Parser.larger_bodies = uploads
        site = get_wsgi_application()
        # PostgreSQL works while Python waits, so there requests gain by overlapping.
        self._application = Turns(site) if connection.vendor == "sqlite" else site


def _share_one_heap() -> None:
    """glibc gives each thread a heap, and each grows to hold the largest request's arrays."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _proxy_options() -> dict[str, Any]:
    """Waitress drops X-Forwarded headers from anyone else, so visitors cannot fake them."""
    if not settings.TRUSTED_PROXY:
        return {}
    return {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_count": settings.PROXY_COUNT,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }


def _holding_page(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    page = (settings.ASSETS / "templates" / "web" / "starting.html").read_bytes()
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(page)),
        "Cache-Control": "no-store",
        "Retry-After": "3",
        "Refresh": "3",
    }
    start_response("503 Service Unavailable", list(headers.items()))
    return [] if environ["REQUEST_METHOD"] == "HEAD" else [page]
