"""Install as a stranger would, far from the checkout, with only the declared dependencies."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.server import ROOT, Site
from tests.visitor import Visitor

pytestmark = pytest.mark.installs


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # by way of the source archive
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_foodsite_serves_pages_and_plans_a_week(source, tmp_path):
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    pins = ROOT / "requirements.txt"
    run(programs / "pip", "install", "--no-compile", "--constraint", pins, source(tmp_path))
    site = Site(tmp_path / "home", PYTHONPATH="", PATH=os.defpath)
    site.command, site.folder = [programs / "foodsite"], tmp_path
    assert site.shell("import foodsite; print(foodsite.__file__)").startswith(str(tmp_path))

    with site.serving():
        visitor = Visitor(site).sign_up("ada")
        for path in ("/recipes/", "/shop/", "/list/", "/explore/", "/profile/", "/offline/"):
            page = visitor.get(path)
            assert page.status_code == 200, path
            for asset in set(re.findall(r'"(/static/[^"#]+)', page.text)):
                assert visitor.get(asset).status_code == 200, asset
        assert visitor.get("/service-worker.js").status_code == 200
        site.queue_build()
        site.wait_for_jobs()
        assert site.last_job() == ("done", 1)

    (tmp_path / "people.jsonl").write_text('{"kcal": 2000, "allergens": ["milk"]}\n')
    planned = site.run("plan", "people.jsonl")
    assert planned.returncode == 0, planned.stderr
    days = json.loads(planned.stdout)["days"]
    assert [[bool(meal["dishes"]) for meal in day["meals"]] for day in days] == [[True] * 4] * 7
