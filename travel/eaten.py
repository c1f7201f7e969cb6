""" "I have eaten this": one interaction a dish, however often it is said."""

from django.db import transaction
from django.db.models import QuerySet

from foodsite.accounts.models import Account
from foodsite.recipes import history
from foodsite.recipes.models import Interaction
from foodsite.recommend.data import Kind


def marked_eaten(account: Account) -> QuerySet[Interaction]:
    return Interaction.objects.filter(person_id=account.person_id, kind=Kind.EATEN_BEFORE)


@transaction.atomic
def mark_eaten(account: Account, recipe_id: int) -> None:
    if not marked_eaten(account).filter(recipe_id=recipe_id).exists():
        history.record(account.person_id, recipe_id, Kind.EATEN_BEFORE, account.today())


def unmark_eaten(account: Account, recipe_id: int) -> None:
    history.forget(account.person_id, recipe_id, Kind.EATEN_BEFORE)
