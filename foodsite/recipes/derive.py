"""Analyse recipes with the site's food table, and store what follows from it."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Max
from django.utils import timezone

from foodsite.foods.entries import entry_problems
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.results import RecipeText
from foodsite.recipes import bulk, parallel
from foodsite.recipes.derived import LINE_COLUMNS, Derived, derive_all, edited_table
from foodsite.recipes.drafts import Draft
from foodsite.recipes.models import Dataset, FoodEdit, Ingredient, Recipe

type _Stored = dict[tuple[int, object], RecipeText]  # by id and time of the last change


def site_table() -> FoodTable:
    """The food table with the administrator's additions."""
    return edited_table(_site_edits())


def with_edits(edits: Sequence[FoodEdit]) -> FoodTable:
    return edited_table(_as_json(edits))


def _site_edits() -> str:
    return _edits_as_of(**FoodEdit.objects.aggregate(count=Count("pk"), last=Max("changed_at")))


@lru_cache(maxsize=1)
def _edits_as_of(count: int, last: object) -> str:
    return _as_json(list(FoodEdit.objects.all()) if count else [])


def _as_json(edits: Sequence[FoodEdit]) -> str:
    """An edit that an upgrade has left without its food lapses, and its lines go unrecognised."""
    added = (edit for edit in edits if not edit.alias_of)
    foods = {
        edit.name: edit.definition for edit in added if not any(entry_problems(edit.definition))
    }
    aliases = {
        edit.name: edit.alias_of
        for edit in edits
        if edit.alias_of in load_table().foods or edit.alias_of in foods
    }
    return json.dumps([foods, aliases], default=list)


def add_to_dataset(
    dataset: Dataset, generation: int, batches: Iterable[Sequence[Draft]]
) -> dict[str, int]:
    """Store new recipes, each batch in one short transaction. Returns their ids by source id."""
    ids: dict[str, int] = {}
    for drafts, derived in _derived(filter(None, batches), _texts):
        shared = {"dataset_id": dataset.pk, "generation": generation, "retired": False} | _now()
        pairs = list(zip(drafts, derived, strict=True))
        rows = [shared | bulk.encoded(draft.fields()) | found.columns for draft, found in pairs]
        with transaction.atomic():
            bulk.insert(Recipe, list(rows[0]), [list(row.values()) for row in rows])
            added = dataset.recipes.filter(source_id__in=[draft.source_id for draft in drafts])
            ids.update(added.values_list("source_id", "pk"))
            _insert_lines({ids[draft.source_id]: found for draft, found in pairs})
    return ids


def add_private(owner_id: int, draft: Draft) -> Recipe:
    return Recipe.objects.get(pk=add_many_private(owner_id, [draft])[0])


@transaction.atomic
def add_many_private(owner_id: int, drafts: Sequence[Draft]) -> list[int]:
    blanks = Recipe.objects.bulk_create(Recipe(owner_id=owner_id) for _ in drafts)
    ids = [recipe.pk for recipe in blanks]
    if ids:
        rewrite(dict(zip(ids, drafts, strict=True)))
    return ids


def draft_of(recipe: Recipe) -> Draft:
    """A stored recipe as its source gave it."""
    columns = {
        name: getattr(recipe, name) for name in Draft.__dataclass_fields__ if name != "lines"
    }
    lines = [line.text for line in recipe.ingredients.all()]
    columns["photo"] = recipe.photo.name or ""
    return Draft(lines=lines, **columns)


def rewrite(drafts: Mapping[int, Draft]) -> None:
    """Replace recipes in place, so that plans, ratings and orders still point at them."""
    derived = derive_all(_site_edits(), _texts(drafts.values()))
    fields = {pk: draft.fields() | {"retired": False} for pk, draft in drafts.items()}
    _store(dict(zip(drafts, derived, strict=True)), fields)


def rederive(batches: Iterable[Sequence[int]]) -> None:
    """Analyse stored recipes again, after the food table has changed."""
    for stored, derived in _derived(map(_read, batches), lambda stored: list(stored.values())):
        recipes = Recipe.objects.filter(pk__in=[pk for pk, _ in stored])
        with transaction.atomic():
            # One that was edited meanwhile is right already, or stale again for the next build.
            current = set(recipes.select_for_update().values_list("pk", "changed_at"))
            pairs = zip(stored, derived, strict=True)
            _store({version[0]: found for version, found in pairs if version in current}, {})


def _read(ids: Sequence[int]) -> _Stored:
    columns = ("pk", "changed_at", "servings", "title", "steps", "course", "published_nutrients")
    recipes = Recipe.objects.filter(pk__in=ids).order_by("pk")
    rows: list[tuple[Any, ...]] = list(recipes.values_list(*columns))
    lines = defaultdict(list)
    for pk, text in Ingredient.objects.filter(recipe__in=ids).values_list("recipe_id", "text"):
        lines[pk].append(text)
    return {(pk, changed): RecipeText(lines[pk], *rest) for pk, changed, *rest in rows}


def _texts(drafts: Iterable[Draft]) -> list[RecipeText]:
    return [draft.text() for draft in drafts]


def _derived[Batch](
    batches: Iterable[Batch], texts: Callable[[Batch], list[RecipeText]]
) -> Iterator[tuple[Batch, list[Derived]]]:
    sent: deque[tuple[Batch, str]] = deque()

    def send(batch: Batch) -> tuple[str, list[RecipeText]]:
        sent.append((batch, edits := _site_edits()))
        return edits, texts(batch)

    for derived in parallel.starmap(derive_all, map(send, batches)):
        batch, edits = sent.popleft()
        now = _site_edits()  # a food may have been edited while the batch waited
        yield batch, derived if now == edits else derive_all(now, texts(batch))


def _now() -> dict[str, Any]:
    return {"changed_at": connection.ops.adapt_datetimefield_value(timezone.now())}


def _store(derived: Mapping[int, Derived], fields: Mapping[int, dict[str, Any]]) -> None:
    with transaction.atomic():
        now = _now()
        bulk.update(Recipe, {pk: fields.get(pk, {}) | d.columns | now for pk, d in derived.items()})
        Ingredient.objects.filter(recipe__in=list(derived)).delete()
        _insert_lines(derived)


def _insert_lines(derived: Mapping[int, Derived]) -> None:
    rows = ((pk, *line) for pk, found in derived.items() for line in found.lines)
    bulk.insert(Ingredient, ("recipe_id", *LINE_COLUMNS), rows)
