"""`foodsite evaluate foods`: on the given files, or on the bundled lines and the site's recipes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from foodsite.foods import evaluation
from foodsite.foods.evaluation import render
from foodsite.recipes.models import Ingredient, Recipe

__all__ = ["evaluate", "render"]


def evaluate(files: Sequence[Path], **options: Any) -> dict[str, Any]:
    result = evaluation.evaluate(files)
    if not files:
        recipes = Recipe.objects.public()
        lines = Ingredient.objects.filter(recipe__in=recipes)
        for name, rows in (("site_lines_recognised", lines), ("site_recipes_recognised", recipes)):
            if total := rows.count():
                result["headline"][name] = rows.filter(recognised=True).count() / total
                result["cases"][name] = total
    return result
