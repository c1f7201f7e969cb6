"""Writing, pasting and fetching a private recipe."""

import base64
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.core import signing
from django.core.validators import URLValidator

from foodsite.accounts.forms.fields import chips, comma_separated
from foodsite.datasets import fetching, limits, photos
from foodsite.datasets.readers import over_limit, pasted, web_page
from foodsite.datasets.readers.base import Found
from foodsite.datasets.readers.compose import (
    MOST_ABOUT_CHARACTERS,
    MOST_TAGS,
    ingredient_lines,
    lines_of,
    step_lines,
    text_of,
)
from foodsite.datasets.readers.measures import MOST_MINUTES, MOST_SERVINGS
from foodsite.foods.vocabulary import COURSES, SLOTS
from foodsite.recipes.drafts import Draft

MOST_CHARACTERS = 60_000
_MOST_FETCHED_PHOTO_BYTES = 1_000_000  # it travels in a hidden field


def _text_box(
    label: str, rows: int, most: int = MOST_CHARACTERS, **options: Any
) -> forms.CharField:
    box = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, widget=box, max_length=most, **options)


def _address(**options: Any) -> forms.URLField:
    web = URLValidator(["http", "https"])
    return forms.URLField(
        max_length=2000,
        assume_scheme="https",
        validators=[web],
        widget=forms.TextInput({"inputmode": "url"}),
        **options,
    )


class RecipeForm(forms.Form):
    title = forms.CharField(max_length=300)
    servings = forms.FloatField(required=False, min_value=0.1, max_value=MOST_SERVINGS)
    minutes = forms.IntegerField(required=False, min_value=1, max_value=MOST_MINUTES)
    lines = _text_box("Ingredients", 10, help_text="One on each line, such as “200 g red lentils”.")
    steps = _text_box("Method", 8, required=False, help_text="One step on each line.")
    course = forms.ChoiceField(choices=[(name, name.capitalize()) for name in COURSES])
    slots = chips(
        "Plan it for", SLOTS, help_text="With none ticked, it is never suggested as a meal."
    )
    photo = forms.FileField(required=False, widget=forms.FileInput({"accept": "image/*"}))
    remove_photo = forms.BooleanField(required=False, label="Remove the photo")
    about = _text_box("Notes", 3, MOST_ABOUT_CHARACTERS + 1000, required=False)
    cuisine = forms.CharField(required=False, max_length=40)
    tags = forms.CharField(required=False, max_length=4000, help_text="Separate them with commas.")
    source_url = _address(label="Where it comes from", required=False)
    # What a page or the stored recipe gave that has no box of its own. See `opened_on`.
    carried = forms.CharField(required=False, widget=forms.HiddenInput)
    fetched_photo = forms.CharField(required=False, widget=forms.HiddenInput)

    @classmethod
    def opened_on(cls, draft: Draft, photo: bytes | None = None) -> RecipeForm:
        carried = {
            "lines": draft.lines,
            "servings": draft.servings,
            "figures": draft.published_nutrients,
        }
        initial = vars(draft) | {
            "lines": "\n".join(draft.lines),
            "steps": "\n".join(draft.steps),
            "tags": ", ".join(draft.tags),
            "servings": draft.servings and f"{draft.servings:g}",
            "photo": None,
            "carried": signing.dumps(carried, compress=True) if draft.published_nutrients else "",
            "fetched_photo": base64.b64encode(photo or b"").decode(),
        }
        return cls(initial=initial)

    def clean_lines(self) -> list[str]:
        return ingredient_lines(self.cleaned_data["lines"])

    def clean_photo(self) -> bytes | None:
        if not (file := self.cleaned_data["photo"]):
            return None
        if file.size > limits.DOCUMENT_BYTES:
            raise forms.ValidationError(f"The photo is over {limits.size(limits.DOCUMENT_BYTES)}.")
        return _checked_photo(file.read())

    def clean_fetched_photo(self) -> bytes | None:
        with suppress(ValueError):
            return photos.as_jpeg(base64.b64decode(self.cleaned_data["fetched_photo"]))
        return None

    def clean(self) -> None:
        draft = self.draft(Draft("", []))
        if reason := over_limit(draft):
            self.add_error(None, reason)
        if not self.errors and not (draft.title and draft.lines):
            self.add_error(None, "A recipe needs a title and an ingredient.")

    def new_photo(self) -> bytes | None:
        get = self.cleaned_data.get
        return get("photo") or (None if get("remove_photo") else get("fetched_photo"))

    def draft(self, before: Draft) -> Draft:
        """As much as is filled in, so that a half-written recipe has a preview."""
        get = self.cleaned_data.get
        tags = comma_separated(text_of(get("tags")).casefold())
        return replace(
            before,
            title=text_of(get("title")),
            lines=get("lines", []),
            steps=step_lines(get("steps")),
            about="\n".join(lines_of(get("about"))),
            servings=get("servings"),
            minutes=get("minutes"),
            course=get("course", "main"),
            slots=get("slots", []),
            cuisine=text_of(get("cuisine")).casefold()[:40],
            tags=list(dict.fromkeys(tags))[:MOST_TAGS],
            source_url=get("source_url", ""),
            photo="" if get("remove_photo") else before.photo,
            published_nutrients=self._published_nutrients(),
        )

    def _published_nutrients(self) -> dict[str, float]:
        """The source's figures hold only for the source's ingredients and servings."""
        get = self.cleaned_data.get
        try:
            carried = signing.loads(get("carried", ""))
        except signing.BadSignature:
            return {}
        same = carried["lines"] == get("lines") and carried["servings"] in (None, get("servings"))
        return carried["figures"] if same else {}


def _checked_photo(content: bytes) -> bytes:
    try:
        return photos.as_jpeg(content)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


class PasteForm(forms.Form):
    text = _text_box("The recipe's text", 6, help_text="Its title, ingredients and steps.")

    def clean_text(self) -> Found:
        try:
            return pasted.from_text(self.cleaned_data["text"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class AddressForm(forms.Form):
    address = _address(label="The page's address")

    def clean_address(self) -> Found:
        try:
            found, picture = web_page.scrape(
                "the page", *fetching.fetch(self.cleaned_data["address"])
            )
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        with suppress(ValueError):  # the recipe is worth having without its picture
            photo = photos.as_jpeg(fetching.fetch(picture)[0])
            if len(photo) <= _MOST_FETCHED_PHOTO_BYTES:
                return found._replace(photo=photo)
        return found
