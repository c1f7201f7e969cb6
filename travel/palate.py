"""What one person is used to eating, and the vectors of any dish on their shelf."""

from dataclasses import fields
from functools import cached_property, lru_cache

import numpy as np

from foodsite.accounts.models import Account
from foodsite.catalogue.shelf import Built
from foodsite.catalogue.taste import Taste
from foodsite.recommend.data import Arrays, Events, Kind
from foodsite.recommend.opinions import summarise
from travel.build import DishCollector
from travel.maths.balance import Dishes
from travel.maths.novelty import FEWEST_DISHES
from travel.maths.vectors import IngredientSpace, taste_vectors

EATEN = (Kind.COOKED, Kind.ORDERED, Kind.LIKED, Kind.RATED, Kind.EATEN_BEFORE)
MOST_HISTORY = 300


@lru_cache(maxsize=1)
def _space(built: Built) -> IngredientSpace:
    arrays = built.step("travel")
    return IngredientSpace(*(arrays[field.name] for field in fields(IngredientSpace)))


class Palate:
    """For the length of a request. Dishes are positions on `shelf`."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.taste = Taste.of(account)
        self.shelf = self.taste.shelf
        self.space = _space(self.shelf.built)
        self._built = self.shelf.built.step("travel")

    @cached_property
    def _extra(self) -> Arrays:
        collector = DishCollector(self.space.rows)
        for recipe in self.shelf.extra:
            collector.add(recipe)
        grams = collector.grams()
        return {
            "tastes": collector.tastes(),
            "ingredients": self.space.vectors(grams),
            "food_starts": grams.indptr,
            "food_rows": grams.indices,
            "cooks": np.zeros(len(self.shelf.extra)),
        }

    def _parts(self, positions: np.ndarray) -> list[tuple[Arrays, np.ndarray, np.ndarray]]:
        """The build's arrays and then the newer rows': which positions each holds, and where."""
        built = positions < self.shelf.base.size
        parts = [(self._built, built, positions[built])]
        if not built.all():
            parts.append((self._extra, ~built, positions[~built] - self.shelf.base.size))
        return parts

    def values(self, name: str, positions: np.ndarray) -> np.ndarray:
        found = np.empty((len(positions), *self._built[name].shape[1:]))
        for arrays, held, rows in self._parts(positions):
            found[held] = arrays[name][rows]
        return found

    def dishes(self, positions: np.ndarray) -> Dishes:
        tastes = taste_vectors(self.values("tastes", positions))
        return Dishes(tastes, self.values("ingredients", positions))

    def with_foods(self, positions: np.ndarray) -> np.ndarray:
        """Those in which we recognise some food; the rest have no vectors to speak of."""
        known = np.empty(len(positions), bool)
        for arrays, held, rows in self._parts(positions):
            known[held] = arrays["food_starts"][rows + 1] > arrays["food_starts"][rows]
        return positions[known]

    @cached_property
    def eaten(self) -> np.ndarray:
        return self.taste.with_kind(*EATEN)

    @cached_property
    def history(self) -> np.ndarray:
        """The latest dishes that they ate and did not dislike."""
        done = self.taste.history
        opinions = summarise(Events(done.item * 0, done.item, done.kind, done.value, done.day))
        opinions = opinions.take(opinions.liking >= 0)
        latest = opinions.item[np.argsort(-opinions.day, kind="stable")]
        positions = self.shelf.positions(self.shelf.column("id")[latest])
        return self.with_foods(positions[self.eaten[positions]])[:MOST_HISTORY]

    @cached_property
    def usual(self) -> Dishes:
        return self.dishes(self.history)

    @cached_property
    def missing(self) -> int:
        """How many more dishes we need before anything can be called new."""
        return max(0, FEWEST_DISHES - len(self.usual.distinct()))

    @cached_property
    def foods(self) -> list[str]:
        """The keys of every food in the history."""
        known = np.zeros(len(self.space.keys), bool)
        for arrays, _, rows in self._parts(self.history):
            starts = arrays["food_starts"]
            for start, end in zip(starts[rows].tolist(), starts[rows + 1].tolist(), strict=True):
                known[arrays["food_rows"][start:end]] = True
        return self.space.keys[known].tolist()
