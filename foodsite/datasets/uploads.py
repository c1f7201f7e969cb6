"""Files sent from a browser: the form field, and where they wait to be imported."""

import shutil
import time
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from foodsite.datasets import limits

KEPT_DAYS = 7


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """One or more files. own.js reads the limit, and so refuses before anything is sent."""

    def __init__(self, most_bytes: int, **options: Any) -> None:
        self.most_bytes = most_bytes
        self.too_large = f"That is more than {limits.size(most_bytes)}, the most we take at once."
        attributes = {"data-most-bytes": most_bytes, "data-too-large": self.too_large}
        super().__init__(widget=_FilesInput(attributes), max_length=150, **options)

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        one = super().clean
        files = [file for item in data or [None] if (file := one(item))]
        if sum(file.size for file in files) > self.most_bytes:
            raise forms.ValidationError(self.too_large)
        return files


def write_to(folder: Path, files: Iterable[UploadedFile]) -> list[Path]:
    """Each file has a folder of its own, so that it keeps its name beside a namesake."""
    for number, file in enumerate(files):
        # A name that fits on the sender's disk may be over the 255 bytes that ours allows.
        name = Path(file.name or "upload").name.encode()[-255:].decode(errors="ignore")
        path = folder / f"{number:03}" / name
        path.parent.mkdir(parents=True)
        with path.open("wb") as target:
            shutil.copyfileobj(file, target)
    return _files_in(folder)


def _files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*"))


def _root() -> Path:
    return Path(settings.MEDIA_ROOT) / "uploads"


def keep(files: Iterable[UploadedFile]) -> uuid.UUID:
    for old in _root().glob("*"):
        if old.stat().st_mtime < time.time() - KEPT_DAYS * 24 * 3600:
            shutil.rmtree(old, ignore_errors=True)
    key = uuid.uuid4()
    write_to(_root() / key.hex, files)
    return key


def paths(key: uuid.UUID) -> list[Path]:
    return _files_in(_root() / key.hex)


def discard(key: uuid.UUID) -> None:
    shutil.rmtree(_root() / key.hex, ignore_errors=True)
