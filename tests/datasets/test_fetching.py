"""Names are resolved by a mock, and the only socket ever reached is this file's own server."""

import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import pytest

from foodsite.datasets import fetching
from foodsite.datasets.fetching import FetchError, fetch, is_public
from foodsite.recipes.models import Recipe
from tests.datasets.samples import page, picture, schema_recipe

PUBLIC = "93.184.216.34"
NAMES = {"recipes.test": [PUBLIC], "inner.test": ["10.0.0.5"], "both.test": [PUBLIC, "10.0.0.5"]}
REDIRECTS = {
    "/moved": "/soup",
    "/inward": "http://inner.test/",
    "/file": "file:///x",
    "/loop": "/loop",
}


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(OSError):
            if self.path == "/drip":
                self.wfile.write(b"HTTP/1.0 200 OK\r\nSlow: ")
                for _ in range(200):
                    self.wfile.write(b"x")
                    time.sleep(0.05)
                return
            soup = page(schema_recipe(image="/soup.png", nutrition={"calories": "380"}))
            body = {"/soup": soup.encode(), "/soup.png": picture(), "/big": b"x" * 5000}.get(
                self.path
            )
            self.send_response(200 if body else 302 if self.path in REDIRECTS else 404)
            self.send_header("Location", REDIRECTS.get(self.path, ""))
            self.end_headers()
            self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def dialled(monkeypatch):
    """The addresses that were asked for. Each call reaches our own server instead."""
    server, asked = ThreadingHTTPServer(("127.0.0.1", 0), Pages), []
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def resolve(host, port, **options):
        if host.endswith(".test") and host not in NAMES:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, port)) for address in NAMES.get(host, [host])]

    def connect(address, timeout):
        asked.append(address[0])
        connection = socket.socket()
        connection.settimeout(timeout)
        connection.connect(server.server_address)
        return connection

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket, "create_connection", connect)
    yield asked
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1", "10.1.2.3", "192.168.0.9", "172.16.0.9", "169.254.7.7", "100.64.0.9",
        "0.0.0.0", "224.0.0.9", "::1", "fe80::9", "fd12::9", "::ffff:10.0.0.5", "64:ff9b::a00:5",
        "2002:a00:5::",
    ],
)  # fmt: skip
def test_these_are_not_public(address):
    assert not is_public(ip_address(address))


def test_redirects_are_followed_to_the_checked_address(dialled):
    content, url = fetch("http://recipes.test/moved")
    assert b"Lentil soup" in content
    assert (url, dialled) == ("http://recipes.test/soup", [PUBLIC, PUBLIC])


@pytest.mark.parametrize("host", ["inner.test", "both.test", "10.0.0.5"])
def test_a_private_address_is_refused_before_any_connection(dialled, host):
    with pytest.raises(FetchError, match="not on the public web"):
        fetch(f"http://{host}/")
    assert dialled == []


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/inward", "not on the public web"),
        ("/file", "starts with https://"),
        ("/loop", "redirects too many times"),
        ("/gone", "error 404"),
        ("/big", "larger than"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(dialled, path, cause):
    with pytest.raises(FetchError, match=cause):
        fetch(f"http://recipes.test{path}", most_bytes=4000)
    assert set(dialled) == {PUBLIC}


def test_a_server_that_drips_is_cut_off(monkeypatch):
    monkeypatch.setattr(fetching, "SECONDS", 0.3)
    with pytest.raises(FetchError, match="too long"):
        fetch("http://recipes.test/drip")


def test_an_unknown_name_is_a_plain_message():
    with pytest.raises(FetchError, match="could not reach"):
        fetch("https://nowhere.test/")


def test_a_fetched_page_opens_in_the_editor_and_is_saved_with_its_photo(owner_client, account):
    editor = owner_client.post("/recipes/add/", {"address": "http://recipes.test/soup"})
    shown = {field.name: field.value() for field in editor.context["form"] if field.value()}
    assert not account.person.recipes.exists()
    owner_client.post("/recipes/new/", shown)
    recipe = Recipe.objects.get(owner=account.person)
    assert (recipe.title, recipe.source_url) == ("Lentil soup", "http://recipes.test/soup")
    assert recipe.photo and recipe.nutrients["kcal"] == 380


def test_a_refused_address_is_explained_on_the_form(owner_client):
    response = owner_client.post("/recipes/add/", {"address": "http://inner.test/"})
    assert "not on the public web" in response.text
