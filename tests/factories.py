from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection

from foodsite.accounts.models import Account, Eater
from foodsite.accounts.services import open_account
from foodsite.recipes import derive
from foodsite.recipes.drafts import Draft
from foodsite.recipes.models import Dataset, Recipe


def make_account(username, **eater):
    # An account's number seeds its weeks, and PostgreSQL does not roll its counters back.
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Account]):
            cursor.execute(statement)
    account = open_account(User.objects.create_user(username, password="a long password"))
    return set_eater(account, **eater) if eater else account


def set_eater(account, **fields):
    """Change the first eater, and return the account as a new request would load it."""
    Eater.objects.filter(pk=account.eaters.first().pk).update(**fields)
    return Account.objects.get(pk=account.pk)


def draft(title, lines, **fields):
    defaults = {"servings": 2, "minutes": 20, "slots": ["lunch", "dinner"], "source_id": title}
    return Draft(title, lines, **defaults | fields)


def own_recipe(account, title, lines, **fields):
    return derive.add_private(account.person_id, draft(title, lines, **fields))


def public_recipes(drafts, *, abridged=False, key="test"):
    """Published at once. They overlay the build until the `rebuild` fixture is called."""
    dataset, _ = Dataset.objects.get_or_create(
        key=key, defaults={"name": key, "generation": 1, "abridged": abridged}
    )
    ids = derive.add_to_dataset(dataset, 1, [drafts])
    return [Recipe.objects.get(pk=ids[item.source_id]) for item in drafts]


def disable_cookbook():
    Dataset.objects.filter(key="starter").update(enabled=False)
