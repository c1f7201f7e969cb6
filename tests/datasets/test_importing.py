import pytest

from foodsite.datasets import generation, jobs, upkeep
from foodsite.datasets.importing import import_files
from foodsite.datasets.readers.base import BadFile
from foodsite.recipes.models import Dataset, Ingredient, Interaction, Person, Recipe
from foodsite.recommend.data import Kind
from tests.datasets.samples import (
    RATINGS_HEADER,
    foodcom_recipes,
    foodcom_row,
    load,
    picture,
    schema_recipe,
    table,
    write,
    zipped,
)
from tests.realdata import DATA
from tests.server import wait_for

RATINGS = RATINGS_HEADER + "7,1,2024-01-02,5,\n7,2,2024-01-03,0,\n8,99,2024-01-03,4,\n"
PLAIN = "title,ingredients\nLeek soup,2 leeks|1 potato\n"


def counts():
    return [model.objects.count() for model in (Dataset, Recipe, Ingredient, Person, Interaction)]


@pytest.fixture
def files(db, tmp_path):
    return write(tmp_path, "i.csv", RATINGS), write(tmp_path, "r.csv", foodcom_recipes())


def test_ratings_find_their_recipes_whichever_file_comes_first(files):
    recipes, ratings = load(*files)
    assert (recipes.added, ratings.added, ratings.unknown_recipes) == (2, 2, 1)
    assert list(Interaction.objects.order_by("pk").values_list("value", flat=True)) == [5, None]
    assert Dataset.objects.get(key="foodcom").abridged


def test_importing_twice_adds_nothing(files):
    load(*files)
    before = counts()
    assert [(r.added, r.updated, r.unchanged) for r in load(*files)] == [(0, 0, 2), (0, 0, 2)]
    assert counts() == before


def test_changed_rows_are_updated_in_place(files):
    load(*files)
    soup = Recipe.objects.get(dataset__key="foodcom", source_id="1")
    files[0].write_text(RATINGS.replace(",5,", ",2,"))
    files[1].write_text(foodcom_recipes(foodcom_row(1, ingredients=["eggs"])))
    assert [report.updated for report in load(*files)] == [1, 1]
    soup.refresh_from_db()
    assert (soup.allergens, soup.interactions.get().value) == (["eggs"], 2)


def test_a_bad_row_is_reported_with_its_line_and_the_rest_imported(db, tmp_path):
    rows = foodcom_row(1), foodcom_row(2, nutrition=[1, 2]), foodcom_row(1), foodcom_row(3)
    too_long = foodcom_row(4, ingredients=["salt"] * 301)
    (report,) = load(write(tmp_path, "r.csv", foodcom_recipes(*rows, too_long)))
    assert report.added == 2
    assert report.problems == [
        ("line 3", "nutrition has 2 figures instead of 7."),
        ("line 4", "The id 1 appears earlier."),
        ("line 6", "It has more than 300 ingredient lines."),
    ]


@pytest.mark.parametrize("imported_before", [False, True])
def test_a_file_that_goes_bad_at_its_end_changes_nothing(
    files, tmp_path, imported_before, monkeypatch
):
    monkeypatch.setattr(generation, "RATINGS_PER_BATCH", 100)
    if imported_before:
        load(*files)
    before = counts(), list(Recipe.objects.values_list("title", "changed_at"))
    files[1].write_text(foodcom_recipes(foodcom_row(1, "renamed soup"), foodcom_row(3)))
    many = RATINGS_HEADER + "".join(f"{n},3,2024-01-02,5,\n" for n in range(1200))
    with pytest.raises(BadFile, match="not UTF-8"):
        load(files[1], write(tmp_path, "i.csv", many.encode() + b"\xff"))
    assert (counts(), list(Recipe.objects.values_list("title", "changed_at"))) == before


def test_a_cancelled_import_shows_nothing_and_is_tidied_away(files):
    before = counts()

    def cancel_at_the_end(fraction, message):
        if message == "Publishing":
            raise jobs.JobStopped

    with pytest.raises(jobs.JobStopped):
        import_files(files, cancel_at_the_end)
    assert not Recipe.objects.published().filter(dataset__key="foodcom")
    upkeep.discard_hidden_rows(lambda fraction, message: None)
    assert counts() == before


def test_kaggles_zip_gives_its_raw_files_and_not_its_splits(db, tmp_path):
    split = "user_id,recipe_id,date,rating,u,i\n9,1,2024-01-02,5.0,0,0\n"
    archive = {
        "PP_recipes.csv": "id,i,name_tokens,ingredient_ids\n1,0,[1],[2]\n",
        "RAW_interactions.csv": RATINGS,
        "RAW_recipes.csv": foodcom_recipes(),
        "ingr_map.pkl": b"\x80\x03",
        "interactions_train.csv": split,
    }
    recipes, ratings = load(write(tmp_path, "archive.zip", zipped(archive)))
    assert (recipes.file, recipes.added, ratings.added) == ("RAW_recipes.csv", 2, 2)
    assert [name for name, _ in recipes.notes] == ["PP_recipes.csv", "interactions_train.csv"]


