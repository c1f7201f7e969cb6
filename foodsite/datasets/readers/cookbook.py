"""The starter cookbook that ships in the package."""

import tomllib
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from pathlib import Path

from foodsite.datasets.readers.base import File, Format, Found, ReadProgress, Row, Source
from foodsite.recipes.drafts import Draft

FOLDER = Path(__file__).resolve().parents[1] / "cookbook"

SOURCE = Source(
    "starter",
    "Starter cookbook",
    "Model-written recipes that have not been tested in a kitchen. Nutrition, allergens and "
    "litres are computed from their ingredients.",
)


def version() -> str:
    chapters = b"".join(path.read_bytes() for path in sorted(FOLDER.glob("*.toml")))
    return blake2b(chapters, digest_size=16).hexdigest()


def _select(files: Sequence[File]) -> list[File]:
    return [file for file in files if file.suffix == ".toml"]


def _read(chapter: File, progress: ReadProgress) -> Iterator[Row]:
    for entry in tomllib.loads(chapter.read().decode())["recipe"]:
        pairings = [f"with:{kind}" for kind in entry.pop("serve_with", [])]
        if kind := entry.pop("side_kind", None):
            pairings.append(f"side:{kind}")
        draft = Draft(
            source_id=entry.pop("id"),
            lines=entry.pop("ingredients"),
            tags=entry.pop("tags", []) + pairings,
            **entry,
        )
        yield Found(f"{chapter.name}: {draft.source_id}", draft)


COOKBOOK = Format("Starter cookbook", _select, _read, source=SOURCE, complete=True)
