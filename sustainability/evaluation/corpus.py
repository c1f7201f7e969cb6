"""The recipes and ratings to measure on: from files, or the site's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from foodsite.catalogue.columns import UNREAD_FIELDS
from foodsite.catalogue.training import ItemCollector, site_events
from foodsite.datasets.importing import recognise_all
from foodsite.datasets.readers import Part
from foodsite.datasets.readers.base import Found, Rating
from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import load_table
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.derived import derived_fields
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Events, Items, Training, day_number
from sustainability.labelling import litres_of
from sustainability.water.labels import cut_points, fifths, label
from sustainability.water.steering import Dishes

_BATCH = 2000


@dataclass(frozen=True)
class Corpus:
    items: Items
    events: Events
    people: int
    dishes: Dishes
    whole_litres: np.ndarray  # for all the servings, as the paper counts
    sources: dict[str, Recipe]  # those that were asked for, by source id

    @cached_property
    def paper_labels(self) -> np.ndarray:
        return label(self.whole_litres, fifths(self.whole_litres))

    def training(self, events: Events) -> Training:
        return Training(events, self.people, self.items, int(events.day.max(initial=0)) + 1)


class _Collector:
    def __init__(self, recipes: Iterable[Recipe], wanted: frozenset[str]) -> None:
        self.items, self.facts = ItemCollector(), []
        self.keys: list[tuple[int, str]] = []
        self.sources = {}
        for recipe in recipes:
            self.items.add(recipe)
            self.keys.append((recipe.pk, recipe.source_id))
            course, meatless = COURSES.index(recipe.course), "vegetarian" in recipe.diets
            self.facts.append((litres_of(recipe), recipe.servings or 1, course, meatless))
            if recipe.source_id in wanted:
                self.sources[recipe.source_id] = recipe
        if not self.facts:
            raise ValueError("There are no recipes to measure. Give the recipes file too.")

    def corpus(self, events: Events, people: int) -> Corpus:
        litres, servings, course, meatless = np.array(self.facts).T
        course = course.astype(int)
        cuts = cut_points(litres, course, len(COURSES))
        dishes = Dishes(litres, label(litres, cuts[course]), course, meatless > 0, cuts)
        return Corpus(self.items.items(), events, people, dishes, litres * servings, self.sources)


def from_site() -> Corpus:
    rows = Recipe.objects.public().defer(*UNREAD_FIELDS).order_by("pk")
    collected = _Collector(rows.iterator(_BATCH), frozenset())
    events, people = site_events(np.array([pk for pk, _ in collected.keys]))
    return collected.corpus(events, len(people))


def from_files(paths: Sequence[Path], wanted: frozenset[str] = frozenset()) -> Corpus:
    """Read as an import would read them, but into memory."""
    with recognise_all(paths) as parts:
        holding = [part for part in parts if part.format.holds_recipes]
        if len({part.format.source for part in holding}) > 1:
            raise ValueError("These files hold more than one data set. Measure one at a time.")
        collected = _Collector(_analysed(holding), wanted)
        position = {source_id: at for at, (_, source_id) in enumerate(collected.keys)}
        people: dict[str, int] = {}
        rows = [
            (people.setdefault(row.person, len(people)), position[row.recipe], *_signal(row))
            for part in parts
            if not part.format.holds_recipes
            for row in part.rows()
            if isinstance(row, Rating) and row.recipe in position
        ]
    return collected.corpus(Events(*np.array(rows, float).reshape(-1, 5).T), len(people))


def _signal(row: Rating) -> tuple[int, float | None, int]:
    return row.kind, row.value, day_number(date.fromisoformat(row.date) if row.date else None)


def _analysed(parts: list[Part]) -> Iterator[Recipe]:
    drafts = (row.draft for part in parts for row in part.rows() if isinstance(row, Found))
    while batch := list(islice(drafts, _BATCH)):
        analyses = analyze_many([draft.text() for draft in batch], load_table())
        for draft, analysis in zip(batch, analyses, strict=True):
            yield Recipe(**draft.fields(), **derived_fields(analysis))