def test_orders_join_the_dataset_that_has_their_recipes_by_id_or_title(db, tmp_path):
    load(write(tmp_path, "club_recipes.csv", PLAIN))
    days = ["ann", "Leek Soup", "2024-01-02"], ["ann", "leek-soup", "2024-01-09"]
    (report,) = load(write(tmp_path, "orders.csv", table(["user", "recipe", "date"], *days)))
    assert (report.dataset, report.added) == ("club-recipes", 2)
    assert set(Interaction.objects.values_list("kind", "value")) == {(Kind.ORDERED, 1)}


def test_two_orders_of_a_dish_on_one_day_are_added_up(db, tmp_path):
    orders = "user,recipe,date\n" + "ann,leek-soup,2024-01-02\n" * 2
    paths = write(tmp_path, "club.csv", PLAIN), write(tmp_path, "orders.csv", orders)
    for _ in range(2):
        assert load(*paths)[1].skipped == 0
        assert Interaction.objects.get().value == 2


def test_ratings_that_fit_two_datasets_need_one_named(db, tmp_path):
    load(write(tmp_path, "club.csv", PLAIN), write(tmp_path, "cafe.csv", PLAIN))
    ratings = write(tmp_path, "stars.csv", "user,recipe,rating\nann,leek-soup,4\n")
    with pytest.raises(BadFile, match="Name the dataset"):
        load(ratings)
    load(ratings, dataset="Cafe")
    assert Interaction.objects.get().recipe.dataset.key == "cafe"


def test_ratings_with_foodcoms_columns_may_be_about_another_dataset(files, tmp_path):
    load(*files, write(tmp_path, "club.csv", PLAIN))
    ratings = write(tmp_path, "stars.csv", RATINGS_HEADER + "ann,leek-soup,2024-01-02,4,\n")
    assert load(ratings)[0].dataset == "club"


def test_ratings_of_no_known_recipe_are_refused(files):
    before = counts()
    with pytest.raises(BadFile, match="rates no recipe that we have"):
        load(files[0])
    assert counts() == before


def test_abridged_rows_make_any_dataset_abridged(files, tmp_path):
    load(write(tmp_path, "club.csv", PLAIN))
    load(files[1], dataset="club")
    assert Dataset.objects.get(key="club").abridged


def test_a_datasets_photos_are_stored_and_a_bad_one_only_noted(db, tmp_path):
    export = {
        "a/recipe.json": schema_recipe("A soup"), "a/full.jpg": picture(),
        "b/recipe.json": schema_recipe("B soup"), "b/full.jpg": b"<svg/>",
    }  # fmt: skip
    path = write(tmp_path, "cloud.zip", zipped(export))
    assert [where for where, _ in load(path)[0].notes] == ["b/recipe.json"]
    assert Recipe.objects.get(title="A soup").photo.read(3) == b"\xff\xd8\xff"
    assert load(path)[0].unchanged == 2


@pytest.mark.realdata
def test_the_real_planeat_files_import_whole(db):
    recipes, orders = load(DATA / "planeat/recipes.csv.gz", DATA / "planeat/ratings.csv.gz")
    assert (recipes.added, recipes.skipped, orders.skipped) == (813, 0, 0)
    assert orders.added + orders.unknown_recipes == 23_083


def test_killing_the_server_mid_import_shows_nothing_and_a_restart_finishes(fresh_site, tmp_path):
    path = write(tmp_path, "r.csv", foodcom_recipes(*map(foodcom_row, range(4000))))
    queue = f"from foodsite.datasets import jobs; jobs.enqueue('import', files=[{str(path)!r}])"
    assert fresh_site.run("shell", "-c", queue).returncode == 0

    def ask(query):
        return fresh_site.rows(query)[0][0]

    rows = (
        "SELECT count(*) FROM recipes_recipe r JOIN recipes_dataset d ON d.id = r.dataset_id "
        "WHERE d.key = 'foodcom'"
    )
    visible = rows + " AND r.generation <= d.generation"
    with fresh_site.serving():
        wait_for(lambda: ask(rows), "the first rows")
    assert ask(visible) == 0
    with fresh_site.serving():
        wait_for(lambda: ask("SELECT state = 'done' FROM datasets_job WHERE kind = 'import'"), "it")
    assert ask(visible) == ask(rows) == 4000
