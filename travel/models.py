from django.db import models

from foodsite.accounts.models import Account
from foodsite.recipes.models import Recipe
from travel.maths.balance import NEW_INGREDIENTS


class TripDish(models.Model):
    """A dish to look for. A trip is the account's dishes from one country or region."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="trip_dishes")
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="trip_dishes")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("account", "recipe", name="one_trip_dish")]

    def __str__(self) -> str:
        return f"Trip dish {self.recipe_id}"


class Feeling(models.IntegerChoices):
    """The four answers of the paper's survey, in its order."""

    SUITS_WOULD_TRY = 1, "Suits me, would try"
    SUITS_WOULD_NOT = 2, "Suits me, would not try"
    UNSURE_WOULD_TRY = 3, "Uneasy, but would try"
    UNSURE_WOULD_NOT = 4, "Uneasy, would not try"


_SUITS = (Feeling.SUITS_WOULD_TRY, Feeling.SUITS_WOULD_NOT)
_WOULD_TRY = (Feeling.SUITS_WOULD_TRY, Feeling.UNSURE_WOULD_TRY)


class SurveyAnswer(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="survey_answers")
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="survey_answers")
    taste = models.PositiveSmallIntegerField(choices=Feeling)
    ingredients = models.PositiveSmallIntegerField(choices=Feeling)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("account", "recipe", name="one_survey_answer")]

    def __str__(self) -> str:
        return f"Answer on {self.recipe_id}"

    def wanted_in(self, mood: str) -> bool:
        """Whether the dish is a relevant item in the paper's experiment for this mood."""
        if mood == NEW_INGREDIENTS:
            return self.taste in _SUITS and self.ingredients in _WOULD_TRY
        return self.ingredients in _SUITS and self.taste in _WOULD_TRY
