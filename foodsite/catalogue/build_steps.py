"""What the catalogue precomputes: its columns, and the taste model."""

from collections.abc import Callable, Iterator

from django.utils import timezone

from foodsite.catalogue.columns import UNREAD_FIELDS, to_arrays
from foodsite.catalogue.training import ItemCollector, site_events
from foodsite.datasets import fan_out
from foodsite.datasets.builds import BuildContext
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Arrays, Training, day_number

_ROWS_PER_QUERY = 2000

# Other apps' steps see each recipe as the catalogue reads it, and so need no pass of their own.
RecipeReader = Callable[[BuildContext], Callable[[Recipe], None]]
recipe_readers: list[RecipeReader] = []


def _built_recipes(context: BuildContext) -> Iterator[Recipe]:
    """Disabled datasets are built too, so that enabling one takes effect at once."""
    rows = Recipe.objects.published().filter(retired=False)
    ids = sorted(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), _ROWS_PER_QUERY):
        context.progress(start / len(ids), "Indexing recipes")
        batch = Recipe.objects.filter(pk__in=ids[start : start + _ROWS_PER_QUERY])
        yield from batch.defer(*UNREAD_FIELDS).order_by("pk")


def build_catalogue(context: BuildContext) -> Arrays:
    collector = ItemCollector()
    readers = [collector.add, *(make_reader(context) for make_reader in recipe_readers)]

    def recipes() -> Iterator[Recipe]:
        for recipe in _built_recipes(context):
            for read in readers:
                read(recipe)
            yield recipe

    arrays = to_arrays(recipes())
    events, people = site_events(arrays["id"])
    today = day_number(timezone.localdate())
    context.shared["training"] = Training(events, len(people), collector.items(), today)
    context.statistics.update(
        recipes=len(arrays["id"]), people=len(people), interactions=len(events)
    )
    return arrays | {"people": people}


def build_taste(context: BuildContext) -> Arrays:
    return fan_out.fit(
        context.folder,
        context.shared["training"],
        lambda done: context.progress(done, "Finding neighbours"),
    )
