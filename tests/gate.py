"""Hold a real build part-way, so that a test can act on it without racing it.

This module is also the settings of the processes that it holds.
"""

import os
import time
from pathlib import Path

from django.apps import AppConfig

from tests.services import wait_for

BLOCKS = 4  # the starter cookbook alone would make only one

if "FOODSITE_TEST_GATE" in os.environ:
    from foodsite.settings import *  # noqa: F403
    from foodsite.settings import INSTALLED_APPS

    INSTALLED_APPS = [*INSTALLED_APPS, "tests.gate.GateConfig"]


class Gate:
    """While it is closed, every process that starts a similarity block waits."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.environment = {
            "FOODSITE_TEST_GATE": str(folder),
            "DJANGO_SETTINGS_MODULE": "tests.gate",
            "PYTHONPATH": str(Path(__file__).parents[1]),
        }

    def close(self):
        (self.folder / "closed").touch()

    def open(self):
        (self.folder / "closed").unlink()

    def arrivals(self):
        return {int(path.stem) for path in self.folder.glob("*.pid")}

    def wait_for_processes(self, count):
        wait_for(lambda: len(self.arrivals()) >= count, f"{count} processes to reach a block")
        return self.arrivals()

    def pass_through(self):
        (self.folder / f"{os.getpid()}.pid").touch()
        while (self.folder / "closed").exists():
            time.sleep(0.05)


class GateConfig(AppConfig):
    name = "tests"

    def ready(self):
        from foodsite.recommend import model

        gate = Gate(os.environ["FOODSITE_TEST_GATE"])
        fit_block = model.fit_block

        def held_block(prepared, index):
            gate.pass_through()
            return fit_block(prepared, index)

        model.block_count = lambda prepared: BLOCKS
        model.fit_block = held_block
