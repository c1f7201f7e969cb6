"""What an administrator leaves on a site: a dataset, its job, a taught food and an invitation."""

import csv
import io
from dataclasses import asdict
from types import SimpleNamespace

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from foodsite.accounts.models import Invitation, SiteSettings
from foodsite.accounts.services import open_account
from foodsite.datasets import jobs, uploads
from foodsite.datasets.importing import import_files
from foodsite.datasets.models import Build, Job
from foodsite.recipes.models import Dataset, FoodEdit
from sustainability.models import WaterSettings
from tests.trust.household import logged_in
from tests.visitor import PASSWORD


def recipe_file(text, url="https://source.example/soup"):
    """Two good rows, and one that is skipped for a reason that quotes `text`."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [
            ["id", "title", "ingredients", "steps", "about", "tags", "cuisine", "url", "minutes"],
            [1, text, f"leeks\n{text}", text, text, text, "thai", url, 20],
            [2, "Leek soup", "2 leeks\n1 potato", "Simmer.", "", "", text, url, 20],
            [3, text, "1 leek", "", "", "", "", "", text],
        ]
    )
    name = " ".join(text.replace("/", "").split())
    return SimpleUploadedFile(f"{name}.csv", file.getvalue().encode())


def administered(text, **file_options):
    account = open_account(User.objects.create_superuser("keeper", password=PASSWORD))
    upload = uploads.keep([recipe_file(text, **file_options)])
    (path,) = uploads.paths(upload)
    (report,) = import_files([path], lambda fraction, message: None, text)
    job = Job.objects.create(
        kind="import",
        state=Job.State.DONE,
        arguments={"files": [path.name], "dataset": text},
        result={"files": [asdict(report)]},
    )
    assert jobs.run_inline("survey", build=Build.objects.latest().pk).state == Job.State.DONE
    SiteSettings.objects.create(pk=1)
    WaterSettings.objects.create(pk=1, weight_e=2)
    return SimpleNamespace(
        account=account,
        client=logged_in(account.user),
        upload=upload,
        job=job,
        dataset=Dataset.objects.get(key=report.dataset),
        food=FoodEdit.objects.create(name=f"{text} berry".casefold(), alias_of="blueberries"),
        invitation=Invitation.objects.create(note=text),
    )
