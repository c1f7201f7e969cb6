import gc
import ipaddress
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from foodsite.accounts.setup_link import setup_path
from foodsite.datasets import children, limits
from foodsite.datasets.dispatcher import Dispatcher
from foodsite.datasets.preparation import is_prepared
from foodsite.foods.foodtable import load_table
from foodsite.web.server import Server


class Command(BaseCommand):
    help = "Prepare the data folder, serve the site and work its jobs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network.")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        if not 0 < port < 2**16:
            raise CommandError("The port must be from 1 to 65535.")
        if not settings.PUBLIC_URL and not _is_loopback(host):
            settings.ALLOWED_HOSTS.append("*")  # a home network reaches it under any name
        try:
            server = Server(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot serve on {host}:{port}: {error}. Choose another with --host or --port."
            ) from None
        children.stop_when_terminated()
        with server, suppress(KeyboardInterrupt):
            if not is_prepared() and children.run("prepare", "--hurry"):
                raise CommandError("The site could not be prepared, for the reason above.")
            _settle_memory()
            server.open_site(
                uploads={
                    reverse("admin:index"): limits.UPLOAD_BYTES,
                    reverse("import_own"): limits.OWN_UPLOAD_BYTES,
                }
            )
            self._announce(settings.PUBLIC_URL or _local_address(host, port))
            Dispatcher().run_forever()
        children.stop_all()

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Foodsite is running at {address}/ (data in {settings.HOME})")
        if path := setup_path():
            self.stdout.write(
                f"Create the administrator with this one-time link:\n  {address}{path}"
            )
        self.stdout.flush()


def _settle_memory() -> None:
    """Load what lasts, and hide it from the collector: walking it paused requests for 100 ms."""
    reverse("healthz")
    load_table().find("salt")
    gc.freeze()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _local_address(host: str, port: int) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else host  # browsers refuse "any address"
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
