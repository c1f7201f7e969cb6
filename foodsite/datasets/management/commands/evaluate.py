import json
import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from foodsite.datasets import children
from foodsite.datasets.jobs import JobError
from foodsite.datasets.preparation import prepare_site


def _dates(text: str) -> list[date]:
    try:
        return [date.fromisoformat(part.strip()) for part in text.split(",")]
    except ValueError:
        raise ArgumentTypeError("write dates as 2010-03-01,2010-11-01") from None


class Command(BaseCommand):
    """Each module in settings.EVALUATIONS has `evaluate(files, **options)` and `render(result)`.

    With no files it measures the site's data. A module that sets IMPORTS_FILES only ever measures
    a site, so its files are first imported into a scratch one.
    """

    help = "Measure a method on the given files, or else on the site's data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("method", choices=list(settings.EVALUATIONS))
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json")
        parser.add_argument("--dates", type=_dates, help="for the live ranking test")

    def handle(self, *, method: str, files: list[Path], as_json: bool, **options: Any) -> None:
        for path in files:
            if not path.exists():
                raise CommandError(f"There is no file at {path}.")
        module = import_module(settings.EVALUATIONS[method])
        if files and getattr(module, "IMPORTS_FILES", False):
            self.stdout.write(_in_scratch_site(method, files, as_json))
            return
        if not files:
            prepare_site()
        try:
            result = module.evaluate(files, dates=options["dates"])
        except (JobError, ValueError) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(json.dumps(result) if as_json else module.render(result))


def _in_scratch_site(method: str, files: list[Path], as_json: bool) -> str:
    with tempfile.TemporaryDirectory() as home:
        children.run_in_folder(Path(home), "import_data", *files)
        return children.run_in_folder(Path(home), "evaluate", method, *["--json"] * as_json)
