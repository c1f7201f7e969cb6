"""A backup is a zipped data folder: the database as a SQLite file, the photos and the model."""

import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from foodsite.datasets import children, leases, schema, snapshots, store
from foodsite.datasets.snapshots import DATABASE_FILE

_STORAGE = "storage"
_MARK = b"Foodsite backup"
_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def back_up(target: Path) -> None:
    if target.exists() and not (target.is_file() and _is_replaceable(target)):
        raise CommandError(f"{target} exists and is not a Foodsite backup. Choose another name.")
    if not target.parent.is_dir():
        raise CommandError(f"The folder {target.parent} does not exist.")
    if target.is_relative_to(settings.MEDIA_ROOT):
        raise CommandError("Put the backup outside the storage folder, which it copies.")
    schema.migrate()
    # Written beside the target and renamed, so that a failure leaves an older backup whole.
    with _scratch(settings.HOME) as folder, _scratch(target.parent) as beside:
        draft = beside / target.name
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.comment = _MARK
            # Before and after, to catch both the photos deleted and those added meanwhile.
            _add_stored(archive, _uploads())
            snapshots.save(folder)
            _add_stored(archive, _uploads())
            _add_stored(archive, _newest_build(folder))
            archive.write(folder / DATABASE_FILE, DATABASE_FILE)
        draft.replace(target)


def restore(source: Path, say: Callable[[str], object]) -> None:
    """The site is untouched until the backup is unpacked, checked and upgraded."""
    with _scratch(settings.HOME) as folder:
        _unpack(source, folder)
        children.run_in_folder(folder, "prepare")
        try:
            schema.migrate()
            if leases.is_busy():
                say("Waiting for the running job to finish.")
            with leases.paused():
                # Only now, or what people wrote during the wait would be in neither file.
                back_up(copy := schema.aside("before-restore", ".zip"))
                say(f"The site as it was is in {copy}")
                _load(folder)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if getattr(error.__cause__ or error, "sqlite_errorname", "") not in _SQLITE_DAMAGE:
                raise
            _set_wreck_aside(say)
            _load(folder)


def _load(folder: Path) -> None:
    _copy_stored(folder / _STORAGE)
    snapshots.load(folder)


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".foodsite-", dir=parent) as name:
        yield Path(name)


def _is_replaceable(file: Path) -> bool:
    with suppress(BadZipFile), ZipFile(file) as archive:
        return archive.comment == _MARK
    return file.stat().st_size == 0


def _uploads() -> list[Path]:
    tops = [path for path in settings.MEDIA_ROOT.glob("*") if path.name != store.ROOT]
    return [path for top in tops for path in (top, *top.rglob("*"))]


def _newest_build(folder: Path) -> list[Path]:
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as file:
        newest = file.execute("SELECT folder FROM datasets_build ORDER BY id DESC").fetchone()
    return list((settings.MEDIA_ROOT / store.ROOT / newest[0]).rglob("*")) if newest else []


def _add_stored(archive: ZipFile, paths: list[Path]) -> None:
    added = {name.rstrip("/") for name in archive.namelist()}
    for path in paths:
        name = f"{_STORAGE}/{path.relative_to(settings.MEDIA_ROOT).as_posix()}"
        if name not in added:
            with suppress(FileNotFoundError):  # deleted since it was listed
                archive.write(path, name)


def _unpack(source: Path, folder: Path) -> None:
    try:
        with ZipFile(source) as archive:
            if DATABASE_FILE not in archive.namelist():
                raise CommandError(f"{source} is not a Foodsite backup. Nothing was changed.")
            archive.extractall(folder)
        with closing(sqlite3.connect(folder / DATABASE_FILE)) as file:
            file.execute("SELECT count(*) FROM datasets_job")
            if (verdict := file.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
    except (BadZipFile, EOFError, zlib.error, sqlite3.DatabaseError) as error:
        raise CommandError(
            f"{source} is damaged, or is not a Foodsite backup ({error}). Nothing was changed."
        ) from None


def _set_wreck_aside(say: Callable[[str], object]) -> None:
    connection.close()
    wreck = schema.aside("damaged", "")
    wreck.mkdir()
    database = Path(connection.settings_dict["NAME"])
    for file in database.parent.glob(f"{database.name}*"):
        shutil.move(file, wreck)
    schema.migrate()
    say(f"The site's database was damaged, and is now in {wreck}. Restart the site afterwards.")


def _copy_stored(unpacked: Path) -> None:
    for path in unpacked.rglob("*"):
        target = settings.MEDIA_ROOT / path.relative_to(unpacked)
        if path.is_dir():
            target.mkdir(parents=True, exist_ok=True)
        else:
            # Renamed into place: writing over an array would crash the server that has it mapped.
            target.parent.mkdir(parents=True, exist_ok=True)
            with _scratch(settings.MEDIA_ROOT) as beside:
                Path(shutil.move(path, beside)).replace(target)
