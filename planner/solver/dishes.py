"""Recipes as the solver sees them: rows of one structured array."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from foodsite.accounts.health.profile import DEFAULT_KCAL
from foodsite.accounts.health.targets import Targets
from foodsite.foods.vocabulary import NUTRIENTS

SIDE_KINDS = (
    "rice", "grain", "bread", "potato", "salad", "vegetables", "pulses", "fruit", "yoghurt",
    "nuts", "cheese", "drink",
)  # fmt: skip

DISH = np.dtype(
    [
        ("id", np.int64),
        ("nutrients", np.float32, len(NUTRIENTS)),  # unknown is 0 here; `assessment` reports it
        ("title", np.uint32),  # these three are codes: equal means the same, 0 means none
        ("main_food", np.uint32),
        ("cuisine", np.uint32),
        ("starch", np.uint8),  # the same number for rice dishes, another for pasta; 0 for none
        ("minutes", np.float32),
        ("keeps", np.int8),  # days that its leftovers keep
        ("side_kind", np.uint16),  # one bit of SIDE_KINDS, for a simple side
        ("goes_with", np.uint16),  # the kinds of side that suit it
        ("perishables", np.uint64),  # a bit for each fresh food that it leaves half used
        ("utility", np.float32),  # taste, less what counts against it
        ("favour", np.float32),  # what the person's filters add
    ],
    align=True,
)
KCAL, CARB = NUTRIENTS.index("kcal"), NUTRIENTS.index("carb_g")


def kind_bits(*kinds: str) -> int:
    return sum(1 << SIDE_KINDS.index(kind) for kind in set(kinds) if kind in SIDE_KINDS)


class Cupboard(Protocol):
    """Where the solver gets its dishes. All but `known` suit the whole household."""

    # How many times over taste and routine count, against the finer points of a menu.
    emphasis: float

    def mains(self, slot: str) -> np.ndarray: ...

    def sides(self, slot: str) -> np.ndarray: ...

    def known(self, recipe_ids: list[int]) -> np.ndarray:
        """Dishes that are in the plan, or that this cupboard has handed out."""


@dataclass(frozen=True)
class Diner:
    id: int
    targets: Targets | None  # a child has none
    share: float = 1.0

    @property
    def kcal(self) -> float:
        if self.targets is None:
            return DEFAULT_KCAL * self.share
        return (self.targets.kcal_low + self.targets.kcal_high) / 2
