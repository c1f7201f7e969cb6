import base64
import gzip
import html
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foodsite.datasets import limits
from foodsite.datasets.readers import pasted, recognise
from foodsite.datasets.readers.base import BadFile
from foodsite.datasets.readers.schema_org import to_schema
from foodsite.foods.foodtable import load_table
from foodsite.foods.lines import read_line
from foodsite.recipes.drafts import Draft
from tests.datasets.samples import (
    only_recipe,
    page,
    paprika,
    picture,
    read,
    schema_recipe,
    skipped,
    write,
    zipped,
)
from tests.realdata import DATA


def test_paprika_brings_its_photo_and_the_owners_rating(tmp_path):
    export = paprika(
        directions="1. Fry.\n\n2. Simmer.", servings="Serves 6", rating=4, notes="Freezes well.",
        prep_time="10 mins", cook_time="1 hr", photo_data=base64.b64encode(picture()).decode(),
    )  # fmt: skip
    found = only_recipe(write(tmp_path, "My.paprikarecipes", export))
    draft = found.draft
    assert (draft.lines, draft.steps) == (["400 g kidney beans", "1 onion"], ["Fry.", "Simmer."])
    assert (draft.servings, draft.minutes, draft.about) == (6, 70, "Freezes well.")
    assert (found.photo, found.stars, found.notes) == (picture(), 4, [])


def test_a_yield_of_a_crowd_is_flagged_and_not_taken_as_one(tmp_path):
    found = only_recipe(write(tmp_path, "My.paprikarecipes", paprika(servings="a crowd")))
    assert found.draft.servings is None
    assert "“a crowd”" in found.notes[0]
    assert "a crowd" in found.draft.about


def test_an_apps_default_of_one_serving_is_doubted_for_a_whole_pot(tmp_path):
    pot = schema_recipe(recipeYield=1, recipeIngredient=["1 kg beef", "500 g rice"])
    assert only_recipe(write(tmp_path, "a.json", pot)).draft.servings is None
    assert only_recipe(write(tmp_path, "b.json", schema_recipe(recipeYield=1))).draft.servings == 1


@pytest.mark.parametrize("camel_case", [False, True])
def test_todays_mealie_joins_parsed_lines_and_keeps_the_others(tmp_path, camel_case):
    recipe = json.dumps({
        "name": "Pasta", "slug": "pasta", "recipe_servings": 3, "recipe_yield": "", "rating": 4.5,
        "recipe_category": [{"name": "Dinner"}], "tags": [], "total_time": "25 minutes",
        "recipe_ingredient": [
            {"quantity": 250.0, "unit": {"name": "gram"}, "food": {"name": "penne"}, "note": "dry"},
            {"quantity": 1, "food": {"name": "onion"}, "title": "Sauce"},
            {"quantity": 1, "unit": None, "food": None, "note": "2 tbsp oil"},
            {"quantity": 0, "food": {"name": "salt"}},
            {"quantity": 0, "note": "", "original_text": "basil"},
            {"quantity": 1, "referenced_recipe": {"name": "Salsa"}},
        ],
        "recipe_instructions": [{"title": "", "text": "Boil."}],
        "notes": [{"title": "Tip", "text": "Keep some water."}],
    })  # fmt: skip
    if camel_case:
        for old, new in {"e_i": "eI", "e_s": "eS", "e_c": "eC", "l_t": "lT", "d_r": "dR"}.items():
            recipe = recipe.replace(old, new)
    files = {"recipes/pasta/pasta.json": recipe, "recipes/pasta/images/original.webp": picture()}
    found = only_recipe(write(tmp_path, "export.zip", zipped(files)))
    assert found.draft.lines == [
        "250 gram penne, dry", "Sauce:", "1 onion", "2 tbsp oil", "salt", "basil",
        "1 Salsa (subrecipe)",
    ]  # fmt: skip
    assert (found.draft.servings, found.draft.minutes, found.draft.steps) == (3, 25, ["Boil."])
    assert (found.draft.about, found.stars, found.photo) == (
        "Tip:\nKeep some water.",
        4.5,
        picture(),
    )


def test_a_subrecipe_never_passes_for_a_known_food():
    assert not read_line("1 Salsa (subrecipe)", load_table()).line.recognised


