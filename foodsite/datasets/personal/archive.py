"""The download: a zip with foodsite.json, and a folder of schema.org JSON for each own recipe."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import batched
from pathlib import Path
from typing import IO, Any

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from foodsite.accounts.models import Account
from foodsite.datasets import limits
from foodsite.datasets.personal.recipes import Intake, import_parts, mark_abridged
from foodsite.datasets.personal.registry import DAMAGE, Incoming, Outgoing, sections
from foodsite.datasets.readers import over_limit, parts_of
from foodsite.datasets.readers.base import BadFile, File, Found
from foodsite.datasets.readers.documents import PERSONAL_FILE, load, photo_near
from foodsite.datasets.readers.files import unpack
from foodsite.datasets.readers.schema_org import from_schema, to_schema
from foodsite.datasets.report import FileReport
from foodsite.recipes.derive import draft_of
from foodsite.recipes.models import Recipe

VERSION = 1


def _as_json(data: Any) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)


def write(account: Account, target: IO[bytes]) -> None:
    out = Outgoing(account)
    for pk in account.person.recipes.order_by("pk").values_list("pk", flat=True):
        out.recipe(pk)
    exported = {name: section.export(out) for name, section in sections.items()}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        recipes = [_write_recipe(archive, r, out.recipes[r.pk]) for r in _named_recipes(out)]
        about = {"version": VERSION, "made": timezone.now()}
        archive.writestr(PERSONAL_FILE, _as_json(about | exported | {"recipes": recipes}))


def _named_recipes(out: Outgoing) -> Iterator[Recipe]:
    readable = Recipe.objects.readable_by(out.account.person_id).select_related("dataset")
    for ids in batched(out.recipes, 500):
        yield from readable.filter(pk__in=ids).prefetch_related("ingredients").order_by("pk")


def _write_recipe(archive: zipfile.ZipFile, recipe: Recipe, number: int) -> dict[str, Any]:
    draft, entry = draft_of(recipe), {"id": number, "title": recipe.title}
    if dataset := recipe.dataset:
        origin = {"dataset": dataset.key, "source_id": recipe.source_id}
        draft.photo = ""
        return entry | origin | {"abridged": dataset.abridged, "copy": to_schema(draft)}
    draft.source_id = recipe.source_id or recipe.fingerprint
    folder = f"recipes/{slugify(recipe.title)[:60] or 'recipe'}-{number}"
    archive.writestr(f"{folder}/recipe.json", _as_json(to_schema(draft)))
    if draft.photo:
        with suppress(FileNotFoundError), default_storage.open(draft.photo) as photo:
            archive.writestr(f"{folder}/full.jpg", photo.read(), zipfile.ZIP_STORED)
    return entry | {"file": f"{folder}/recipe.json", "retired": recipe.retired}


def import_file(account: Account, path: Path) -> list[FileReport]:
    """Another app's export, or a download from a Foodsite."""
    with unpack(path, limits.OWN_UNPACKED_BYTES) as bundle:
        if index := next((file for file in bundle.files if file.name == PERSONAL_FILE), None):
            return [_restore(account, index)]
        return import_parts(account.person_id, parts_of(bundle))


def _restore(account: Account, index: File) -> FileReport:
    report, data = FileReport(index.bundle.name, "Foodsite download"), load(index)
    into, intake, name = Incoming(account), Intake(account.person_id), "version"
    try:
        if data["version"] != VERSION:
            raise BadFile(f"{report.file} comes from a newer Foodsite. This site needs upgrading.")
        name = "recipes"
        keys = _take_recipes(data["recipes"], index, into, intake, report)
        with transaction.atomic():
            retired = [keys[e["id"]] for e in data["recipes"] if e.get("retired")]
            retired = [key for key in retired if key in intake.waiting]
            intake.save()
            intake.own.filter(source_id__in=retired).update(retired=True)
            into.recipes |= {number: intake.known[key] for number, key in keys.items()}
            for name, section in sections.items():
                if name in data:
                    section.restore(data[name], into)
    except DAMAGE as error:
        cause = f" {error}" if type(error) is ValueError else ""
        raise BadFile(f"{report.file} is damaged in its “{name}” part.{cause}") from error
    return report


def _take_recipes(
    entries: list[dict[str, Any]], index: File, into: Incoming, intake: Intake, report: FileReport
) -> dict[int, str]:
    """Point `into` at the public recipes that are here, and hand the others to `intake`."""
    here, keys = _public_recipes([entry for entry in entries if "dataset" in entry]), {}
    for entry in entries:
        if "dataset" not in entry:
            found = _own_recipe(index, entry["file"])
        elif pk := here.get((entry["dataset"], entry["source_id"], entry["title"])):
            into.recipes[entry["id"]] = pk
            continue
        else:
            found = from_schema(entry["title"], entry["copy"])
            found.draft.source_id = f"{entry['dataset']}:{entry['source_id']}"[:200]
            if entry["abridged"]:
                mark_abridged(found.draft)
            found = found._replace(notes=["This site lacks it, so you have a private copy."])
        if reason := over_limit(found.draft):
            raise ValueError(f"{found.draft.title}: {reason}")
        keys[entry["id"]] = intake.take(found, report)
    return keys


def _own_recipe(index: File, path: str) -> Found:
    if not (file := index.near(path)):
        raise ValueError(f"{path} is missing. Send the whole zip.")
    return from_schema(path, load(file), photo_near(file, "full.*"))


def _public_recipes(entries: list[dict[str, Any]]) -> dict[tuple[str, ...], int]:
    """The title must match too: two sites may have unrelated datasets of one name."""
    here: dict[tuple[str, ...], int] = {}
    for batch in batched(entries, 500):
        rows = Recipe.objects.published().filter(
            dataset__key__in={entry["dataset"] for entry in batch},
            source_id__in=[entry["source_id"] for entry in batch],
        )
        columns = rows.values_list("pk", "dataset__key", "source_id", "title")
        here |= {(key or "", source_id, title): pk for pk, key, source_id, title in columns}
    return here
