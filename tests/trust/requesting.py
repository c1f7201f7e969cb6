"""Requests that leave the site as they found it, and reading their answers."""

import io
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property
from http.cookies import SimpleCookie

from bs4 import BeautifulSoup
from django.db import connection, transaction
from django.test import Client

from foodsite.datasets import photos

LINK_ATTRIBUTES = (
    "href", "src", "srcset", "action", "formaction", "poster", "data", "hx-get", "hx-post",
    "hx-push-url",
)  # fmt: skip


@dataclass
class Answer:
    request: str
    status: int
    headers: dict
    body: bytes

    @cached_property
    def text(self):
        if self.body.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(self.body)) as archive:
                return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
        return self.body.decode(errors="replace")

    @cached_property
    def page(self):
        is_html = "html" in self.headers.get("Content-Type", "")
        return BeautifulSoup(self.text if is_html else "", "lxml")

    @property
    def redirect(self):
        return self.headers.get("Location") or self.headers.get("HX-Redirect", "")

    def links(self):
        tags = self.page.find_all(True)
        return [(tag, tag[name]) for tag in tags for name in LINK_ATTRIBUTES if name in tag.attrs]

    def mentions(self, word):
        return word.casefold() in (self.text + str(self.headers)).casefold()


@contextmanager
def undone():
    """Files are not rolled back with rows, so none is deleted meanwhile."""
    keep_only, photos.keep_only = photos.keep_only, lambda folder, names: None
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        photos.keep_only = keep_only


@cache
def _client(check_csrf):
    """Kept, since a new one takes longer to load its middleware than to fetch a page."""
    return Client(check_csrf, raise_request_exception=False, headers={"host": "localhost"})


def send(person, url, form=None, *, htmx=False, check_csrf=False):
    """A GET, or a POST of `form`, from a copy of this person's browser. None is a visitor."""
    client = _client(check_csrf)
    client.cookies = deepcopy(person.client.cookies) if person else SimpleCookie()
    headers = {"HX-Request": "true"} if htmx else {}
    if form is None:
        response = client.get(url, headers=headers)
    else:  # a browser always sends the token, so no form arrives empty
        response = client.post(url, {"csrfmiddlewaretoken": "", **form}, headers=headers)
    client.exc_info = None
    request = f"{'GET' if form is None else 'POST'} {url[:150]}{' by htmx' if htmx else ''}"
    if response.exc_info:
        request += f" {form!r:.300} raised {response.exc_info[1]!r:.200}"
    return Answer(request, response.status_code, dict(response.headers), response.getvalue())


def try_out(person, url, form=None, **options):
    with undone():
        answer = send(person, url, form, **options)
        if form == {} and answer.status == 302 and "login" not in answer.redirect:
            connection.check_constraints()  # of what a button removed, as a commit would
        return answer


def walk(person, addresses):
    """Each address by GET and POST, as a page and as a fragment."""
    for address in addresses:
        for htmx in (False,) if address.url.startswith("/admin/") else (False, True):
            for form in (None, address.form or {}):
                yield address, try_out(person, address.url, form, htmx=htmx)


def failures(answers):
    return [answer.request for answer in answers if answer.status >= 500]