def test_tandoor_gathers_the_ingredients_of_every_step(tmp_path):
    rice = {"food": {"name": "rice"}, "unit": {"name": "g"}, "amount": "200.000", "note": "washed"}
    salt = {"food": {"name": "salt"}, "amount": 1, "no_amount": True}
    steps = [
        {"instruction": "Boil.", "ingredients": [{"is_header": True, "note": "Base"}, rice]},
        {"instruction": "Season.", "ingredients": [salt]},
    ]
    recipe = {"name": "Rice", "steps": steps, "working_time": 5, "waiting_time": 15, "servings": 2}
    export = zipped({"1.zip": zipped({"recipe.json": recipe, "image.png": picture()})})
    found = only_recipe(write(tmp_path, "export.zip", export))
    assert found.draft.lines == ["Base:", "200 g rice (washed)", "salt"]
    assert (found.draft.steps, found.draft.minutes) == (["Boil.", "Season."], 20)
    assert found.photo == picture()


def test_schema_org_is_unwrapped_and_loses_its_markup_but_no_text(tmp_path):
    section = {
        "name": "Sauce",
        "itemListElement": [{"text": "<p>Heat.</p><p>Stir &amp; taste.</p>"}],
    }
    recipe = schema_recipe(
        recipeIngredient=["<b>1</b> leek", "<1 tsp salt", {"value": 2, "name": "eggs"}],
        recipeInstructions=[section],
        aggregateRating={"ratingValue": 5},
    )
    found = only_recipe(write(tmp_path, "r.json", {"@graph": [{"@type": "WebSite"}, recipe]}))
    assert found.draft.lines == ["1 leek", "<1 tsp salt", "2 eggs"]
    assert found.draft.steps == ["Sauce:", "Heat.", "Stir & taste."]
    assert found.stars is None  # that rating is other people's


def test_an_ingredient_in_an_unknown_shape_skips_the_recipe_rather_than_vanishing(tmp_path):
    recipe = schema_recipe(recipeIngredient=["1 leek", {"food": "peanuts"}])
    assert "not text" in read(write(tmp_path, "r.json", recipe))[0].reason


@pytest.mark.parametrize("fifth", ['{"name": "cut sho', b"\xff\xfe\xfa", "[]", {"@type": "Recipe"}])
def test_one_malformed_recipe_in_twenty_is_listed_and_the_rest_read(tmp_path, fifth):
    files = {f"{n}/recipe.json": schema_recipe(f"Soup {n}") for n in range(1, 21)}
    rows = read(write(tmp_path, "all.zip", zipped(files | {"5/recipe.json": fifth})))
    assert len(rows) == 20
    assert [row.where for row in skipped(rows)] == ["5/recipe.json"]


def test_a_saved_page_is_read_without_its_address(tmp_path):
    draft = only_recipe(write(tmp_path, "soup.html", page(schema_recipe()))).draft
    assert (draft.title, draft.servings, draft.source_url) == ("Lentil soup", 4, "")
    assert draft.lines == ["200 g red lentils", "1 onion"]
    assert "no recipe" in read(write(tmp_path, "news.html", "<p>Rain today</p>"))[0].reason


