from typing import Any

from foodsite.datasets.limits import INGREDIENT_LINES
from foodsite.datasets.management.json_lines import JsonLinesCommand, number, strings
from foodsite.datasets.schema import migrate
from foodsite.foods.analysis import analyze
from foodsite.foods.report import analysis_json
from foodsite.foods.results import RecipeText
from foodsite.recipes.derive import site_table


class Command(JsonLinesCommand):
    help = 'Analyse recipes. Each line: {"ingredients": [lines], "servings": 4}'

    def prepare(self) -> None:
        migrate()
        self.table = site_table()

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        if "ingredients" not in question:
            raise ValueError('it has no "ingredients".')
        lines = strings(question, "ingredients")
        if len(lines) > INGREDIENT_LINES:
            raise ValueError(f"a recipe has at most {INGREDIENT_LINES} ingredient lines.")
        recipe = RecipeText(
            lines,
            number(question, "servings", 0.1, 10_000),
            str(question.get("title") or ""),
            strings(question, "steps"),
        )
        return analysis_json(analyze(recipe, self.table))
