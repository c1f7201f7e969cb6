"""A person's private recipes: add, import and remove them."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import batched

from django.db import transaction
from django.db.models import RestrictedError
from django.utils import timezone

from foodsite.datasets import limits, photos
from foodsite.datasets.readers import Part
from foodsite.datasets.readers.base import BadFile, Found, Skipped
from foodsite.datasets.report import FileReport
from foodsite.recipes import derive
from foodsite.recipes.drafts import Draft
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind

# A private recipe has no dataset to say that its list is abridged. Since this line is never
# understood, the recipe is "not checked", and so is kept from people with an allergy or a diet.
LEFT_OUT = "whatever else the original lists"
TOO_MANY = f"An account holds at most {limits.OWN_RECIPES:,} recipes of its own."

_RECIPES_PER_BATCH = 200


def content_id(draft: Draft) -> str:
    """Stays with the recipe when it is edited, so importing its file again undoes no edit."""
    text = repr((draft.title, draft.lines, draft.steps))
    return blake2b(text.encode(), digest_size=16).hexdigest()


def mark_abridged(draft: Draft) -> None:
    if LEFT_OUT not in draft.lines:
        draft.lines.append(LEFT_OUT)


def is_full(person_id: int) -> bool:
    return Recipe.objects.filter(owner_id=person_id).count() >= limits.OWN_RECIPES


@transaction.atomic
def add(person_id: int, draft: Draft) -> Recipe:
    own = Recipe.objects.filter(owner_id=person_id)
    draft.source_id = content_id(draft)
    if twin := own.filter(fingerprint=draft.fingerprint(), retired=False).first():
        return twin  # from a double click
    if own.filter(source_id=draft.source_id).exists():
        draft.source_id = uuid.uuid4().hex
    return derive.add_private(person_id, draft)


@dataclass
class Intake:
    """Gathers recipes for one person, passing over those they have. `save` stores the rest."""

    person_id: int
    known: dict[str, int] = field(init=False)
    waiting: dict[str, Found] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.own = Recipe.objects.filter(owner_id=self.person_id)
        rows = list(self.own.values_list("pk", "source_id", "fingerprint"))
        self.room = limits.OWN_RECIPES - len(rows)
        self.known = {source_id or fingerprint: pk for pk, source_id, fingerprint in rows}

    def take(self, found: Found, report: FileReport) -> str:
        """Returns the key under which `known` has the recipe's id, once saved."""
        draft = found.draft
        # Only our own downloads carry ids that tell one person's recipes apart.
        key = draft.source_id if found.ours else content_id(draft)
        if key in self.known or key in self.waiting:
            report.unchanged += 1
            return key
        if len(self.waiting) >= self.room:
            raise BadFile(f"{report.file} was not imported. {TOO_MANY}")
        draft.source_id = key
        for note in (*found.notes, *photos.attach(found, photos.own_folder(self.person_id))):
            report.note(draft.title, note)
        self.waiting[key] = found._replace(photo=None)
        report.added += 1
        return key

    def save(self) -> None:
        for batch in batched(self.waiting.values(), _RECIPES_PER_BATCH):
            with transaction.atomic():
                # A double click sends the same file twice, at once.
                self.known |= dict(self.own.exclude(source_id="").values_list("source_id", "pk"))
                new = [found for found in batch if found.draft.source_id not in self.known]
                ids = derive.add_many_private(self.person_id, [found.draft for found in new])
                added = dict(zip(ids, new, strict=True))
                self.known |= {found.draft.source_id: pk for pk, found in added.items()}
                Interaction.objects.bulk_create(
                    Interaction(
                        person_id=self.person_id, recipe_id=pk, kind=Kind.RATED, value=stars
                    )
                    for pk, found in added.items()
                    if (stars := found.stars)
                )
        self.waiting.clear()


def import_parts(person_id: int, parts: Iterable[Part]) -> list[FileReport]:
    """Everything is read before anything is stored, so a bad file changes nothing."""
    intake, reports = Intake(person_id), []
    for part in parts:
        report = FileReport(part.name, part.format.name)
        if not part.format.holds_recipes:
            raise BadFile(f"{part.name} holds many people's ratings. An administrator can add it.")
        for row in part.rows():
            if isinstance(row, Skipped):
                report.skip(*row)
                if report.skipped > limits.OWN_RECIPES:
                    raise BadFile(f"{part.name} has over {limits.OWN_RECIPES:,} unreadable rows.")
            elif isinstance(row, Found):
                if part.format.source and part.format.source.abridged:
                    mark_abridged(row.draft)
                intake.take(row, report)
        if not report.added + report.unchanged:
            raise BadFile(report.nothing_read())
        reports.append(report)
    intake.save()
    return reports


def remove(recipe: Recipe) -> bool:
    """Delete it or, if a plan or an order names it, retire it. Returns whether it is gone."""
    try:
        with transaction.atomic():
            recipe.delete()
    except RestrictedError:
        Recipe.objects.filter(pk=recipe.pk).update(retired=True, changed_at=timezone.now())
        return False
    return True


def tidy_photos(person_id: int) -> None:
    in_use = Recipe.objects.filter(owner_id=person_id).values_list("photo", flat=True)
    photos.keep_only(photos.own_folder(person_id), set(in_use))
