import csv
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from foodsite.accounts.models import SiteSettings
from foodsite.catalogue.shelf import PersonalShelf
from foodsite.datasets import jobs, uploads
from foodsite.datasets.models import Build, Job
from foodsite.datasets.preparation import load_cookbook
from foodsite.recipes import history
from foodsite.recipes.models import Dataset, Recipe
from planner.models import Day, Dish, Meal
from tests.datasets.samples import load, write
from tests.factories import own_recipe, set_eater

RECIPES = (
    "title,servings,ingredients\nLeek soup,2,2 leeks|1 potato|1 cup zorblax\n"
    "Bean stew,2,400 g kidney beans\nRice soup,2,100 g rice|2 cups zorblax\n=SUM(A1),2,\n"
)
RATINGS = "user,recipe,rating\nann,Leek soup,5\nann,Bean stew,4\nbob,Leek soup,3\n"


def upload(client, **files):
    sent = [SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in files.items()]
    return client.post(reverse("admin:upload"), {"upload": sent}, follow=True)


def offered():
    shelf = PersonalShelf(None)
    return set(shelf.column("id")[shelf.available].tolist())


@pytest.fixture
def club(db, tmp_path):
    load(write(tmp_path, "club.csv", RECIPES), write(tmp_path, "stars.csv", RATINGS))
    return Dataset.objects.get(key="club")


def plan(account, recipe):
    day = Day.objects.create(account=account, date=account.today())
    return Dish.objects.create(meal=Meal.objects.create(day=day, slot="dinner"), recipe=recipe)


def test_an_upload_is_previewed_then_imported_then_reported(boss, work):
    preview = upload(boss, club=RECIPES, stars=RATINGS)
    for shown in ("Recipes (CSV)", "Leek soup", "5 of 5 stars", "Will be skipped, line 5"):
        assert shown in preview.text
    assert not Dataset.objects.filter(key="club")

    job_page = boss.post(preview.request["PATH_INFO"]).url
    assert boss.post(preview.request["PATH_INFO"]).url == job_page  # a double click
    assert "<progress" in boss.get(job_page).text
    work()
    assert "3 added" in boss.get(job_page).text
    assert Recipe.objects.get(title="Bean stew", dataset__key="club").pk in offered()
    report = list(csv.reader(boss.get(job_page + "report.csv").text.splitlines()))
    assert ["club.csv", "skipped row", "", "line 5", "“=SUM(A1)” has no ingredients."] in report


def test_a_report_holds_no_formula(boss, work):
    boss.post(upload(boss, **{"=cmd": RECIPES}).request["PATH_INFO"])
    work()
    report = boss.get(reverse("admin:job_report", args=[Job.objects.get(kind="import").pk]))
    assert "\n'=cmd.csv," in report.text


def test_an_unknown_file_is_refused_at_once(boss):
    assert "in no format that we read" in upload(boss, notes="shopping\nlist\n").text
    assert not Job.objects.filter(kind="import")


def test_files_past_the_limit_are_refused():
    with pytest.raises(Exception, match="more than 1 MB"):
        uploads.FilesField(10**6).clean([SimpleUploadedFile("a.csv", b"x" * 600_000)] * 2)


def test_a_cancelled_import_can_be_tried_again(boss, work):
    job_page = boss.post(upload(boss, club=RECIPES).request["PATH_INFO"]).url
    boss.post(job_page + "cancel/")
    work()
    assert "Cancelled" in boss.get(job_page).text
    assert not Dataset.objects.filter(key="club")
    boss.post(job_page + "retry/")
    work()
    assert Dataset.objects.get(key="club").recipes.count() == 3


def test_a_failed_job_shows_its_error(boss, work):
    job = jobs.enqueue("import", files=["gone.csv"])
    work()
    for address in (reverse("admin:job", args=[job.pk]), "/admin/datasets/job/"):
        assert "There is no file at gone.csv" in boss.get(address).text


def test_a_datasets_page_has_the_papers_tables_and_its_coverage(boss, work, club):
    address = reverse("admin:dataset", args=[club.pk])
    assert "Counting" in boss.get(address).text
    work()
    counts, coverage = boss.get(address).context["tables"]
    assert [figure for _, figure in counts["Recipes"]] == ["3", "4", "1", "3", "1", "2.0"]
    assert [figure for _, figure in counts["Ratings and orders"]] == ["3", "2", "2", "1", "1.5"]
    assert dict(coverage)["Ingredient lines understood"] == 66.6
    assert dict(coverage)["Litres computed"] == 33.3


def test_disabling_stops_suggestions_at_once_and_leaves_plans(boss, account, owner_client):
    starter = Dataset.objects.get(key="starter")
    dish, act = (
        plan(account, starter.recipes.first()),
        reverse("admin:dataset_act", args=[starter.pk]),
    )
    boss.post(act, {"action": "disable"})
    assert offered() == set()
    assert owner_client.get(dish.recipe.get_absolute_url()).status_code == 200
    boss.post(act, {"action": "enable"})
    assert dish.recipe_id in offered()


def test_removal_retires_what_people_use_and_an_import_brings_it_back(
    boss, work, club, account, tmp_path
):
    soup, stew, _ = club.recipes.order_by("pk")
    plan(account, soup)
    history.rate(account.person_id, stew.pk, 4, date(2027, 1, 1))
    boss.post(reverse("admin:dataset_remove", args=[club.pk]))
    work()
    assert set(club.recipes.values_list("pk", "retired")) == {(soup.pk, True), (stew.pk, True)}
    assert (club.people.count(), stew.interactions.get().value) == (0, 4)
    assert soup.pk not in offered()
    assert "Removed" in boss.get(reverse("admin:recipes_dataset_changelist")).text
    load(tmp_path / "club.csv")
    assert soup.pk in offered()


