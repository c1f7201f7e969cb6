"""One import into one dataset, hidden until it is published."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import batched

from django.db import transaction
from django.utils import timezone

from foodsite.datasets import photos
from foodsite.datasets.readers.base import Found, Rating, Row, Skipped, Source
from foodsite.datasets.report import FileReport
from foodsite.recipes import bulk, derive
from foodsite.recipes.drafts import id_from
from foodsite.recipes.models import Dataset, Ingredient, Interaction, Person, Recipe
from foodsite.recommend.data import Kind

RECIPES_PER_BATCH = 500
RATINGS_PER_BATCH = 10_000

RatingKey = tuple[int, int, int, str | None]


class Generation:
    """New rows are written hidden, in short transactions. Existing rows change only afterwards."""

    def __init__(self, source: Source) -> None:
        defaults = {"name": source.name, "description": source.description}
        self.dataset, _ = Dataset.objects.get_or_create(
            key=source.key, defaults=defaults | {"abridged": source.abridged}
        )
        self.abridged = source.abridged
        self.number = self.dataset.generation + 1
        self.photo_folder = photos.dataset_folder(self.dataset.pk)
        self._delete_hidden_rows()  # of an import that was killed
        self.recipe_ids: dict[str, int] = {}
        self.fingerprints: dict[str, str] = {}
        rows = self.dataset.recipes.values_list("source_id", "pk", "fingerprint", "retired")
        for source_id, pk, fingerprint, retired in rows:
            self.recipe_ids[source_id] = pk
            self.fingerprints[source_id] = "" if retired else fingerprint
        self.seen: set[str] = set()
        self.changed_recipes: set[str] = set()
        self.changed_ratings: dict[int, dict[str, object]] = {}

    def add_recipes(self, rows: Iterable[Row], report: FileReport) -> None:
        drafts = (found.draft for found in self._new_recipes(rows, report))
        added = derive.add_to_dataset(self.dataset, self.number, batched(drafts, RECIPES_PER_BATCH))
        self.recipe_ids |= added
        report.added += len(added)

    def _new_recipes(self, rows: Iterable[Row], report: FileReport) -> Iterator[Found]:
        for row in rows:
            if isinstance(row, Skipped):
                report.skip(*row)
                continue
            assert isinstance(row, Found)
            source_id = row.draft.source_id
            if source_id in self.seen:
                report.skip(row.where, f"The id {source_id} appears earlier.")
                continue
            self.seen.add(source_id)
            for note in (*row.notes, *photos.attach(row, self.photo_folder)):
                report.note(row.where, note)
            if source_id not in self.fingerprints:
                yield row
            elif self.fingerprints[source_id] == row.draft.fingerprint():
                report.unchanged += 1
            else:
                self.changed_recipes.add(source_id)
                report.updated += 1

    def add_ratings(self, rows: Iterable[Row], report: FileReport) -> None:
        columns = ("person_id", "recipe_id", "kind", "value", "date", "generation")
        for batch in batched(_orders_summed(self._known_ratings(rows, report)), RATINGS_PER_BATCH):
            with transaction.atomic():
                self._add_people({rating.person for rating in batch} - self.person_ids.keys())
                bulk.insert(Interaction, columns, self._new_ratings(batch, report))

    def _known_ratings(self, rows: Iterable[Row], report: FileReport) -> Iterator[Rating]:
        for row in rows:
            if isinstance(row, Skipped):
                report.skip(*row)
            elif isinstance(row, Rating) and row.recipe in self.recipe_ids:
                yield row
            elif isinstance(row, Rating) and (named := id_from(row.recipe)) in self.recipe_ids:
                yield row._replace(recipe=named)
            else:
                report.unknown_recipes += 1

    def _new_ratings(self, batch: Iterable[Rating], report: FileReport) -> Iterator[tuple]:
        for where, person, recipe, kind, value, day in batch:
            person_id, recipe_id = self.person_ids[person], self.recipe_ids[recipe]
            key = _rating_key(person_id, recipe_id, kind, day)
            if key not in self.ratings:
                self.ratings[key] = None
                report.added += 1
                yield person_id, recipe_id, int(kind), value, day, self.number
            elif (stored := self.ratings[key]) is None:
                report.skip(where, "This person's row for this recipe appears earlier.")
            else:
                self.ratings[key] = None
                if stored[1:] == (value, day):
                    report.unchanged += 1
                else:
                    self.changed_ratings[stored[0]] = {"value": value, "date": day}
                    report.updated += 1

    @cached_property
    def person_ids(self) -> dict[str, int]:
        return dict(self.dataset.people.values_list("source_id", "pk"))

    @cached_property
    def ratings(self) -> dict[RatingKey, tuple[int, float | None, str | None] | None]:
        """Stored ratings; None once this import has met them."""
        rows = Interaction.objects.filter(person__dataset=self.dataset).values_list(
            "pk", "person_id", "recipe_id", "kind", "value", "date"
        )
        return {
            _rating_key(person, recipe, kind, iso := day.isoformat() if day else None): (
                pk,
                value,
                iso,
            )
            for pk, person, recipe, kind, value, day in rows.iterator(RATINGS_PER_BATCH)
        }

    def _add_people(self, source_ids: set[str]) -> None:
        if not source_ids:
            return
        newest = Person.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        rows = ((self.dataset.pk, source_id) for source_id in sorted(source_ids))
        bulk.insert(Person, ("dataset_id", "source_id"), rows)
        added = self.dataset.people.filter(pk__gt=newest)
        self.person_ids.update(added.values_list("source_id", "pk"))

    def publish(self) -> None:
        Dataset.objects.filter(pk=self.dataset.pk).update(
            generation=self.number,
            imported_at=timezone.now(),
            abridged=self.dataset.abridged or self.abridged,
        )

    def update_recipes(self, rows: Iterable[Row]) -> None:
        """Given the file's rows again, rewrite the recipes that differed."""
        for batch in batched(self._changed(rows), RECIPES_PER_BATCH):
            derive.rewrite({self.recipe_ids[row.draft.source_id]: row.draft for row in batch})

    def _changed(self, rows: Iterable[Row]) -> Iterator[Found]:
        for row in rows:
            if isinstance(row, Found) and row.draft.source_id in self.changed_recipes:
                self.changed_recipes.remove(row.draft.source_id)
                photos.attach(row, self.photo_folder)
                yield row

    def update_ratings(self) -> None:
        for batch in batched(self.changed_ratings.items(), RATINGS_PER_BATCH):
            with transaction.atomic():
                bulk.update(Interaction, dict(batch))

    def retire_missing(self) -> int:
        missing = [pk for source_id, pk in self.recipe_ids.items() if source_id not in self.seen]
        return Recipe.objects.filter(pk__in=missing, retired=False).update(
            retired=True, changed_at=timezone.now()
        )

    def discard(self) -> None:
        self._delete_hidden_rows()
        if self.dataset.generation == 0:
            self.dataset.delete()

    def _delete_hidden_rows(self) -> None:
        people = self.dataset.people
        ratings = Interaction.objects.filter(person__dataset=self.dataset, generation=self.number)
        for ids in batched(list(ratings.values_list("pk", flat=True)), RATINGS_PER_BATCH):
            Interaction.objects.filter(pk__in=ids).delete()
        hidden = self.dataset.recipes.filter(generation=self.number)
        for ids in batched(list(hidden.values_list("pk", flat=True)), RECIPES_PER_BATCH):
            Ingredient.objects.filter(recipe__in=ids).delete()
            Recipe.objects.filter(pk__in=ids).only("pk").delete()
        idle = people.filter(interactions=None).values_list("pk", flat=True)
        for ids in batched(list(idle), RATINGS_PER_BATCH):
            Person.objects.filter(pk__in=ids).delete()


def _orders_summed(ratings: Iterable[Rating]) -> Iterator[Rating]:
    """A person's orders of one dish on one day become one row, with their count."""
    orders: dict[tuple[str, str, str], Rating] = {}
    for row in ratings:
        if row.kind != Kind.ORDERED or row.date is None:
            yield row
        elif (
            first := orders.setdefault(key := (row.person, row.recipe, row.date), row)
        ) is not row:
            orders[key] = first._replace(value=(first.value or 1) + (row.value or 1))
    yield from orders.values()


def _rating_key(person: int, recipe: int, kind: int, day: str | None) -> RatingKey:
    """A person rates a recipe once, but may order it on many days."""
    return person, recipe, kind, None if kind == Kind.RATED else day
