"""Dates as people and spreadsheets spell them. Whether 01/02 is in January is never guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cached_property

from dateutil import parser

from foodsite.datasets.readers.cells import is_blank
from foodsite.datasets.readers.files import BadFile

_YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(?:\d{4}|\d{2})(?!\d)")
_REMEMBERED = 50_000


class DateColumn:
    def __init__(self, file_name: str, cells: Callable[[], Iterable[str]]) -> None:
        self.file_name = file_name
        self.cells = cells
        self.known: dict[str, str] = {}

    def iso(self, text: str, where: str) -> str:
        """The date as 2024-12-31, or "" if there is none."""
        if text not in self.known:
            if len(self.known) > _REMEMBERED:
                self.known.clear()
            self.known[text] = self._parse(text.strip(), where)
        return self.known[text]

    def _parse(self, text: str, where: str) -> str:
        if is_blank(text):
            return ""
        try:
            return date.fromisoformat(text.partition("T")[0].partition(" ")[0]).isoformat()
        except ValueError:
            pass
        day_first = False
        if match := _YEAR_LAST.search(text):
            first, second = int(match[1]), int(match[3])
            if first != second and max(first, second) <= 12:
                if self.day_first is None:
                    raise BadFile(
                        f"{self.file_name}, {where}: “{text[:40]}” could be day first or month "
                        "first, and the other dates do not settle it. Write dates as 2024-12-31."
                    )
                day_first = self.day_first
        try:
            # A part that the text leaves out is filled from the default, and so differs.
            (day,) = {
                parser.parse(text[:60], default=default, dayfirst=day_first, ignoretz=True).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            }
        except ValueError, OverflowError:
            day = None
        if day is None or text.isdigit():
            raise ValueError(f"“{text[:40]}” is not a date. Write it as 2024-12-31.")
        return day.isoformat()

    @cached_property
    def day_first(self) -> bool | None:
        """Settled by the column's dates with a day past the 12th, if they all agree."""
        orders = set()
        for match in filter(None, map(_YEAR_LAST.search, self.cells())):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                orders.add(first > 12)
        return orders.pop() if len(orders) == 1 else None
