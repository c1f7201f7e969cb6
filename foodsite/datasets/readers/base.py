"""What every reader yields, and how it describes its format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from foodsite.datasets.jobs import JobError
from foodsite.recipes.drafts import Draft
from foodsite.recommend.data import Kind


class BadFile(JobError):
    """The whole file is refused, and nothing changes."""


class Found(NamedTuple):
    where: str  # "line 12"
    draft: Draft


class Rating(NamedTuple):
    where: str
    person: str
    recipe: str
    kind: Kind
    value: float | None
    date: str | None  # ISO


class Skipped(NamedTuple):
    where: str
    reason: str


Row = Found | Rating | Skipped
ReadProgress = Callable[[float], None]


@dataclass(frozen=True)
class Source:
    """The dataset that a format's rows go into."""

    key: str
    name: str
    description: str
    abridged: bool = False


@dataclass(frozen=True)
class Format:
    name: str
    source: Source
    holds_recipes: bool
    recognises: Callable[[Path], bool]
    read: Callable[[Path, ReadProgress], Iterator[Row]]
    complete: bool = False  # the file is the whole dataset, so recipes it lacks are retired
