"""What goes into the taste model, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import Literal

import numpy as np

Arrays = dict[str, np.ndarray]
UNDATED = -1
NUTRIENT_COUNT = 7


class Kind(IntEnum):
    RATED = 0
    LIKED = 1
    COOKED = 2
    ORDERED = 3
    KEPT = 4
    CHANGED = 5
    EXCLUDED = 6
    EATEN_BEFORE = 7


def day_number(day: date | None) -> int:
    return UNDATED if day is None else (day - date(1970, 1, 1)).days


def _as_columns(record: object, **dtypes: type) -> None:
    """Let callers pass lists, and refuse columns that do not line up."""
    for name, dtype in dtypes.items():
        object.__setattr__(record, name, np.asarray(getattr(record, name), dtype=dtype))
    if len({len(getattr(record, name)) for name in dtypes}) > 1:
        raise ValueError(f"{', '.join(dtypes)} must have the same length.")


def _check_range(name: str, indices: np.ndarray, size: int) -> None:
    if len(indices) and not 0 <= indices.min() <= indices.max() < size:
        raise ValueError(f"Every {name} index must be at least 0 and below {size}.")


@dataclass(frozen=True)
class Events:
    """Everyone's interactions, as parallel arrays.

    `value` is 1-5 stars (NaN: reviewed without stars), or an order count. `day` counts from 1970.
    """

    user: np.ndarray
    item: np.ndarray
    kind: np.ndarray
    value: np.ndarray
    day: np.ndarray

    def __post_init__(self) -> None:
        _as_columns(
            self, user=np.int32, item=np.int32, kind=np.int8, value=np.float32, day=np.int32
        )

    def __len__(self) -> int:
        return len(self.user)

    def take(self, rows: np.ndarray | slice) -> Events:
        return Events(
            self.user[rows], self.item[rows], self.kind[rows], self.value[rows], self.day[rows]
        )


@dataclass(frozen=True)
class Items:
    """Recipes. Nutrients: kcal, fat, sugar, sodium, protein, saturated fat, carbohydrate."""

    titles: Sequence[str]
    foods: Sequence[Sequence[str]]
    tags: Sequence[Sequence[str]]
    minutes: np.ndarray
    nutrients: np.ndarray

    def __post_init__(self) -> None:
        object.__setattr__(self, "nutrients", np.reshape(self.nutrients, (-1, NUTRIENT_COUNT)))
        _as_columns(self, minutes=np.float32, nutrients=np.float32)
        if not len(self.titles) == len(self.foods) == len(self.tags) == len(self.minutes):
            raise ValueError("titles, foods, tags and minutes must have the same length.")

    def __len__(self) -> int:
        return len(self.titles)

    def take(self, rows: np.ndarray) -> Items:
        return Items(
            [self.titles[row] for row in rows],
            [self.foods[row] for row in rows],
            [self.tags[row] for row in rows],
            self.minutes[rows],
            self.nutrients[rows],
        )


@dataclass(frozen=True)
class Training:
    events: Events
    n_users: int
    items: Items
    today: int

    def __post_init__(self) -> None:
        _check_range("user", self.events.user, self.n_users)
        _check_range("item", self.events.item, len(self.items))


@dataclass(frozen=True)
class History:
    """One person's complete, current interactions.

    Item indices past the build's recipes point into `extra`. `user` is the person's own row in
    the training data, which keeps them from being their own neighbour.
    """

    item: np.ndarray
    kind: np.ndarray
    value: np.ndarray
    day: np.ndarray
    today: int
    user: int | None = None
    extra: Items | None = None

    def __post_init__(self) -> None:
        _as_columns(self, item=np.int32, kind=np.int8, value=np.float32, day=np.int32)

    def as_events(self, n_items: int) -> Events:
        _check_range("item", self.item, n_items + len(self.extra or ()))
        return Events(np.zeros_like(self.item), self.item, self.kind, self.value, self.day)


@dataclass(frozen=True)
class Reason:
    """One cause of a score. `item` is one of the person's own dishes; `detail` is for display."""

    kind: Literal["your_dish", "similar_cooks", "popular", "trending", "content"]
    item: int | None
    weight: float
    detail: str = field(default="")
