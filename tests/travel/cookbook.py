"""The starter cookbook's dishes, as Explore's tests use them."""

from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind


def dish(source_id):
    return Recipe.objects.get(source_id=source_id)


def dishes_of(cuisine):
    return list(Recipe.objects.filter(cuisine=cuisine).order_by("pk"))


def eat(account, recipes, kind=Kind.EATEN_BEFORE, value=None):
    Interaction.objects.bulk_create(
        Interaction(person=account.person, recipe=r, kind=kind, value=value, date=account.today())
        for r in recipes
    )


def every_page(client, slug, **query):
    """A place's suggestions in order, from first page to last."""
    found, page = [], 1
    while page:
        context = client.get(f"/explore/{slug}/", query | {"page": page}).context
        found += context["menu"].dishes
        page = context["next_page"]
    return found