JUNK = st.recursive(
    st.sampled_from([None, True, -1, 1e308, 10**40, "", "x\0\ud800", "http://[", "1/0"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "text", "food", "amount", "quantity"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
WHOLE = [
    schema_recipe(**dict.fromkeys(["totalTime", "url", "nutrition", "keywords", "description"])),
    to_schema(Draft("Soup", ["1 leek"], servings=2)),
    {"uid": "1", "name": "A", "ingredients": "salt"}
    | dict.fromkeys(["rating", "photos", "photo_data", "categories", "servings"]),
    {"slug": "a", "name": "A", "recipe_ingredient": ["salt"]}
    | dict.fromkeys(["recipe_yield_quantity", "notes", "tags", "recipe_instructions"]),
    {"name": "A", "working_time": 1, "steps": [{"ingredients": [{"note": "salt"}]}], "servings": 2},
]


@given(st.sampled_from([(whole, key) for whole in WHOLE for key in whole]), JUNK)
@settings(
    derandomize=True, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck)
)
def test_junk_in_any_field_gives_a_storable_recipe_or_a_reason(tmp_path, place, junk):
    whole, key = place
    with suppress(BadFile):
        (row,) = read(write(tmp_path, "r.json", whole | {key: junk}))
        if not skipped([row]):
            stored = json.dumps(row.draft.fields(), ensure_ascii=False, allow_nan=False)
            assert b"\\u0000" not in stored.encode()


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"r.json": schema_recipe()})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"notes/a.txt": "soup", "b.json": {"x": 1}}), "in no format that we read"),
        ("a.zip", zipped({"r.json": schema_recipe()})[:-30], "damaged or cut short"),
        ("a.zip", nested(limits.ARCHIVE_DEPTH + 1), "nests archives more than 3 deep"),
        ("a.xlsx", zipped({"xl/workbook.xml": "<a/>"}), "Save it as “CSV UTF-8”"),
        ("a.json", "[" * 60 + "]" * 60, "more than 50 deep"),
        ("a.json", "[" * 100_000, "more than 50 deep"),
        ("a.json", "{", "not valid JSON"),
        ("a.jpg", picture(kind="JPEG"), "in no format that we read"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(BadFile, match=cause):
        read(write(tmp_path, name, content))


@pytest.mark.parametrize("squeeze", [bytes, gzip.compress])
def test_the_limit_on_unpacked_size_counts_what_is_squeezed_twice(tmp_path, squeeze):
    padded = squeeze(json.dumps(schema_recipe()).encode() + b" " * 400_000)
    path = write(tmp_path, "a.zip", zipped({f"{n}.json": padded for n in range(5)}))
    with (
        pytest.raises(BadFile, match="unpacks to more than 1 MB"),
        recognise(path, limits.MB) as parts,
    ):
        list(parts[0].rows())


@pytest.mark.parametrize(
    "text",
    [
        "Leek soup\nServes 4\nPrep time: 10 mins\nCook time: 20 mins\nIngredients\n"
        "- 2 leeks\n- salt\nMethod\n1. Slice the leeks.\n2. Simmer",
        "# Leek soup\n\nServes 4 | Total time: 30 minutes\n2 leeks\nsalt\n\n"
        "Slice the leeks.\nSimmer",
    ],
)
def test_pasted_text_is_divided_with_or_without_headings(text):
    draft = pasted.from_text(text).draft
    assert (draft.title, draft.servings, draft.minutes) == ("Leek soup", 4, 30)
    assert (draft.lines, draft.steps) == (["2 leeks", "salt"], ["Slice the leeks.", "Simmer"])


def test_a_pasted_line_that_starts_like_a_yield_or_a_time_is_not_lost():
    draft = pasted.from_text(
        "Noodles\nServes 2, with lime\nIngredients\n200 g rice noodles\nServing of peanuts\n"
        "Method\nCook for 10 minutes in sesame oil.\nMakes 2 big bowls with prawns.\nServes four"
    ).draft
    assert (draft.about, draft.servings) == ("Serves 2, with lime", 4)
    assert draft.lines == ["200 g rice noodles", "Serving of peanuts"]
    assert draft.steps == ["Cook for 10 minutes in sesame oil.", "Makes 2 big bowls with prawns."]


def test_a_pasted_list_with_no_title_keeps_its_first_ingredient():
    assert pasted.from_text("50 g peanuts\n1 lime").draft.lines == ["50 g peanuts", "1 lime"]


def strings_under(data, keys, inside=False):
    if isinstance(data, dict):
        for key, value in data.items():
            if key in keys or not inside or key in ("text", "note", "itemListElement"):
                yield from strings_under(value, keys, inside or key in keys)
    elif isinstance(data, list):
        for item in data:
            yield from strings_under(item, keys, inside)
    elif inside and isinstance(data, str):
        yield from data.splitlines()


@pytest.mark.realdata
@pytest.mark.parametrize(
    ("name", "recipes", "with_photos"),
    [
        ("paprika.paprikarecipes", 5, 5), ("mealie_2021.zip", 3, 3), ("nextcloud.zip", 3, 2),
        ("tandoor.zip", 1, 1), ("schema_org_json", 12, 0),
    ],
)  # fmt: skip
def test_real_exports_keep_every_ingredient_and_step(name, recipes, with_photos):
    keys = {
        "ingredients", "directions", "instruction", "food", "recipeIngredient",
        "recipeInstructions", "recipe_ingredient", "recipe_instructions",
    }  # fmt: skip
    with recognise(DATA / "exports" / name) as (part,):
        rows = list(part.rows())
        assert (len(rows), sum(bool(row.photo) for row in rows)) == (recipes, with_photos)
        for file, row in zip(part.files, rows, strict=True):
            kept = letters(" ".join(row.draft.lines + row.draft.steps))
            texts = list(strings_under(json.loads(file.read()), keys))
            assert len(texts) > 4
            assert [text for text in texts if letters(text) not in kept] == []


def letters(text):
    return "".join(filter(str.isalpha, html.unescape(text)))
