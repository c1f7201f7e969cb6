"""Store a site as this release leaves it, for later releases to open.

Run `python -m tests.trust.store_site` once for each release, and commit releases/VERSION/.
"""

import json
import shutil
import tempfile
import tomllib
import zipfile
from hashlib import sha256
from pathlib import Path

from tests.server import ROOT, Site

RELEASES = Path(__file__).with_name("releases")
THIS_RELEASE = RELEASES / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
OWNER, TYPED = "owner", "Grandmother’s dal"

# What a later release works out afresh, or changes when someone logs in.
_NOT_FACTS = {
    "auth.User": {"password", "last_login"},
    "recipes.Recipe": {
        "changed_at", "table_version", "recognised", "has_amounts", "nutrients", "provenance",
        "allergens", "allergen_sources", "diets", "flags", "food_grams", "traces", "unrecognised",
        "taste",
    },
    "recipes.Ingredient": {"id", "food", "quantity", "unit", "grams", "recognised", "heading"},
    "recipes.Dataset": {"generation", "imported_at"},
    "planner.Dish": {"why"},
}  # fmt: skip


def fill():
    """Runs inside the site."""
    from django.contrib.sessions.models import Session
    from django.db import connection

    from foodsite.datasets import uploads
    from tests.factories import make_account
    from tests.trust.administration import administered
    from tests.trust.household import furnished

    uploads.discard(administered("Winter soups").upload)
    home = furnished(make_account(OWNER), TYPED)
    download = home.client.get("/profile/data/download/").getvalue()
    Session.objects.all().delete()
    connection.cursor().execute("VACUUM")  # or deleted rows would linger in the file
    return download


def facts():
    """Runs inside the site: every row that a person or the administrator put there."""
    from django.apps import apps
    from django.core.serializers.json import DjangoJSONEncoder

    from foodsite.accounts.models import Account
    from foodsite.recipes.models import Dataset, Recipe
    from tests.trust.household import OWNED, SHARED, owned

    account = Account.objects.get(user__username=OWNER)
    tables = {label: owned(label, account) for label in OWNED}
    tables |= {
        label: apps.get_model(label).objects.order_by("pk")
        for label in SHARED
        if not label.startswith("datasets.")  # jobs and builds come and go
    }
    imported = Dataset.objects.exclude(key="starter").order_by("pk")
    tables["recipes.Dataset"] = imported
    tables["recipes.Recipe"] |= Recipe.objects.filter(dataset__in=imported)
    found = {
        label: [
            {name: value for name, value in row.items() if name not in _NOT_FACTS.get(label, ())}
            for row in rows.values()
        ]
        for label, rows in tables.items()
    }
    with account.person.recipes.get().photo.open() as photo:
        found["photo"] = [{"sha256": sha256(photo.read()).hexdigest()}]
    return json.dumps(found, cls=DjangoJSONEncoder)


def facts_of(site):
    return json.loads(site.shell("from tests.trust.store_site import facts; print(facts())"))


def _repack(source, target, private_words):
    """Packed harder, and without the built model, which any later release builds again."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        new.comment = old.comment
        for name in old.namelist():
            content = old.read(name)
            assert not any(word.encode() in content for word in private_words), name
            if not name.startswith("storage/builds/"):
                new.writestr(name, content, zipfile.ZIP_DEFLATED, compresslevel=9)


def store(folder):
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch), DATABASE_URL="", REDIS_URL="", FOODSITE_STORAGE="")
        backup, download = site.home / "backup.zip", site.home / "download.zip"
        site.run("prepare").check_returncode()
        site.shell(
            f"from tests.trust.store_site import fill; open({str(download)!r}, 'wb').write(fill())"
        )
        site.run("backup", backup).check_returncode()
        folder.mkdir(parents=True)
        private_words = [scratch, str(ROOT), (site.home / "secret_key").read_text()]
        _repack(backup, folder / backup.name, private_words)
        shutil.copy(download, folder)
        (folder / "facts.json").write_text(json.dumps(facts_of(site), indent=1) + "\n")


if __name__ == "__main__":
    store(THIS_RELEASE)
