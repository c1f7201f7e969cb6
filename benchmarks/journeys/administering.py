from benchmarks import people
from benchmarks.browsing import Browser
from benchmarks.journeys import PAGE
from benchmarks.journeys.recipes import recipe_file
from foodsite.datasets.models import Job
from foodsite.recipes.models import Dataset, FoodEdit

_PAGES = {
    "home": "index", "datasets": "recipes_dataset_changelist", "upload page": "upload",
    "foods": "recipes_foodedit_changelist", "new food": "recipes_foodedit_add",
    "jobs": "datasets_job_changelist", "models": "datasets_build_changelist",
    "settings": "accounts_sitesettings_changelist", "users": "auth_user_changelist",
    "new user": "auth_user_add", "invitations": "accounts_invitation_changelist",
    "new invitation": "accounts_invitation_add", "password": "password_change",
}  # fmt: skip


def admin_pages(b: Browser) -> None:
    b.get("", None, "admin:recipes_dataset_changelist")
    people.wait_for_jobs()  # the first visit has the datasets counted
    for label, name in _PAGES.items():
        b.get(f"Admin: {label}", PAGE, f"admin:{name}")
    dataset, job = (
        Dataset.objects.latest("pk").pk,
        Job.objects.filter(kind="import").latest("pk").pk,
    )
    b.get("Admin: a dataset", PAGE, "admin:dataset", dataset)
    b.get("Admin: edit a dataset", PAGE, "admin:recipes_dataset_change", dataset)
    b.get("Admin: ask to remove it", PAGE, "admin:dataset_remove", dataset)
    b.post("Admin: enable it", PAGE, "admin:dataset_act", dataset, data={"action": "enable"})
    b.get("Admin: an import", PAGE, "admin:job", job)
    b.get("Admin: its report", PAGE, "admin:job_report", job)
    b.get("Admin: a user", PAGE, "admin:auth_user_change", b.account.user_id)
    b.get("Admin: their password", PAGE, "admin:auth_user_password_change", b.account.user_id)
    b.get("Admin: ask to delete them", PAGE, "admin:auth_user_delete", b.account.user_id)
    b.get("", None, "admin:sustainability_watersettings_changelist", status=302)
    b.get("Admin: water weights", PAGE, "admin:sustainability_watersettings_change", 1)


def admin_recipes(b: Browser) -> None:
    name = "admin:recipes_recipe_changelist"
    b.get("Admin: recipes", PAGE, name, query={"page": b.chance.randint(1, 20)})
    b.get("Admin: search recipes", PAGE, name, query={"q": b.any_words()})


def admin_upload(b: Browser) -> None:
    b.post("Admin: upload a file", PAGE, "admin:upload", data={"upload": recipe_file(b)})
    key = b.pick(r"upload/([^/]+)/", b.location)
    b.get("Admin: preview it", PAGE, "admin:preview", key)
    b.post("Admin: discard it", PAGE, "admin:preview", key, data={"discard": 1})


def admin_jobs(b: Browser) -> None:
    def cancel() -> str:
        job = b.pick(r"\d+", b.location)
        b.post("Admin: cancel a job", PAGE, "admin:job_cancel", job)
        return job

    b.post("Admin: queue an evaluation", PAGE, "admin:evaluate", data={"method": "water"})
    cancel()
    b.post("Admin: queue a build", PAGE, "admin:rebuild")
    b.post("Admin: retry a job", PAGE, "admin:job_retry", cancel())
    cancel()


def admin_foods(b: Browser) -> None:
    """No recipe has this name, so the site is left as it was."""
    data = {"name": "zorbleberry", "kind": "alias", "food": "blueberries"}
    b.post("Admin: teach a name", PAGE, "admin:recipes_foodedit_add", data=data)
    pk = FoodEdit.objects.get(name=data["name"]).pk
    b.get("Admin: a taught name", PAGE, "admin:food_edit", pk)
    b.post("Admin: remove the name", PAGE, "admin:food_remove", pk)


JOURNEYS = (admin_pages, admin_recipes, admin_upload, admin_jobs, admin_foods)
