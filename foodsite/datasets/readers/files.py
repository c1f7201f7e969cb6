"""The files that someone hands us, with archives opened, within the stated limits."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from foodsite.datasets import limits
from foodsite.datasets.jobs import JobError

_ZIP_SUFFIXES = (".zip", ".paprikarecipes")
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError)


class BadFile(JobError):
    """The whole file is refused, and nothing changes."""


class TooLarge(BadFile):
    """A whole archive is past its limit, so there is no going on to its next file."""


@dataclass(eq=False)
class File:
    path: PurePosixPath  # within its archive
    size: int
    opener: Callable[[], IO[bytes]]
    bundle: Bundle
    measured: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.casefold().removesuffix(".gz")).suffix

    @contextmanager
    def opened(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The content, gunzipped if need be, and the stored bytes, whose position is progress."""
        try:
            with self.opener() as raw:
                zipped = raw.read(2) == b"\x1f\x8b"
                raw.seek(0)
                yield cast(IO[bytes], gzip.GzipFile(fileobj=raw)) if zipped else raw, raw
        except UnicodeDecodeError:
            raise BadFile(f"{self.name} is not UTF-8 text. Save it as UTF-8.") from None
        except _DAMAGE:
            raise BadFile(f"{self.name} is damaged or cut short.") from None

    def read(self, most: int = limits.DOCUMENT_BYTES) -> bytes:
        with self.opened() as (binary, _):
            content = binary.read(most + 1)
        if len(content) > most:
            raise BadFile(f"{self.name} is larger than {limits.size(most)}.")
        self.bundle.count_gunzipped(self, len(content))
        return content

    def check_gunzipped_size(self) -> None:
        """Unzipping is far quicker than reading rows, so a file past the limit is refused first."""
        if self.measured:
            return
        with self.opened() as (binary, raw):
            size = 0
            while binary is not raw and (chunk := binary.read(limits.MB)):
                self.bundle.check_size(self.bundle.unpacked + (size := size + len(chunk)))
        self.bundle.unpacked += size
        self.measured = True

    def near(self, *patterns: str) -> File | None:
        """The first file that matches a pattern, given from this file's folder."""
        for pattern in patterns:
            wanted = self.path.parent / pattern
            for file in self.bundle.folders.get(wanted.parent, []):
                if PurePosixPath(file.name).match(wanted.name):
                    return file
        return None


@dataclass(eq=False)
class Bundle:
    """One file as it was given: itself, or all that it holds."""

    name: str
    most_bytes: int
    files: list[File] = field(default_factory=list)
    folders: dict[PurePosixPath, list[File]] = field(default_factory=dict)
    unpacked: int = 0
    unread: list[str] = field(default_factory=list)  # tables that are in no format we know

    def add(self, path: PurePosixPath, size: int, opener: Callable[[], IO[bytes]]) -> None:
        self.files.append(file := File(path, size, opener, self))
        self.folders.setdefault(path.parent, []).append(file)

    def count_gunzipped(self, file: File, size: int) -> None:
        self.check_size(self.unpacked + max(0, size - file.size))
        self.unpacked += max(0, size - file.size)
        file.size = max(size, file.size)

    def check_size(self, size: int) -> None:
        if size > self.most_bytes:
            raise TooLarge(f"{self.name} unpacks to more than {limits.size(self.most_bytes)}.")


@contextmanager
def unpack(path: Path, most_bytes: int = limits.UNPACKED_BYTES) -> Iterator[Bundle]:
    """Archives are read in place, so no name in one ever reaches the disk."""
    bundle = Bundle(path.name, most_bytes)
    with ExitStack() as stack:
        if path.is_dir():
            for inner in sorted(path.rglob("*")):
                name = PurePosixPath(inner.relative_to(path).as_posix())
                if inner.is_file() and not _is_debris(name):
                    bundle.add(name, inner.stat().st_size, _opener(inner))
        elif not path.is_file():
            raise BadFile(f"There is no file at {path}.")
        elif path.suffix.casefold() in _ZIP_SUFFIXES or zipfile.is_zipfile(path):
            try:
                _add_members(bundle, stack.enter_context(zipfile.ZipFile(path)), PurePosixPath(), 1)
            except _DAMAGE:
                raise BadFile(f"{path.name} is damaged or cut short.") from None
        else:
            bundle.add(PurePosixPath(path.name), path.stat().st_size, _opener(path))
        yield bundle


def _opener(path: Path) -> Callable[[], IO[bytes]]:
    return lambda: path.open("rb")


def _is_debris(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _add_members(bundle: Bundle, archive: zipfile.ZipFile, at: PurePosixPath, depth: int) -> None:
    if depth > limits.ARCHIVE_DEPTH:
        raise BadFile(f"{bundle.name} nests archives more than {limits.ARCHIVE_DEPTH} deep.")
    members = archive.infolist()
    if len(members) + len(bundle.files) > limits.ARCHIVE_FILES:
        raise BadFile(f"{bundle.name} holds more than {limits.ARCHIVE_FILES:,} files.")
    bundle.unpacked += sum(member.file_size for member in members)
    bundle.check_size(bundle.unpacked)
    for member in members:
        path = at / member.filename.replace("\\", "/").lstrip("/")
        if member.is_dir() or _is_debris(path):
            continue
        if member.flag_bits & 1:
            raise BadFile(f"{bundle.name} has a password. Save it again without one.")
        if path.suffix.casefold() in _ZIP_SUFFIXES:
            if member.file_size > limits.OWN_UPLOAD_BYTES:
                most = limits.size(limits.OWN_UPLOAD_BYTES)
                raise BadFile(f"{path.name} is an inner archive over {most}. Send it by itself.")
            content = io.BytesIO(archive.read(member))
            if zipfile.is_zipfile(content):
                _add_members(bundle, zipfile.ZipFile(content), path, depth + 1)
                continue
        bundle.add(path, member.file_size, partial(archive.open, member))
