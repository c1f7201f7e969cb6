"""Remove a dataset without harming anyone's plans, ratings or orders."""

from django.db import transaction
from django.db.models import ManyToOneRel
from django.utils import timezone

from foodsite.datasets import jobs, photos
from foodsite.datasets.jobs import Progress
from foodsite.datasets.readers import cookbook
from foodsite.recipes.models import Dataset, Ingredient, Person, Recipe


def remove(dataset: Dataset, progress: Progress) -> dict[str, int]:
    """Recipes that an account names are retired; the rest, and the imported people, go."""
    row = Dataset.objects.filter(pk=dataset.pk)
    row.update(enabled=False)
    people = list(dataset.people.values_list("pk", flat=True))
    for ids in jobs.in_batches(people, jobs.part(progress, 0, 0.5), "Removing ratings"):
        Person.objects.filter(pk__in=ids).delete()
    recipes = list(dataset.recipes.values_list("pk", flat=True))
    for ids in jobs.in_batches(recipes, jobs.part(progress, 0.5, 1), "Removing recipes"):
        with transaction.atomic():
            used = _in_use(ids)
            Recipe.objects.filter(pk__in=used).update(retired=True, changed_at=timezone.now())
            Recipe.objects.filter(pk__in=set(ids) - used).only("pk").delete()
    kept = list(dataset.recipes.values_list("photo", flat=True))
    photos.keep_only(photos.dataset_folder(dataset.pk), kept)
    # The cookbook's row stays, disabled, so that an upgrade does not put it back on offer.
    if dataset.key != cookbook.SOURCE.key:
        row.filter(recipes=None).delete()
        row.update(enabled=True)  # what is left is retired, until an import brings it back
    return {"deleted": len(recipes) - len(kept), "retired": len(kept)}


def _in_use(ids: tuple[int, ...]) -> set[int]:
    """Whatever any app's rows point at counts, so a new app needs no word here."""
    used: set[int] = set()
    for relation in Recipe._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Ingredient:
            column = relation.field.attname
            rows = relation.field.model._default_manager.filter(**{f"{column}__in": ids})
            used.update(rows.values_list(column, flat=True))
    return used
