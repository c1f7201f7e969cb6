"""Paprika's .paprikarecipes: a zip of gzipped JSON files, each with its photo inside."""

from base64 import b64decode

from foodsite.datasets.readers.base import File, Found
from foodsite.datasets.readers.compose import compose
from foodsite.datasets.readers.documents import Document, Documents
from foodsite.datasets.readers.measures import total_minutes


def _photo(document: Document) -> bytes | None:
    """`photo_data` is a thumbnail where the full picture is among `photos`."""
    pictures = {photo.get("filename"): photo.get("data") for photo in document.get("photos") or []}
    encoded = pictures.get(document.get("photo_large")) or document.get("photo_data")
    try:
        return b64decode(encoded) if encoded else None
    except ValueError:
        return b""


def _convert(where: str, document: Document, file: File) -> Found:
    get = document.get
    return compose(
        where,
        title=get("name"),
        lines=get("ingredients"),
        steps=get("directions"),
        about=[get("description"), get("notes"), get("nutritional_info")],
        yields=get("servings"),
        minutes=total_minutes(get("total_time"), get("prep_time"), get("cook_time")),
        tags=get("categories") or [],
        url=get("source_url"),
        source_id=get("uid"),
        photo=_photo(document),
        stars=get("rating"),
    )


RECIPES = Documents("Paprika", lambda d: {"uid", "name"} <= d.keys(), _convert).as_format()
