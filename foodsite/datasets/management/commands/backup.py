from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from foodsite.datasets import backups


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            backups.back_up(file.resolve())
        except OSError as error:
            raise CommandError(f"Cannot write the backup: {error}") from None
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 2**20:.1f} MiB).")
