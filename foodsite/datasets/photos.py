"""Recipes' photos: checked, made small, and stripped of where and when they were taken."""

import io
from collections.abc import Collection
from contextlib import suppress
from hashlib import blake2b

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from foodsite.datasets import limits
from foodsite.datasets.readers.base import Found

LONGEST_SIDE = 1400
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def own_folder(person_id: int) -> str:
    return f"photos/person-{person_id}"


def dataset_folder(dataset_id: int) -> str:
    return f"photos/dataset-{dataset_id}"


def as_jpeg(content: bytes) -> bytes:
    """Raises ValueError, with the reason, for anything that is not a usable picture."""
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
        size = image.size
        if size[0] * size[1] <= limits.PHOTO_PIXELS:
            bare = image.format == "JPEG" and all("jfif" in key for key in image.info)
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            image.load()
            # One of ours that comes back loses nothing to a second compression.
            return content if bare and image.size == size else _encoded(image)
    except Image.DecompressionBombError:
        pass
    except OSError, SyntaxError, ValueError:
        raise ValueError("The photo is not a JPEG, PNG, WebP or GIF that we can read.") from None
    raise ValueError(f"The photo has more than {limits.PHOTO_PIXELS // 10**6} megapixels.")


def _encoded(image: Image.Image) -> bytes:
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    flat, output = Image.new("RGB", upright.size, "white"), io.BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(output, "JPEG", quality=85)
    return output.getvalue()


def save(content: bytes, folder: str) -> str:
    """The name follows the content, so importing a photo twice stores it once."""
    jpeg = as_jpeg(content)
    name = f"{folder}/{blake2b(jpeg, digest_size=12).hexdigest()}.jpg"
    return name if default_storage.exists(name) else default_storage.save(name, ContentFile(jpeg))


def attach(found: Found, folder: str) -> list[str]:
    """Store the recipe's photo and name it in the draft. Returns what went wrong, if anything."""
    try:
        if found.photo is not None:
            found.draft.photo = save(found.photo, folder)
    except ValueError as error:
        return [str(error)]
    return []


def keep_only(folder: str, names: Collection[str]) -> None:
    with suppress(FileNotFoundError):
        for file in default_storage.listdir(folder)[1]:
            if f"{folder}/{file}" not in names:
                default_storage.delete(f"{folder}/{file}")
