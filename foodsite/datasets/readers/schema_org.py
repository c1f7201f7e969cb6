"""schema.org Recipe JSON, which Nextcloud Cookbook and our own downloads use too."""

import html
import re
from typing import Any

from foodsite.datasets.readers import measures
from foodsite.datasets.readers.base import File, Found
from foodsite.datasets.readers.compose import compose, heading, lines_of, text_of, web_address
from foodsite.datasets.readers.documents import (
    Document,
    Documents,
    doubting_one_serving,
    photo_near,
)
from foodsite.foods.vocabulary import COURSES, NUTRIENTS, SLOTS
from foodsite.recipes.drafts import Draft

OURS = "foodsite"  # the key for what schema.org has no word for

_BREAK = re.compile(r"<(?:br|/p|/li|/div|/h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|p|em|strong|span|div|[ou]l|li|h\d|img|su[bp])\b[^<>]*>", re.I)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _is_recipe(document: Document) -> bool:
    types = [str(name).rpartition("/")[2].casefold() for name in _listed(document.get("@type"))]
    return "recipe" in types or (not types and "recipeIngredient" in document)


def _without_markup(value: Any) -> Any:
    if isinstance(value, str):
        return html.unescape(_TAG.sub("", _BREAK.sub("\n", html.unescape(value))))
    return [_without_markup(item) for item in value] if isinstance(value, list) else value


def _texts(value: Any) -> list[Any]:
    """Steps or ingredients: plain, or wrapped in sections, lists and property values."""
    texts = []
    for item in _listed(value):
        if not isinstance(item, dict):
            texts += _texts(item) if isinstance(item, list) else [_without_markup(item)]
        elif "itemListElement" in item:
            texts += _texts(heading(item.get("name"))) + _texts(item["itemListElement"])
        elif "value" in item:
            parts = (item["value"], item.get("unitText"), item.get("name"))
            texts.append(" ".join(map(text_of, parts)))
        elif item.keys() & {"text", "name", "item"}:
            texts += _texts(item.get("text") or item.get("name") or item.get("item"))
        elif not all(key.startswith("@") or key in ("url", "image") for key in item):
            texts.append(item)  # `compose` refuses it: an ingredient must never vanish
    return texts


def _names(value: Any) -> list[str]:
    return [name for text in _texts(value) for name in text_of(text).split(",")]


def from_schema(where: str, document: Document, photo: bytes | None = None) -> Found:
    get = document.get
    urls = map(web_address, (get("url"), get("mainEntityOfPage"), get("isBasedOn"), get("@id")))
    found = compose(
        where,
        title=_without_markup(get("name")),
        lines=_texts(get("recipeIngredient") or get("ingredients")),
        steps=_texts(get("recipeInstructions")),
        about=_texts(get("description")),
        yields=_texts(get("recipeYield", get("yield"))),
        minutes=measures.total_minutes(get("totalTime"), get("prepTime"), get("cookTime")),
        tags=_names([get("recipeCategory"), get("recipeCuisine"), get("keywords")]),
        url=next(filter(None, urls), ""),
        source_id=get("identifier"),
        nutrients=measures.nutrients_from(get("nutrition")),
        photo=photo,
    )
    return _as_we_wrote_it(found, document) if OURS in document else doubting_one_serving(found)


def _as_we_wrote_it(found: Found, document: Document) -> Found:
    draft, ours = found.draft, document[OURS]
    if ours["course"] not in COURSES or not set(ours["slots"]) <= set(SLOTS):
        raise ValueError("Its course or meals are not ones that we know.")
    draft.title = text_of(document["name"])[:300]
    draft.lines = lines_of(document["recipeIngredient"])
    draft.steps = lines_of([step["text"] for step in document["recipeInstructions"]])
    draft.about = "\n".join(lines_of(document.get("description")))
    draft.course, draft.slots, draft.tags = (
        ours["course"],
        list(ours["slots"]),
        lines_of(ours["tags"]),
    )
    draft.cuisine = text_of(document.get("recipeCuisine"))[:40]
    draft.local_name = text_of(document.get("alternateName"))[:300]
    draft.emoji = text_of(ours["emoji"])[:16]
    draft.published_nutrients = {
        name: value
        for name, value in ours["nutrients"].items()
        if name in NUTRIENTS and 0 <= value < 1e9
    }
    return found._replace(notes=(), ours=True)


def to_schema(draft: Draft) -> Document:
    nutrition = {
        key: f"{draft.published_nutrients[name]:g} {name.rpartition('_')[2]}"
        for key, name in measures.SCHEMA_NUTRIENTS.items()
        if name in draft.published_nutrients
    }
    optional = {
        "identifier": draft.source_id,
        "alternateName": draft.local_name,
        "description": draft.about,
        "url": draft.source_url,
        "image": draft.photo and "full.jpg",
        "recipeYield": draft.servings and f"{draft.servings:g}",
        "totalTime": draft.minutes and "PT{}H{}M".format(*divmod(draft.minutes, 60)),
        "recipeCuisine": draft.cuisine,
        "keywords": ",".join(draft.tags),
        "nutrition": nutrition and {"@type": "NutritionInformation", **nutrition},
    }
    return {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": draft.title,
        **{key: value for key, value in optional.items() if value},
        "recipeCategory": draft.course,
        "recipeIngredient": draft.lines,
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in draft.steps],
        OURS: {
            "course": draft.course,
            "slots": draft.slots,
            "tags": draft.tags,
            "emoji": draft.emoji,
            "nutrients": draft.published_nutrients,
        },
    }


def _convert(where: str, document: Document, file: File) -> Found:
    named = re.sub(r"[*?\[]", "?", file.path.stem)
    beside = ["full.*"] if file.name == "recipe.json" else []
    beside += [f"{named}.{suffix}" for suffix in ("jpg", "jpeg", "png", "webp")]
    return from_schema(where, document, photo_near(file, *beside))


RECIPES = Documents("Nextcloud or schema.org JSON", _is_recipe, _convert).as_format()
