"""What every reader yields, and how it describes its format."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from foodsite.datasets.readers.files import BadFile, File
from foodsite.recipes.drafts import Draft
from foodsite.recommend.data import Kind

__all__ = ["BadFile", "File", "Format", "Found", "Rating", "Row", "Skipped", "Source"]


class Found(NamedTuple):
    where: str  # "line 12"
    draft: Draft
    photo: bytes | None = None
    stars: float | None = None  # its owner's own rating
    notes: Sequence[str] = ()  # what was doubtful, though the recipe is usable
    ours: bool = False  # it comes from a Foodsite download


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
    description: str = ""
    abridged: bool = False


@dataclass(frozen=True)
class Format:
    name: str
    select: Callable[[Sequence[File]], list[File]]  # those that are in this format
    read: Callable[[File, ReadProgress], Iterator[Row]]
    holds_recipes: bool = True
    source: Source | None = None  # none: whoever imports it names the dataset
    columns: Sequence[str] = ()  # those that a table must have
    complete: bool = False  # the file is the whole dataset, so recipes it lacks are retired
