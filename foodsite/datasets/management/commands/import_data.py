from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from foodsite.datasets import report
from foodsite.datasets.management.terminal import terminal_progress
from foodsite.datasets.preparation import prepare_site, run_or_fail


class Command(BaseCommand):
    help = "Recognise each file, import it, and build the models."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--dataset", default="", help="the dataset to add to or create")

    def handle(self, *, files: list[Path], dataset: str, **options: Any) -> None:
        prepare_site(build=False)
        paths = [str(path.resolve()) for path in files]
        job = run_or_fail("import", terminal_progress(), files=paths, dataset=dataset)
        self.stdout.write(report.render(job.result))
        self.stdout.write(f"Models built in {job.result['model']['seconds']} s.")
