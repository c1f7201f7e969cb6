from django.apps import AppConfig


class TravelConfig(AppConfig):
    name = "travel"

    def ready(self) -> None:
        from foodsite.catalogue.build_steps import recipe_readers
        from foodsite.datasets.builds import register_step
        from foodsite.datasets.personal import register
        from travel import personal
        from travel.build import build_travel, read_recipes

        recipe_readers.append(read_recipes)
        register_step("travel", build_travel, weight=0.5)
        register("explore", personal.export, personal.restore)
