"""CPU time and memory for importing files into an empty site, and then importing them again.

Usage: python benchmarks/imports.py FILE...
"""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import django


def measure(paths: list[Path]) -> None:
    from foodsite.datasets.importing import import_files
    from foodsite.datasets.preparation import prepare_site

    prepare_site(build=False)
    for attempt in ("First import", "Again"):
        cpu, wall = time.process_time(), time.monotonic()
        reports = import_files(paths, lambda fraction, message: None)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{attempt}: {time.process_time() - cpu:.1f} s of CPU, {time.monotonic() - wall:.1f} s "
            f"by the clock, {peak:.0f} MiB at most; added {[report.added for report in reports]}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            FOODSITE_HOME=home, DJANGO_SETTINGS_MODULE="foodsite.settings", DATABASE_URL=""
        )
        django.setup()
        measure([Path(name) for name in sys.argv[1:]])
