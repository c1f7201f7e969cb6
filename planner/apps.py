from django.apps import AppConfig


class PlannerConfig(AppConfig):
    name = "planner"

    def ready(self) -> None:
        from foodsite.accounts.signals import household_changed
        from foodsite.catalogue.build_steps import recipe_readers
        from foodsite.datasets.builds import recipes_settled, register_step
        from foodsite.datasets.personal import register
        from planner import personal
        from planner.actions.recheck import follow_household, follow_recipes
        from planner.traits import build_traits, collect_traits

        recipe_readers.append(collect_traits)
        register_step("planner", build_traits, weight=0.1)
        household_changed.connect(follow_household)
        register("planner", personal.export, personal.restore)
        recipes_settled.connect(follow_recipes)
