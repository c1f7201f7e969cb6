import ipaddress
from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application

from foodsite.accounts.setup_link import setup_path
from foodsite.datasets import dispatcher
from foodsite.datasets.management.terminal import terminal_progress
from foodsite.datasets.preparation import prepare_site


class Command(BaseCommand):
    help = "Prepare the data folder, serve the site and work its jobs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        prepare_site(terminal_progress())
        if not settings.PUBLIC_URL and not _is_loopback(host):
            settings.ALLOWED_HOSTS.append("*")  # a home network reaches it under any name
        try:
            server = waitress.create_server(get_wsgi_application(), host=host, port=port, threads=4)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot serve on {host}:{port}: {error}") from None
        dispatcher.start()
        address = settings.PUBLIC_URL or f"http://{host}:{port}"
        self.stdout.write(f"Foodsite is running at {address}/ (data in {settings.HOME})")
        if path := setup_path():
            self.stdout.write(
                f"Create the administrator with this one-time link:\n  {address}{path}"
            )
        self.stdout.flush()
        server.run()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
