from django.apps import AppConfig


class CatalogueConfig(AppConfig):
    name = "foodsite.catalogue"

    def ready(self) -> None:
        from foodsite.catalogue.build_steps import build_catalogue, build_taste
        from foodsite.datasets.builds import register_step

        register_step("catalogue", build_catalogue, weight=3)
        register_step("taste", build_taste, weight=5)
