from io import BytesIO

import pytest
from django.templatetags.static import static
from PIL import Image

from foodsite.web import static_files


@pytest.fixture
def stylesheet(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    file = tmp_path / "site.css"
    file.write_text("a {}")
    yield file
    static_files.version.cache_clear()


def test_a_file_is_cached_for_good_under_an_address_that_an_upgrade_changes(stylesheet, client):
    old = static("site.css")
    assert "immutable" in client.get(old)["Cache-Control"]
    stylesheet.write_text("b {}")
    static_files.version.cache_clear()  # as a restart does
    assert static("site.css") != old
    for address in (old, "/static/site.css"):
        assert client.get(address)["Cache-Control"] == "no-cache"


def test_the_manifest_is_public_and_its_icons_have_the_sizes_that_it_states(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(client.get(icon["src"]).getvalue()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]


def test_the_offline_page_holds_nothing_personal(owner_client, client):
    assert owner_client.get("/offline/").content == client.get("/offline/").content
