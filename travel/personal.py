"""Explore's part of "download all my data"."""

from typing import Any

from foodsite.datasets.personal import Incoming, Outgoing, filled, values
from travel.models import SurveyAnswer, TripDish

_QUESTIONS = ("taste", "ingredients")


def export(out: Outgoing) -> dict[str, Any]:
    return {
        "trip_dishes": [out.recipe(dish.recipe_id) for dish in out.account.trip_dishes.all()],
        "survey_answers": [
            values(answer, _QUESTIONS) | {"recipe": out.recipe(answer.recipe_id)}
            for answer in out.account.survey_answers.all()
        ],
    }


def restore(section: dict[str, Any], into: Incoming) -> None:
    for reference in section["trip_dishes"]:
        TripDish.objects.get_or_create(account=into.account, recipe_id=into.recipe(reference))
    for row in section["survey_answers"]:
        SurveyAnswer.objects.update_or_create(
            account=into.account,
            recipe_id=into.recipe(row["recipe"]),
            defaults=values(filled(SurveyAnswer(), row, _QUESTIONS), _QUESTIONS),
        )
