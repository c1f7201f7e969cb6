"""Small files in each format, written for these tests."""

import csv
import gzip
import io
import json
import zipfile

from PIL import Image

from foodsite.datasets.importing import import_files
from foodsite.datasets.readers import recognise
from foodsite.datasets.readers.base import Found, Skipped

FOODCOM_COLUMNS = ["name", "id", "minutes", "tags", "nutrition", "steps", "ingredients"]
RATINGS_HEADER = "user_id,recipe_id,date,rating,review\n"


def table(*rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def foodcom_row(number, name="bean soup", **changes):
    row = {
        "name": name,
        "id": number,
        "minutes": 30,
        "tags": ["main-dish", "course", "italian"],
        "nutrition": [400.0, 20.0, 40.0, 25.0, 50.0, 10.0, 15.0],
        "steps": ["fry the onion , gently", "add the beans"],
        "ingredients": ["onion", "white beans"],
    }
    return list((row | changes).values())


def foodcom_recipes(*rows):
    return table(FOODCOM_COLUMNS, *rows or [foodcom_row(1), foodcom_row(2, "mom s stew")])


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data if isinstance(data, str | bytes) else json.dumps(data))
    return content.getvalue()


def picture(size=(40, 30), kind="PNG", **options):
    content = io.BytesIO()
    Image.new("RGB", size, "tomato").save(content, kind, **options)
    return content.getvalue()


def schema_recipe(name="Lentil soup", **changes):
    return {
        "@type": "Recipe",
        "name": name,
        "recipeYield": "4",
        "recipeIngredient": ["200 g red lentils", "1 onion"],
        "recipeInstructions": ["Simmer for 20 minutes."],
    } | changes


def paprika(**changes):
    recipe = {"uid": "A1", "name": "Bean stew", "ingredients": "400 g kidney beans\n\n1 onion"}
    return zipped({"Stew.paprikarecipe": gzip.compress(json.dumps(recipe | changes).encode())})


def page(recipe):
    return f'<html><script type="application/ld+json">{json.dumps(recipe)}</script></html>'.replace(
        '{"@type"', '{"@context": "https://schema.org", "@type"', 1
    )


def write(folder, name, content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path):
    with recognise(path) as parts:
        return [row for part in parts for row in part.rows()]


def only_recipe(path):
    (row,) = read(path)
    assert isinstance(row, Found), row
    return row


def skipped(rows):
    return [row for row in rows if isinstance(row, Skipped)]


def load(*paths, dataset=""):
    return import_files(paths, lambda fraction, message: None, dataset)
