"""Analyse recipes with the food table, and store what follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Max
from django.utils import timezone

from foodsite.foods.analysis import analyze_many
from foodsite.foods.entries import entry_problems
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.results import Analysis, RecipeText
from foodsite.recipes import bulk
from foodsite.recipes.drafts import Draft
from foodsite.recipes.models import Dataset, FoodEdit, Ingredient, Recipe

_INGREDIENT_COLUMNS = (
    "recipe_id", "position", "text", "food", "quantity", "unit", "grams", "recognised", "heading",
)  # fmt: skip


def site_table() -> FoodTable:
    """The food table with the administrator's additions."""
    return _edited_table(**FoodEdit.objects.aggregate(count=Count("pk"), last=Max("changed_at")))


@lru_cache(maxsize=1)
def _edited_table(count: int, last: object) -> FoodTable:
    if not count:
        return load_table()
    return with_edits(list(FoodEdit.objects.all()))


def with_edits(edits: Sequence[FoodEdit]) -> FoodTable:
    """An edit that an upgrade has left without its food lapses, and its lines go unrecognised."""
    table = load_table()
    added = (edit for edit in edits if not edit.alias_of)
    foods = {
        edit.name: edit.definition for edit in added if not any(entry_problems(edit.definition))
    }
    aliases = {
        edit.name: edit.alias_of
        for edit in edits
        if edit.alias_of in table.foods or edit.alias_of in foods
    }
    return table.with_edits(foods, aliases)


def derived_fields(analysis: Analysis) -> dict[str, Any]:
    provenance = defaultdict(list)
    for nutrient, how in analysis.provenance.items():
        provenance[how].append(nutrient)
    return {
        # The packaged table's version: an edit marks only the recipes it touches as stale.
        "table_version": load_table().version,
        "recognised": analysis.checked,
        "has_amounts": analysis.has_amounts,
        "nutrients": analysis.per_serving,
        "provenance": dict(provenance),
        "allergens": sorted(analysis.allergens),
        "allergen_sources": [[s.allergen, s.food, s.how] for s in analysis.allergen_sources],
        "diets": sorted(analysis.diets),
        "flags": sorted(analysis.flags),
        "food_grams": {food: round(grams, 2) for food, grams in analysis.food_grams.items()},
        "traces": sorted(analysis.traces),
        "unrecognised": analysis.unrecognised,
        "taste": [round(value, 3) for value in analysis.taste],
        "changed_at": connection.ops.adapt_datetimefield_value(timezone.now()),
    }


def add_to_dataset(dataset: Dataset, generation: int, drafts: Sequence[Draft]) -> dict[str, int]:
    """Store new recipes in one short transaction. Returns their ids by source id."""
    if not drafts:
        return {}
    analyses = analyze_many([draft.text() for draft in drafts], site_table())
    shared = {"dataset_id": dataset.pk, "generation": generation, "retired": False}
    rows = [shared | d.fields() | derived_fields(a) for d, a in zip(drafts, analyses, strict=True)]
    values = [bulk.encoded(row) for row in rows]
    with transaction.atomic():
        bulk.insert(Recipe, list(rows[0]), values)
        added = dataset.recipes.filter(source_id__in=[draft.source_id for draft in drafts])
        ids = dict(added.values_list("source_id", "pk"))
        _insert_lines({ids[d.source_id]: a for d, a in zip(drafts, analyses, strict=True)})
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
    analyses = _analysed({pk: draft.text() for pk, draft in drafts.items()})
    _store(analyses, {pk: draft.fields() | {"retired": False} for pk, draft in drafts.items()})


def rederive(ids: Sequence[int]) -> None:
    """Analyse stored recipes again, after the food table has changed."""
    recipes, lines = Recipe.objects.filter(pk__in=ids), defaultdict(list)
    versions = set(recipes.values_list("pk", "changed_at"))
    for pk, text in Ingredient.objects.filter(recipe__in=ids).values_list("recipe_id", "text"):
        lines[pk].append(text)
    rows: Iterable[tuple[Any, ...]] = recipes.values_list(
        "pk", "servings", "title", "steps", "course", "published_nutrients"
    )
    analyses = _analysed({pk: RecipeText(lines[pk], *rest) for pk, *rest in rows})
    with transaction.atomic():
        # One that was edited meanwhile is right already, or stale again for the next build.
        versions &= set(recipes.select_for_update().values_list("pk", "changed_at"))
        _store({pk: analyses[pk] for pk, _ in sorted(versions)}, {})


def _analysed(texts: Mapping[int, RecipeText]) -> dict[int, Analysis]:
    return dict(zip(texts, analyze_many(list(texts.values()), site_table()), strict=True))


def _store(analyses: Mapping[int, Analysis], fields: Mapping[int, dict[str, Any]]) -> None:
    with transaction.atomic():
        changes = {pk: fields.get(pk, {}) | derived_fields(a) for pk, a in analyses.items()}
        bulk.update(Recipe, changes)
        Ingredient.objects.filter(recipe__in=list(analyses)).delete()
        _insert_lines(analyses)


def _insert_lines(analyses: Mapping[int, Analysis]) -> None:
    rows = (
        (pk, at, x.text, x.food or "", x.quantity, x.unit or "", x.grams, x.recognised, x.heading)
        for pk, analysis in analyses.items()
        for at, x in enumerate(analysis.lines)
    )
    bulk.insert(Ingredient, _INGREDIENT_COLUMNS, rows)
