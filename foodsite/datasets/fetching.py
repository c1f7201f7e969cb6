"""Fetch a page that someone names, without letting them reach the server's own network."""

import http.client
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from foodsite.datasets import limits

SECONDS = 15.0
MOST_REDIRECTS = 5

_PORTS = {"http": 80, "https": 443}
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Foodsite)", "Connection": "close"}
_IPV6_UNICAST = ip_network("2000::/3")
_TOO_SLOW = "That site took too long to answer."


class FetchError(ValueError):
    """Its message is for the person who gave the address."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # Outside this range, and in tunnels, an IPv6 address can stand for a private IPv4 one.
        return address in _IPV6_UNICAST and address.is_global and not address.sixtofour
    return address.is_global and not address.is_multicast


def fetch(url: str, most_bytes: int = limits.PAGE_BYTES) -> tuple[bytes, str]:
    """The content, and the address that it came from in the end."""
    deadline = time.monotonic() + SECONDS
    try:
        for _ in range(MOST_REDIRECTS + 1):
            answer = _get(urlsplit(url), deadline, most_bytes)
            if isinstance(answer, bytes):
                return answer, url
            url = urljoin(url, answer)
    except FetchError:
        raise
    except OSError, ValueError, http.client.HTTPException:
        late = time.monotonic() >= deadline
        raise FetchError(_TOO_SLOW if late else "We could not reach that address.") from None
    raise FetchError("That address redirects too many times.")


def _connect(host: str, port: int, deadline: float) -> socket.socket:
    """Connect to the very address that was checked, since a second look-up may differ."""
    found = [str(entry[4][0]) for entry in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not all(is_public(ip_address(address)) for address in found):
        raise FetchError("That address is not on the public web, so we do not fetch it.")
    address = min(found, key=lambda address: ":" in address)  # IPv4 works from more places
    return socket.create_connection((address, port), max(deadline - time.monotonic(), 0.001))


def _get(url: SplitResult, deadline: float, most_bytes: int) -> bytes | str:
    """The content, or where a redirect points."""
    if url.scheme not in _PORTS or not url.hostname or url.username is not None:
        raise FetchError("Give a web address that starts with https:// or http://.")
    host, port = url.hostname, url.port or _PORTS[url.scheme]
    connection = http.client.HTTPConnection(host, port)
    connection.default_port = _PORTS[url.scheme]
    with _connect(host, port, deadline) as plain, plain.dup() as handle, closing(connection):
        # A socket's timeout restarts with every byte, so a dripping server needs cutting off.
        watchdog = threading.Timer(deadline - time.monotonic(), _cut_off, [handle])
        watchdog.start()
        try:
            connection.sock = plain
            if url.scheme == "https":
                tls = ssl.create_default_context()
                connection.sock = tls.wrap_socket(plain, server_hostname=host)
            target = (url.path or "/") + (f"?{url.query}" if url.query else "")
            connection.request("GET", quote(target, safe="%/?=&:+,;@!$'()*"), headers=_HEADERS)
            with connection.getresponse() as response:
                answer = _answer(response, most_bytes)
        finally:
            watchdog.cancel()
    if time.monotonic() >= deadline:
        raise FetchError(_TOO_SLOW)
    return answer


def _cut_off(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)


def _answer(response: http.client.HTTPResponse, most_bytes: int) -> bytes | str:
    if 300 <= response.status < 400 and (location := response.getheader("Location")):
        return location
    if response.status != 200:
        raise FetchError(
            f"That site answered with error {response.status}. Save the page in your browser and "
            "import the file, or paste its text."
        )
    if (response.length or 0) > most_bytes or len(
        body := response.read(most_bytes + 1)
    ) > most_bytes:
        raise FetchError(f"That page is larger than {limits.size(most_bytes)}.")
    return body
