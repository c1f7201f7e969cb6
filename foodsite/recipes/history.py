"""Record what a person thought of a recipe."""

from datetime import date

from django.db import transaction

from foodsite.recipes.models import Interaction
from foodsite.recommend.data import Kind


@transaction.atomic
def rate(person_id: int, recipe_id: int, stars: int | None, day: date) -> None:
    """A person has one rating of a recipe; no stars takes it back."""
    forget(person_id, recipe_id, Kind.RATED)
    if stars is not None:
        Interaction.objects.create(
            person_id=person_id, recipe_id=recipe_id, kind=Kind.RATED, value=stars, date=day
        )


@transaction.atomic
def record(person_id: int, recipe_id: int, kind: Kind, day: date) -> Interaction:
    """Once a day at most, so that a double click counts once."""
    key = {"person_id": person_id, "recipe_id": recipe_id, "kind": kind, "date": day}
    return Interaction.objects.filter(**key).first() or Interaction.objects.create(**key)


def forget(person_id: int, recipe_id: int, kind: Kind, on: date | None = None) -> None:
    rows = Interaction.objects.filter(person_id=person_id, recipe_id=recipe_id, kind=kind)
    (rows.filter(date=on) if on else rows).delete()
