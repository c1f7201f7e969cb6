import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from foodsite.datasets import children, jobs


class Command(BaseCommand):
    help = "Run one queued job. Workers call this."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job_id", type=int)

    def handle(self, *, job_id: int, **options: Any) -> None:
        children.stop_when_terminated()
        if hasattr(os, "nice"):
            os.nice(10)  # pages come first
        jobs.run(job_id)
