"""Every release's stored site and personal download open whole with today's code."""

import json
from hashlib import sha256
from html import unescape

import pytest

from foodsite.datasets.personal import archive
from tests.server import Site
from tests.trust.household import rows_of
from tests.trust.store_site import OWNER, RELEASES, THIS_RELEASE, TYPED, facts_of
from tests.visitor import Visitor

every_release = pytest.mark.parametrize(
    "release", sorted(RELEASES.glob("*/")), ids=lambda folder: folder.name
)


def stored_facts(release):
    return json.loads((release / "facts.json").read_text())


def test_this_release_is_stored():
    assert all(stored_facts(THIS_RELEASE).values())


@every_release
def test_a_stored_site_is_restored_whole_and_its_pages_open(release, tmp_path):
    site, stored = Site(tmp_path / "home"), stored_facts(release)
    done = site.run("restore", release / "backup.zip")
    assert done.returncode == 0, done.stderr

    today = facts_of(site)
    for label, rows in stored.items():  # later releases may add columns
        assert [{name: row[name] for name in rows[0]} for row in today[label]] == rows, label

    with site.serving(worker=False):
        open_the_owners_pages(Visitor(site), stored)
        keeper = Visitor(site)
        keeper.log_in("keeper")
        assert "Winter soups" in keeper.get("/admin/recipes/dataset/").text


def open_the_owners_pages(owner, stored):
    assert owner.log_in(OWNER).status_code == 302
    day = stored["sustainability.Tick"][0]["week"]
    own = next(row["id"] for row in stored["recipes.Recipe"] if row["owner_id"])
    for path in (
        f"/week/{day}/", f"/list/?week={day}", f"/recipes/{own}/", "/recipes/?mine=on", "/profile/",
        "/profile/learned/", "/shop/basket/", "/shop/orders/", "/explore/thailand/trip/",
    ):  # fmt: skip
        assert TYPED in unescape(owner.get(path).text), path
    for path in (
        "/", "/shop/", "/shop/footprint/", "/list/pantry/", "/explore/thailand/",
        "/profile/routine/", "/profile/data/download/",
        f"/calendar/{stored['planner.Routine'][0]['calendar_token']}.ics",
    ):  # fmt: skip
        assert owner.get(path).status_code == 200, path
    photo = owner.get(f"/recipes/{own}/photo/").content
    assert sha256(photo).hexdigest() == stored["photo"][0]["sha256"]


@every_release
def test_a_stored_download_is_imported_whole(release, account):
    archive.import_file(account, release / "download.zip")

    stored, today = stored_facts(release), json.loads(json.dumps(rows_of(account), default=str))
    # A dish that has since left the cookbook arrives as one more private recipe.
    own = account.person.recipes.get(title=TYPED)
    lines = [row["text"] for row in stored["recipes.Ingredient"]]
    assert [line.text for line in own.ingredients.all()] == lines
    assert own.photo.size > 0
    for label in stored.keys() & today.keys() - _NOT_CARRIED_AS_THEY_ARE:
        names = [n for n in stored[label][0] if not n.endswith("id") and n != "calendar_token"]
        assert without_ids(today[label], names) == without_ids(stored[label], names), label


_NOT_CARRIED_AS_THEY_ARE = {"auth.User", "recipes.Recipe", "recipes.Ingredient", "planner.Undo"}


def without_ids(rows, names):
    return sorted(json.dumps([row[name] for name in names], sort_keys=True) for row in rows)
