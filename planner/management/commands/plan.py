from collections import defaultdict
from collections.abc import Collection
from typing import Any

from foodsite.accounts.health.profile import CIRCUMSTANCES, CONDITIONS
from foodsite.accounts.health.rules import LOWEST_DAY_KCAL
from foodsite.accounts.models import Eater
from foodsite.catalogue.taste import Taste
from foodsite.datasets.management.json_lines import JsonLinesCommand, number, strings
from foodsite.datasets.preparation import prepare_site
from foodsite.foods.vocabulary import ALLERGENS, DIETS
from foodsite.recipes.models import Ingredient
from planner.assessment import day_measures, unmet, week_measures
from planner.models import Routine
from planner.plan import meals_on
from planner.trial import trial_week

_FIELDS = ("kcal", "conditions", "allergens", "diets", "allow_abridged", "seed")
_EATER_ID = 1


def _names(question: dict[str, Any], field: str, known: Collection[str]) -> list[str]:
    names = ["_".join(n.casefold().replace("-", " ").split()) for n in strings(question, field)]
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f'"{unknown[0][:40]}" is not one of the {field}: {", ".join(known)}.')
    return names


def _eater(question: dict[str, Any]) -> Eater:
    # A mistyped "allergies" must not quietly plan without them.
    if unknown := [field for field in question if field not in _FIELDS]:
        raise ValueError(f'"{unknown[0][:40]}" is not a field. They are: {", ".join(_FIELDS)}.')
    if not isinstance(question.get("allow_abridged") or False, bool):
        raise ValueError('"allow_abridged" must be true or false.')
    conditions = _names(question, "conditions", CONDITIONS | CIRCUMSTANCES)
    return Eater(
        pk=_EATER_ID,
        own_kcal=number(question, "kcal", LOWEST_DAY_KCAL, 6000),
        conditions=[name for name in conditions if name in CONDITIONS],
        circumstances=[name for name in conditions if name in CIRCUMSTANCES],
        allergens=_names(question, "allergens", ALLERGENS),
        diets=_names(question, "diets", DIETS),
    )


class Command(JsonLinesCommand):
    help = 'Plan a week for each line: {"kcal": 2000, "conditions": [], "allergens": [], ...}'

    def prepare(self) -> None:
        prepare_site()
        self.taste = Taste(None)

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        eater = _eater(question)
        assert eater.targets
        plan, recipes = trial_week(
            [eater],
            Routine(cook_less=False),
            self.taste,
            allow_abridged=bool(question.get("allow_abridged")),
            seed=int(number(question, "seed", -(2**63), 2**64) or 0),
        )
        lines = defaultdict(list)
        for pk, text in Ingredient.objects.filter(recipe__in=recipes).values_list("recipe", "text"):
            lines[pk].append(text)
        days: list[dict[str, Any]] = []
        for day in sorted({key.date for key in plan}):
            meals = meals_on(plan, day)
            dishes = {
                slot: [
                    {
                        "title": recipes[dish.recipe_id].title,
                        "portions": dish.portions[_EATER_ID],
                        "ingredients": lines[dish.recipe_id],
                        "per_serving": recipes[dish.recipe_id].nutrients,
                    }
                    for dish in meal.dishes
                ]
                for slot, meal in meals.items()
            }
            missed = [f"No recipe fits {slot}." for slot in meals if not dishes[slot]]
            missed += unmet(day_measures(meals, _EATER_ID, eater.targets, recipes))
            days.append(
                {"meals": [{"slot": s, "dishes": d} for s, d in dishes.items()], "unmet": missed}
            )
        days[-1]["unmet"] += unmet(
            week_measures(list(plan.values()), _EATER_ID, eater.targets, recipes)
        )
        return {"days": days}
