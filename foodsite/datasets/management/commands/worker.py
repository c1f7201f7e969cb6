from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from foodsite.celery import app


class Command(BaseCommand):
    help = "Work the site's jobs from Redis, one task at a time. Start several to share a build."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--loglevel", default="warning")

    def handle(self, *, loglevel: str, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `foodsite` works its own jobs.")
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        self.stdout.write("Waiting for jobs.")
        self.stdout.flush()
        app.worker_main(["--quiet", "worker", "--pool=solo", f"--loglevel={loglevel}", *alone])
