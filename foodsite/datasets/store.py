"""Built arrays in Django's storage: one folder a build, one .npy file an array, no pickle."""

from io import BytesIO

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage

from foodsite.recommend.data import Arrays

_ROOT = "builds"


def save(folder: str, step: str, arrays: Arrays) -> None:
    for name, array in arrays.items():
        content = BytesIO()
        np.save(content, array, allow_pickle=False)
        default_storage.save(f"{_ROOT}/{folder}/{step}/{name}.npy", File(content))


def load(folder: str, step: str) -> Arrays:
    """Memory-mapped, so that processes share one copy and untouched arrays cost nothing."""
    prefix = f"{_ROOT}/{folder}/{step}"
    return {
        name.removesuffix(".npy"): np.asarray(
            np.load(default_storage.path(f"{prefix}/{name}"), mmap_mode="r", allow_pickle=False)
        )
        for name in default_storage.listdir(prefix)[1]
    }


def exists(folder: str) -> bool:
    return default_storage.exists(f"{_ROOT}/{folder}")


def keep_only(folders: set[str]) -> None:
    for folder in set(default_storage.listdir(_ROOT)[0]) - folders:
        _delete(f"{_ROOT}/{folder}")


def _delete(path: str) -> None:
    folders, files = default_storage.listdir(path)
    for name in files:
        default_storage.delete(f"{path}/{name}")
    for name in folders:
        _delete(f"{path}/{name}")
    default_storage.delete(path)
