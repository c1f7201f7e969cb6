"""The recipes that one person can be offered: the build's arrays, overlaid with newer rows."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from foodsite.catalogue.columns import UNREAD_FIELDS, Columns
from foodsite.datasets import store
from foodsite.datasets.models import Build
from foodsite.foods.vocabulary import COURSES, NUTRIENTS, SLOTS
from foodsite.recipes.models import Dataset, Recipe
from foodsite.recommend.data import Arrays

# More changed rows than this wait for the next build. Chosen dishes are rechecked either way.
MOST_OVERLAID = 200


class Built:
    """One build's arrays, opened once for each process."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self._steps: dict[str, Arrays] = {}
        self.columns = Columns(self.step("catalogue"))

    def step(self, name: str) -> Arrays:
        """What the build step of this name returned. Its rows follow `columns`."""
        if name not in self._steps:
            self._steps[name] = store.load(self.build.folder, name)
        return self._steps[name]


@lru_cache(maxsize=1)
def _open(folder: str) -> Built:
    return Built(Build.objects.get(folder=folder))


def current_build() -> Built:
    return _open(Build.objects.values_list("folder", flat=True).latest())


@lru_cache(maxsize=64)
def _overlay(folder: str, versions: tuple[tuple[int, object], ...]) -> tuple[list[Recipe], Columns]:
    ids = [pk for pk, _ in versions]
    recipes = list(Recipe.objects.filter(pk__in=ids).defer(*UNREAD_FIELDS).order_by("pk"))
    return recipes, Columns.of(recipes)


class Shelf:
    """Positions run through the build's recipes, then through `extra`: the person's own
    recipes and public ones that changed since the build."""

    def __init__(self, base: Columns, extra: Sequence[Recipe] = (), overlay: Columns | None = None):
        self.base, self.extra = base, extra
        self.overlay = overlay or Columns.of(extra)
        self.size = base.size + self.overlay.size
        self._joined: Arrays = {}

    @cached_property
    def datasets(self) -> list[Dataset]:
        return list(Dataset.objects.all())

    def column(self, name: str) -> np.ndarray:
        if not self.extra:
            return self.base.arrays[name]
        if name not in self._joined:
            self._joined[name] = np.concatenate([self.base.arrays[name], self.overlay.arrays[name]])
        return self._joined[name]

    def nutrient(self, name: str) -> np.ndarray:
        """Per serving, for every recipe; NaN where unknown."""
        at = NUTRIENTS.index(name)
        built = self.base.arrays["nutrients"][at]
        return (
            np.concatenate([built, self.overlay.arrays["nutrients"][at]]) if self.extra else built
        )

    def nutrients_at(self, positions: np.ndarray) -> np.ndarray:
        found = np.empty((len(positions), len(NUTRIENTS)), np.float32)
        built = positions < self.base.size
        found[built] = self.base.arrays["nutrients"][:, positions[built]].T
        found[~built] = self.overlay.arrays["nutrients"][:, positions[~built] - self.base.size].T
        return found

    def having(self, token: str, *, prefix: bool = False) -> np.ndarray:
        found = self.base.having(token, prefix=prefix)
        if not self.extra:
            return found
        return np.concatenate([found, self.overlay.having(token, prefix=prefix) + self.base.size])

    def having_any(self, tokens: Iterable[str]) -> np.ndarray:
        mask = np.zeros(self.size, bool)
        for token in tokens:
            mask[self.having(token)] = True
        return mask

    def in_slot(self, slot: str) -> np.ndarray:
        return self.column("slots") & (1 << SLOTS.index(slot)) != 0

    def in_course(self, course: str) -> np.ndarray:
        return self.column("course") == COURSES.index(course)

    def in_datasets(self, datasets: Iterable[Dataset]) -> np.ndarray:
        mask = np.zeros(self.size, bool)
        for dataset in datasets:
            mask |= self.column("dataset") == dataset.pk
        return mask

    def positions(
        self, recipe_ids: Sequence[int] | np.ndarray, *, built: bool = False
    ) -> np.ndarray:
        """-1 for a recipe that is not here. An overlaid row wins, unless `built` is asked for."""
        ids = np.asarray(recipe_ids, np.int64)
        found = np.full(len(ids), -1)
        parts = [(self.base, 0), (self.overlay, self.base.size)]
        for part, offset in reversed(parts) if built else parts:
            if part.size:
                at = part.arrays["id"].searchsorted(ids).clip(max=part.size - 1)
                found = np.where(part.arrays["id"][at] == ids, at + offset, found)
        return found

    @cached_property
    def available(self) -> np.ndarray:
        return self.current_in(dataset for dataset in self.datasets if dataset.enabled)

    def current_in(self, datasets: Iterable[Dataset]) -> np.ndarray:
        """Own recipes and those of these datasets, unless retired or replaced by a newer row."""
        mask = self.in_datasets(datasets)
        if self.extra:
            mask[self.base.size :] |= self.overlay.arrays["dataset"] == 0
            mask[self.base.size :] &= [not recipe.retired for recipe in self.extra]
            replaced = self.positions(self.overlay.arrays["id"], built=True)
            mask[replaced[replaced < self.base.size]] = False
        return mask

    def recipes(self, positions: Sequence[int] | np.ndarray) -> list[Recipe]:
        """Current rows, in the order given, without their steps."""
        ids = self.column("id")[np.asarray(positions, np.int64)].tolist()
        rows = Recipe.objects.defer("steps", "published_nutrients").in_bulk(ids)
        return [rows[pk] for pk in ids if pk in rows]


class PersonalShelf(Shelf):
    def __init__(self, person_id: int | None) -> None:
        self.built = current_build()
        rows = Recipe.objects.values_list("pk", "changed_at", "dataset_id", "generation")
        public = rows.exclude(dataset=None).order_by("-changed_at")
        newer = public.filter(changed_at__gte=self.built.build.started_at)
        published = {dataset.pk: dataset.generation for dataset in self.datasets}
        versions = [
            (pk, changed_at)
            for pk, changed_at, dataset, generation in newer[:MOST_OVERLAID]
            if generation <= published.get(dataset or 0, -1)
        ]
        if person_id is not None:
            versions += [row[:2] for row in rows.filter(owner_id=person_id)]
        overlay = _overlay(self.built.build.folder, tuple(sorted(versions)))
        super().__init__(self.built.columns, *overlay)
