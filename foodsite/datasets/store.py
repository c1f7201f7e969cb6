"""Built arrays in Django's storage: one folder a build, one .npy file an array, no pickle.

The storage must be a file system, since arrays are mapped into memory and appear by renaming.
"""

import shutil
import uuid
from pathlib import Path

import numpy as np
from django.core.files.storage import default_storage

from foodsite.recommend.data import Arrays

ROOT = "builds"


def save(folder: str, step: str, arrays: Arrays) -> None:
    """A step appears whole or not at all. If two processes save it, the first one's stands."""
    target = _path(folder, step)
    draft = target.with_name(f".{uuid.uuid4().hex}")
    draft.mkdir(parents=True)
    for name, array in arrays.items():
        np.save(draft / f"{name}.npy", array, allow_pickle=False)
    try:
        draft.rename(target)
    except OSError:
        shutil.rmtree(draft, ignore_errors=True)
        if not target.exists():
            raise


def load(folder: str, step: str) -> Arrays:
    """Memory-mapped, so that processes share one copy and untouched arrays cost nothing."""
    return {
        file.stem: np.asarray(np.load(file, mmap_mode="r", allow_pickle=False))
        for file in _path(folder, step).iterdir()
    }


def exists(folder: str, step: str = "") -> bool:
    return _path(folder, step).exists()


def delete(folder: str, step: str = "") -> None:
    # Renamed first, so that a reader finds all of the arrays or none.
    target = _path(folder, step)
    doomed = target.with_name(f".{uuid.uuid4().hex}")
    try:
        target.rename(doomed)
    except OSError:  # already gone, or in use on a system that forbids this; a later build retries
        return
    shutil.rmtree(doomed, ignore_errors=True)


def keep_only(folders: set[str]) -> None:
    for folder in set(default_storage.listdir(ROOT)[0]) - folders:
        delete(folder)


def _path(folder: str, step: str) -> Path:
    return Path(default_storage.path(f"{ROOT}/{folder}/{step}"))
