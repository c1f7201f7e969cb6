"""What follows from an administrator's edit to the food table."""

import re
from itertools import batched

from django.db.models import Q
from django.utils import timezone

from foodsite.datasets import jobs
from foodsite.recipes.models import FoodEdit, Ingredient, Recipe


def _containing(column: str, stems: list[str]) -> Q:
    return Q(*(Q(**{f"{column}__icontains": stem}) for stem in stems))


def recheck_recipes_touched_by(edit: FoodEdit) -> None:
    """They are "not checked" until the build that this queues has read them again."""
    # Plurals match too. Accented letters are left out, since SQLite cannot ignore their case.
    words = re.findall(r"[a-z]{3,}", edit.name.casefold())
    stems = [word[: max(3, len(word) - 3)] for word in words]
    if stems:
        ids = set(
            Ingredient.objects.filter(_containing("text", stems)).values_list("recipe", flat=True)
        )
        # A title or a step that names the food adds its allergens.
        mentioning = Recipe.objects.filter(
            _containing("title", stems) | _containing("steps", stems)
        )
    else:
        ids = set(
            Ingredient.objects.filter(food=edit.alias_of or edit.name).values_list(
                "recipe", flat=True
            )
        )
        mentioning = Recipe.objects.filter(recognised=False)
    ids.update(mentioning.values_list("pk", flat=True))
    for batch in batched(ids, 500):
        Recipe.objects.filter(pk__in=batch).update(table_version="", changed_at=timezone.now())
    jobs.enqueue("build")
