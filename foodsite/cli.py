"""The `foodsite` command: serves the site, or runs a Django management command."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foodsite.settings")
    # Requests do many small matrix products, which a thread pool only slows down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from django.core.management import execute_from_command_line

    words = sys.argv[1:]
    if not words or words[0].startswith(("--host", "--port")):
        words = ["serve", *words]
    execute_from_command_line(["foodsite", *words])
