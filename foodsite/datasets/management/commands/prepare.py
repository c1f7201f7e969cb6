from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from foodsite.datasets import children
from foodsite.datasets.management.terminal import terminal_progress
from foodsite.datasets.preparation import prepare_site


class Command(BaseCommand):
    help = "Upgrade the database, load the starter cookbook and build the models, without serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--hurry", action="store_true", help="On a large site, queue the work that can wait."
        )

    def handle(self, *, hurry: bool, **options: Any) -> None:
        children.stop_when_terminated()
        prepare_site(terminal_progress(), hurry=hurry)
