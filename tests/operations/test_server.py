"""The real server, as a proxy and as a careless client meet it."""

import re
import socket
import stat
from http.client import HTTPConnection

import pytest

from tests.server import Site, wait_for
from tests.visitor import PASSWORD, Visitor

PUBLIC = "https://food.example.org"


@pytest.fixture(scope="module")
def proxied(_prepared_site, tmp_path_factory):
    site = _prepared_site.copy(tmp_path_factory.mktemp("proxied"), FOODSITE_URL=PUBLIC)
    with site.serving(worker=False):
        yield site


def through_proxy(site, forwarded_for="203.0.113.1"):
    headers = {"Host": "food.example.org", "Origin": PUBLIC, "X-Forwarded-Proto": "https"}
    return Visitor(site, **headers, **{"X-Forwarded-For": forwarded_for})


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    done = Site(tmp_path, FOODSITE_URL=PUBLIC).run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_plain_http_is_redirected_except_for_the_health_check(proxied):
    assert Visitor(proxied).get("/login/").headers["Location"] == f"{PUBLIC}/login/"
    assert Visitor(proxied).get("/healthz").status_code == 200


def test_pages_behind_the_proxy_carry_strict_headers(proxied):
    headers = through_proxy(proxied).get("/login/").headers
    assert "max-age" in headers["Strict-Transport-Security"]
    assert "Secure" in headers["Set-Cookie"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_another_host_name_is_refused(proxied):
    assert (
        through_proxy(proxied).get("/login/", headers={"Host": "other.example"}).status_code == 400
    )


def test_the_printed_link_makes_the_administrator(proxied):
    (path,) = re.findall(rf"{PUBLIC}(/setup/\S+)", wait_for_link(proxied))
    through_proxy(proxied).sign_up("admin", path)
    assert proxied.rows("SELECT username FROM auth_user WHERE is_superuser") == [("admin",)]


def wait_for_link(site):
    return wait_for(lambda: "/setup/" in (log := site.log.read_text()) and log, "the link")


def test_throttling_counts_the_address_that_the_proxy_saw(proxied):
    through_proxy(proxied).sign_up("ada")
    for attempt in range(5):
        through_proxy(proxied, f"198.51.100.{attempt}, 203.0.113.7").log_in("ada", "wrong")
    assert through_proxy(proxied, "203.0.113.7").log_in("ada", PASSWORD).status_code == 429
    assert through_proxy(proxied, "203.0.113.8").log_in("ada", PASSWORD).status_code == 302


def test_forwarded_headers_count_for_nothing_without_a_proxy(served_site):
    Visitor(served_site, **{"X-Forwarded-For": "203.0.113.9"}).log_in("nobody-here", "wrong")
    seen = served_site.rows(
        "SELECT ip_address FROM axes_accessattempt WHERE username = 'nobody-here'"
    )
    assert [str(address) for (address,) in seen] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("path", "mebibytes"), [("/login/", 33), ("/recipes/import/", 250), ("/admin/", 1025)]
)
def test_an_oversized_upload_is_refused_before_it_is_sent(served_site, path, mebibytes):
    connection = HTTPConnection(served_site.url.removeprefix("http://"), timeout=30)
    connection.request("POST", path, headers={"Content-Length": str(mebibytes * 2**20)})
    assert connection.getresponse().status == 413


@pytest.mark.parametrize("path", ["/admin/", "/recipes/import/"])
def test_the_import_pages_take_larger_uploads_than_others(served_site, path):
    response = Visitor(served_site).post(path, {}, files={"file": bytes(33 * 2**20)})
    assert "login" in response.headers["Location"]


def test_the_data_is_private_and_the_server_loads_no_training_library(served_site):
    for file in [served_site.home / "secret_key", *served_site.home.glob("*.sqlite3*")]:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    code = (
        "import sys, foodsite.urls, foodsite.datasets.management.commands.serve;"
        "print({'pandas', 'sklearn', 'implicit', 'surprise'} & sys.modules.keys())"
    )
    assert served_site.shell(code) == "set()"


def test_a_port_in_use_is_reported_before_any_work(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Site(tmp_path).run("--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "Choose another" in done.stderr
    assert not (tmp_path / "storage").exists()


@pytest.mark.parametrize(
    ("environment", "complaint"),
    [
        ({"FOODSITE_URL": "food.example.org"}, "FOODSITE_URL must be like"),
        ({"FOODSITE_EMAIL_URL": "smtp://127.0.0.1"}, "Set FOODSITE_URL too"),
        (
            {"FOODSITE_EMAIL_URL": "mail.example.org", "FOODSITE_URL": "https://example.org"},
            "FOODSITE_EMAIL_URL must be like",
        ),
        ({"FOODSITE_HOME": __file__}, "Cannot use the data folder"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, environment, complaint):
    done = Site(tmp_path, **environment).run("prepare")
    assert done.returncode == 1
    assert complaint in done.stderr and "Traceback" not in done.stderr
