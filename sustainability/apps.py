from django.apps import AppConfig


class SustainabilityConfig(AppConfig):
    name = "sustainability"
    verbose_name = "Water"

    def ready(self) -> None:
        from foodsite.catalogue.build_steps import recipe_readers
        from foodsite.datasets.builds import register_step
        from sustainability import personal
        from sustainability.build_step import build_water, litres_reader
        from sustainability.labelling import STEP

        recipe_readers.append(litres_reader)
        register_step(STEP, build_water, weight=0.5)
        personal.register_sections()
