"""Reads stored rows into the checker's own shapes, through the bare models."""

from dataclasses import fields

from foodsite.accounts import models as accounts
from foodsite.recipes import models as recipes
from planner import models as planner
from tests.planner.checker import Dish, Meal, Recipe
from tests.planner.checker_limits import Eater

_EATER_FIELDS = [field.name for field in fields(Eater)]
_RECIPE_FIELDS = (
    "id", "title", "nutrients", "allergens", "diets", "flags", "traces", "recognised", "course",
    "tags", "minutes", "provenance", "dataset__abridged",
)  # fmt: skip


class Book(dict):
    """Recipes by id, each read once."""

    def read(self, ids):
        if not (new := set(ids) - self.keys()):
            return self
        for row in recipes.Recipe.objects.filter(pk__in=new).values(*_RECIPE_FIELDS):
            row["nutrients"] |= dict.fromkeys(row.pop("provenance").get("partial", ()))
            row["abridged"] = bool(row.pop("dataset__abridged"))
            self[row["id"]] = Recipe(lines=[], **row)
        lines = recipes.Ingredient.objects.filter(recipe__in=new, heading=False)
        for pk, text in lines.values_list("recipe", "text"):
            self[pk].lines.append(text)
        return self


def read_eaters(account_id):
    rows = accounts.Eater.objects.filter(account_id=account_id).values("pk", *_EATER_FIELDS)
    return {row.pop("pk"): Eater(**row) for row in rows}


def read_plan(account_id, book):
    meals = planner.Meal.objects.filter(day__account_id=account_id)
    rows = list(
        meals.order_by("day__date", "pk", "dishes__side").values_list(
            "pk", "day__date", "slot", "kept", "skipped", "absent",
            "dishes", "dishes__recipe", "dishes__side", "dishes__leftover_of", "dishes__placed",
            "dishes__portions__eater", "dishes__portions__servings",
        )
    )  # fmt: skip
    keys = {row[0]: row[1:3] for row in rows}
    book.read(row[7] for row in rows if row[7])
    plan, dishes = {}, {}
    for meal, _, _, kept, skipped, absent, pk, recipe, side, pot, placed, eater, servings in rows:
        if keys[meal] not in plan:
            plan[keys[meal]] = Meal([], kept, skipped, absent)
        if pk and pk not in dishes:
            dishes[pk] = Dish(book[recipe], {}, side, pot and keys[pot], placed)
            plan[keys[meal]].dishes.append(dishes[pk])
        if eater:
            dishes[pk].portions[eater] = servings
    return plan