def test_a_planned_week_outlives_its_dataset_and_a_later_change_of_profile(
    boss, work, account, owner_client
):
    owner_client.post(f"/week/{account.today()}/plan/")
    planned = set(Dish.objects.values_list("meal", "recipe"))
    boss.post(reverse("admin:dataset_remove", args=[Dataset.objects.get(key="starter").pk]))
    work()
    owner_client.post(
        "/profile/", {"units": "us", "week_start": account.week_start, "time_zone": "UTC"}
    )
    assert set(Dish.objects.values_list("meal", "recipe")) == planned != set()
    for address in ("/", "/list/", "/shop/", "/explore/", "/profile/data/download/"):
        assert owner_client.get(address).status_code == 200


def test_an_update_that_adds_an_allergen_is_flagged_in_the_week(
    club, account, owner_client, tmp_path
):
    plan(set_eater(account, allergens=["sesame"]), club.recipes.get(title="Bean stew"))
    assert "tahini" not in owner_client.get("/").text
    load(write(tmp_path, "club.csv", RECIPES.replace("kidney beans", "kidney beans|1 tbsp tahini")))
    assert "tahini" in owner_client.get("/").text


def test_an_unused_dataset_is_removed_whole(boss, work, club):
    boss.post(reverse("admin:dataset_remove", args=[club.pk]))
    work()
    assert not Dataset.objects.filter(key="club")


def test_the_removed_cookbook_stays_off_after_an_upgrade_until_it_is_reimported(boss, work):
    starter = Dataset.objects.get(key="starter")
    size = starter.recipes.count()
    boss.post(reverse("admin:dataset_remove", args=[starter.pk]))
    work()
    assert offered() == set()
    assert boss.get("/recipes/").status_code == 200
    load_cookbook(lambda fraction, message: None, "newer")
    assert offered() == set()
    boss.post(reverse("admin:dataset_act", args=[starter.pk]), {"action": "reload"})
    work()
    assert len(offered()) == size


def test_models_can_be_rebuilt_and_evaluated(boss, work):
    before = Build.objects.latest().pk
    boss.post(reverse("admin:rebuild"))
    job_page = boss.post(reverse("admin:evaluate"), {"method": "foods"}).url
    work()
    assert boss.get("/admin/datasets/build/").context["builds"][0].pk > before
    assert "<pre" in boss.get(job_page).text
    assert boss.post(reverse("admin:evaluate"), {"method": "os"}).status_code == 400


def test_settings_take_only_known_choices(boss):
    address = reverse("admin:accounts_sitesettings_changelist")
    boss.post(address, {"sign_up": "closed", "scorer": "knn"})
    assert boss.post(address, {"sign_up": "open", "scorer": "magic"}).context["form"].errors
    assert (SiteSettings.load().sign_up, SiteSettings.load().scorer) == ("closed", "knn")


LISTS = [
    "", "recipes/dataset/", "recipes/dataset/upload/", "recipes/foodedit/", "recipes/recipe/",
    "datasets/job/", "datasets/build/", "accounts/sitesettings/", "auth/user/",
]  # fmt: skip


def test_nothing_private_appears(boss, work, account):
    set_eater(account, name="Zelda", conditions=["diabetes"])
    secret = own_recipe(account, "Secret stew", ["1 cup secretberry"])
    boss.get("/admin/recipes/foodedit/")
    work()
    for address in LISTS:
        text = boss.get(f"/admin/{address}").text.casefold()
        assert not [word for word in ("zelda", "diabetes", "secret") if word in text]
    assert boss.get(f"/admin/recipes/recipe/{secret.pk}/change/").status_code == 404


def test_the_admins_own_log_in_page_shows_no_navigation(client, db):
    text = client.get("/admin/login/", follow=True).text
    assert "assword" in text and "Datasets" not in text


def test_other_people_are_kept_out(owner_client, account):
    starter, before = Dataset.objects.get(key="starter").pk, Job.objects.count()
    actions = [
        f"recipes/dataset/{starter}/remove/",
        "datasets/build/rebuild/",
        "recipes/foodedit/add/",
    ]
    assert {owner_client.get(f"/admin/{address}").status_code for address in LISTS} == {302}
    account.user.is_staff = True  # with no permissions
    account.user.save()
    assert {owner_client.post(f"/admin/{address}").status_code for address in actions} == {403}
    assert Job.objects.count() == before


def test_public_recipes_are_listed_by_dataset_title_and_check(boss, club):
    def titles(**query):
        page = boss.get(reverse("admin:recipes_recipe_changelist"), {"dataset": club.pk} | query)
        return {recipe.title for recipe, _ in page.context["rows"]}

    Dataset.objects.filter(pk=club.pk).update(enabled=False)
    assert titles() == {"Leek soup", "Bean stew", "Rice soup"}
    assert titles(q="stews") == {"Bean stew"}
    assert titles(unchecked="on") == {"Leek soup", "Rice soup"}


def test_marking_a_dataset_abridged_has_plans_rechecked(boss, club):
    address = reverse("admin:recipes_dataset_change", args=[club.pk])
    boss.post(address, {"name": club.name, "abridged": "on"})
    assert Dataset.objects.get(pk=club.pk).abridged
    assert Job.objects.filter(kind="build", state=Job.State.QUEUED).exists()
