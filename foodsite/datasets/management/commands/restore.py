from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from foodsite.datasets import backups


class Command(BaseCommand):
    help = "Replace the whole site with a backup, keeping a copy of what was there."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            backups.restore(file, self.stdout.write)
        except OSError as error:
            raise CommandError(f"Cannot restore: {error}") from None
        self.stdout.write(f"Restored from {file}.")
