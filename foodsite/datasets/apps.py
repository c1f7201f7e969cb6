from importlib import import_module

from django.apps import AppConfig


class DatasetsConfig(AppConfig):
    name = "foodsite.datasets"

    def ready(self) -> None:
        # These register kinds of job, the sections of a download, and a signal's receiver.
        for module in ("preparation", "upkeep", "survey", "personal.household", "personal.erasure"):
            import_module(f"{self.name}.{module}")
