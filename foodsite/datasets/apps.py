from importlib import import_module

from django.apps import AppConfig


class DatasetsConfig(AppConfig):
    name = "foodsite.datasets"

    def ready(self) -> None:
        import_module("foodsite.datasets.preparation")  # registers the kinds of job
        import_module(
            "foodsite.datasets.personal.household"
        )  # and the first sections of a download
