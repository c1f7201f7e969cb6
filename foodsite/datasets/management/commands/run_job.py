import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from foodsite.datasets import jobs


class Command(BaseCommand):
    help = "Run one queued job. The embedded worker calls this."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job_id", type=int)

    def handle(self, *, job_id: int, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(10)  # pages come first
        jobs.run(job_id)
