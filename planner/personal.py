"""The planner's part of "download my data"."""

from dataclasses import replace
from datetime import date
from typing import Any

from foodsite.catalogue.criteria import Criteria
from foodsite.datasets.personal import Incoming, Outgoing, filled, values
from foodsite.recipes.wording import NUTRIENT_NAMES
from planner import storage
from planner.forms import MealTimesForm, RoutineForm
from planner.models import Choice, Pin, Routine
from planner.plan import PlannedDish, PlannedMeal, key_from_text, key_to_text, meal_to_json
from planner.weights import Attribute

Row = dict[str, Any]

# Not the calendar's token: it is a secret of this site.
_ROUTINE = (*RoutineForm.Meta.fields, "meal_times")
_PIN = ("weekday", "slot")
_CHOICE = ("kind", "slot", "date", "attributes", "criteria")
_MOST_SERVINGS = 100


def export(out: Outgoing) -> Row:
    account, routine = out.account, Routine.of(out.account)

    def eaters(ids: list[int]) -> list[int]:
        return list(filter(None, map(out.eater, ids)))

    def portable(dish: PlannedDish) -> PlannedDish:
        portions = {out.eater(eater) or 0: servings for eater, servings in dish.portions.items()}
        return replace(dish, recipe_id=out.recipe(dish.recipe_id), portions=portions)

    return {
        "routine": values(routine, _ROUTINE),
        "usually_absent": {when: eaters(ids) for when, ids in routine.usually_absent.items()},
        "pins": [
            values(pin, _PIN) | {"recipe": out.recipe(pin.recipe_id)}
            for pin in Pin.objects.filter(account_id=account.pk).order_by("pk")
        ],
        "choices": [
            values(choice, _CHOICE) | {"interaction": out.interaction(choice.interaction_id)}
            for choice in Choice.objects.filter(account_id=account.pk).order_by("pk")
        ],
        "meals": {
            key_to_text(key): meal_to_json(
                replace(meal, dishes=[*map(portable, meal.dishes)], absent=eaters(meal.absent))
            )
            for key, meal in storage.load_plan(account, date.min, date.max).items()
        },
    }


def restore(section: Row, into: Incoming) -> None:
    account = into.account
    _restore_routine(section, into)
    for row in section["pins"]:
        when = values(filled(Pin(), row, _PIN), _PIN)
        recipe = {"recipe_id": into.recipe(row["recipe"])}
        Pin.objects.update_or_create(account_id=account.pk, **when, defaults=recipe)
    fields = (*_CHOICE, "interaction_id")
    stored = [values(choice, fields) for choice in Choice.objects.filter(account_id=account.pk)]
    for row in section["choices"]:
        if values(choice := _choice(row, into), fields) not in stored:
            choice.save()
    plan = {key_from_text(text): _meal(row, into) for text, row in section["meals"].items()}
    storage.save_meals(account, plan)


def _restore_routine(section: Row, into: Incoming) -> None:
    routine, row = Routine.of(into.account), section["routine"]
    form = RoutineForm(row, instance=routine)
    times = MealTimesForm(row["meal_times"], routine=routine)
    if not (form.is_valid() and times.is_valid()):
        raise ValueError("the cooking routine is not valid.")
    routine.meal_times = times.times()
    absences = section["usually_absent"].items()
    routine.usually_absent = {when: [*map(into.eater, eaters)] for when, eaters in absences}
    form.save()


def _choice(row: Row, into: Incoming) -> Choice:
    choice = Choice(account_id=into.account.pk, interaction_id=into.interaction(row["interaction"]))
    filled(choice, row, _CHOICE)
    choice.attributes = {
        token: list(Attribute(float(share), bool(main)))
        for token, (share, main) in choice.attributes.items()
        if not token.startswith(("low:", "high:")) or token.partition(":")[2] in NUTRIENT_NAMES
    }
    if choice.kind == Choice.Kind.FILTER:
        choice.criteria = Criteria.from_json(choice.criteria).as_json()
    elif choice.interaction_id is None:
        raise ValueError("a choice names no recipe.")
    return choice


def _meal(row: Row, into: Incoming) -> PlannedMeal:
    dishes = [
        PlannedDish(
            into.recipe(dish["recipe_id"]),
            {into.eater(eater): _servings(servings) for eater, servings in dish["portions"]},
            side=at > 0,
            leftover_of=key_from_text(dish["leftover_of"]) if dish["leftover_of"] else None,
            placed=bool(dish["placed"]),
            why=dict(dish["why"]),
        )
        for at, dish in enumerate(row["dishes"])
    ]
    if len(dishes) > 2:
        raise ValueError("a meal has more than a main and a side.")
    absent = [*map(into.eater, row["absent"])]
    return PlannedMeal(dishes, bool(row["kept"]), bool(row["skipped"]), absent)


def _servings(value: float) -> float:
    if not 0 < value <= _MOST_SERVINGS:
        raise ValueError(f"a portion is not between 0 and {_MOST_SERVINGS} servings.")
    return float(value)
