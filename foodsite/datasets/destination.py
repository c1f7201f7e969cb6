"""Which dataset a file's rows go into."""

from collections.abc import Sequence
from itertools import islice

from django.db.models import Count, Q
from django.utils.text import slugify

from foodsite.datasets.readers import Part, cookbook
from foodsite.datasets.readers.base import BadFile, Rating, Source
from foodsite.recipes.drafts import id_from
from foodsite.recipes.models import Dataset

_RATINGS_SAMPLED = 2000


def destinations(parts: Sequence[Part], chosen: str = "") -> list[Source]:
    """`chosen` is a dataset's key or name, or a name for a new one."""
    with_recipes = {
        id(part): _for_recipes(part, chosen) for part in parts if part.format.holds_recipes
    }
    alongside = set(with_recipes.values())
    return [with_recipes.get(id(part)) or _for_ratings(part, chosen, alongside) for part in parts]


def _named(name: str, like: Source | None = None) -> Source:
    key = slugify(name, allow_unicode=True)[:50] or "recipes"
    if known := Dataset.objects.filter(Q(key=key) | Q(name__iexact=name)).first():
        return Source(known.key, known.name)
    return Source(key, name[:200], like.description if like else "", bool(like and like.abridged))


def _for_recipes(part: Part, chosen: str) -> Source:
    own = part.format.source
    if own and (not chosen or part.format.complete):
        return own
    stem = part.bundle.name.partition(".")[0].replace("_", " ").strip()
    source = _named(chosen or stem[:1].upper() + stem[1:] or "Recipes", own)
    if source.key == cookbook.SOURCE.key:
        raise BadFile("The starter cookbook takes no other recipes. Name another dataset.")
    # Whether lists may leave foods out is a fact about the rows, wherever they go.
    return Source(source.key, source.name, source.description, bool(own and own.abridged))


def _for_ratings(part: Part, chosen: str, alongside: set[Source]) -> Source:
    own = part.format.source
    if own and not chosen and own.key in {source.key for source in alongside}:
        return own
    if len({source.key for source in alongside}) == 1:
        return next(iter(alongside))
    if chosen:
        return _named(chosen)
    if alongside:
        raise BadFile(f"{part.name} could belong to several of these files. Import it after them.")
    return _holder_of_rated_recipes(part)


def _holder_of_rated_recipes(part: Part) -> Source:
    rows = islice(part.rows(), _RATINGS_SAMPLED)
    named = {row.recipe for row in rows if isinstance(row, Rating)}
    holders = list(
        Dataset.objects.filter(recipes__source_id__in=named | set(map(id_from, named)))
        .annotate(found=Count("recipes"))
        .order_by("-found")[:2]
    )
    if len(holders) == 2 and holders[1].found * 2 > holders[0].found:
        if (own := part.format.source) and own.key in (holders[0].key, holders[1].key):
            return own
        raise BadFile(
            f"{part.name} could be about the recipes of {holders[0]} or of {holders[1]}. "
            "Name the dataset to import it into."
        )
    if holders:
        return Source(holders[0].key, holders[0].name)
    # The recipes that it names may only come later in the file.
    return part.format.source or _named(part.bundle.name)
