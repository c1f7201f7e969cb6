"""A logged-in person who clicks over HTTP, and a record of how long each click took."""

import cProfile
import html
import random
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

import requests
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils.crypto import get_random_string

from benchmarks import people, running
from foodsite.accounts.models import Account

_PATIENCE_SECONDS = 120


class Failed(Exception):
    """An error, or an answer that shows the click was not carried out."""


@dataclass
class Timings:
    budget: int | None = None
    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    profile: cProfile.Profile = field(default_factory=lambda: cProfile.Profile(time.thread_time))


class Browser:
    def __init__(self, server: running.Server, account: Account, seed: int) -> None:
        self.server, self.account, self.chance = server, account, random.Random(seed)
        self.today = account.today()
        self.timings: dict[str, Timings] = defaultdict(Timings)
        self.visited: set[str] = set()
        self.location = ""
        self.client = Client(headers={"host": "127.0.0.1"})
        self.session = running.direct_session()
        self.log_in()

    def log_in(self) -> None:
        self.account.user.refresh_from_db()
        self.client.logout()
        self.client.force_login(self.account.user, settings.AUTHENTICATION_BACKENDS[-1])
        self.log_out()
        name = settings.SESSION_COOKIE_NAME
        self._set_cookie(name, self.client.cookies[name].value)

    def log_out(self) -> None:
        self.session.cookies.clear()
        self._set_cookie(settings.CSRF_COOKIE_NAME, get_random_string(32))

    def _set_cookie(self, name: str, value: str) -> None:
        self.session.cookies.set(name, value, domain="127.0.0.1", path="/")

    def get(self, label: str, budget: int | None, name: str, *args: object, **options: Any) -> str:
        """A click with no label only sets the scene, and is left out of the table."""
        return self._click(label, budget, name, args, None, **options)

    def post(self, label: str, budget: int | None, name: str, *args: object, **options: Any) -> str:
        """A button that has done its work redirects or, with htmx, answers in place."""
        options.setdefault("status", 200 if options.get("htmx") else 302)
        return self._click(label, budget, name, args, options.pop("data", {}), **options)

    def _click(
        self,
        label: str,
        budget: int | None,
        name: str,
        args: tuple[object, ...],
        data: dict | None,
        *,
        query: dict | None = None,
        htmx: bool = False,
        status: int = 200,
        shows: str = "",
    ) -> str:
        path = reverse(name, args=args) + (f"?{urlencode(query)}" if query else "")
        headers = {"HX-Request": "true"} if htmx else {}
        timings, cpu, began = self.timings[label], self.server.cpu_seconds(), time.perf_counter()
        code, self.location, body = self.send(path, data, headers, timings)
        wall, cpu = time.perf_counter() - began, self.server.cpu_seconds() - cpu
        self.visited.add(name)
        text = body.decode(errors="replace")
        if code != status or shows not in text:
            said = self.find(r'(?:errorlist|role="alert"|id="toast")[^>]*>((?s:.){,600})', text)
            words = " ".join(re.sub(r"<[^>]*>?", " ", "".join(said[-1:])).split())
            raise Failed(f"{label or name} answered {code}. {words[:150]}")
        timings.budget = budget
        timings.wall.append(1000 * wall)
        timings.cpu.append(1000 * cpu)
        return text

    def send(
        self, path: str, data: dict | None, headers: dict, _: Timings
    ) -> tuple[int, str, bytes]:
        files = {key: value for key, value in (data or {}).items() if hasattr(value, "read")}
        try:
            answer = self.session.request(
                "GET" if data is None else "POST",
                self.server.url + path,
                data={key: value for key, value in (data or {}).items() if key not in files},
                files=files,
                headers=headers | {"X-CSRFToken": self.session.cookies[settings.CSRF_COOKIE_NAME]},
                allow_redirects=False,
                timeout=_PATIENCE_SECONDS,
            )
        except requests.RequestException as error:
            raise Failed(f"No answer: {type(error).__name__}") from None
        return answer.status_code, answer.headers.get("Location", ""), answer.content

    @staticmethod
    def find(pattern: str, text: str) -> list[str]:
        return [html.unescape(found) for found in re.findall(pattern, text)]

    def pick(self, pattern: str, text: str) -> str:
        if not (found := self.find(pattern, text)):
            raise Failed(f"The page has no {pattern}")
        return self.chance.choice(found)

    def any_recipe(self, *, foreign: bool = False) -> int:
        return self.chance.choice(people.recipes(foreign=foreign))[0]

    def any_words(self) -> str:
        """One or two words from the end of a title, which is where the dish is named."""
        words = re.findall(
            r"[a-z]{4,}", self.chance.choice(people.recipes(foreign=False))[1].lower()
        )
        return " ".join(words[-self.chance.randint(1, 2) :]) or "soup"

    def any_day(self) -> date:
        return self.today + timedelta(days=self.chance.randrange(7))


class ProfiledBrowser(Browser):
    """Calls the site in this process, under cProfile."""

    def log_out(self) -> None:
        self.client.cookies.pop(settings.CSRF_COOKIE_NAME, None)

    def send(
        self, path: str, data: dict | None, headers: dict, timings: Timings
    ) -> tuple[int, str, bytes]:
        with timings.profile:
            answer = (self.client.get if data is None else self.client.post)(
                path, data, headers=headers
            )
        return answer.status_code, answer.headers.get("Location", ""), answer.getvalue()
