import re
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from foodsite.foods.analysis import cached_reading
from foodsite.foods.purchases import Purchase
from foodsite.foods.suggest import suggest_foods
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.derive import site_table
from foodsite.recipes.wording import listed
from sustainability.models import LEAST_SERVINGS, MOST_SERVINGS, OwnItem, Preference
from sustainability.shopping.as_sold import purchases_of

_TICK = re.compile(
    r"(\d{1,15}(?:\.\d{1,3})?)\|((?:own|meal):\d{1,18}|(?:food|text):[^\x00]{1,110})"
)


class AisleForm(forms.Form):
    course = forms.ChoiceField(choices=[(name, name) for name in COURSES], required=False)
    page = forms.IntegerField(min_value=1, max_value=200, required=False)


class PreferenceForm(forms.ModelForm):
    class Meta:
        model = Preference
        fields = ["mode", "strength"]


class ServingsForm(forms.Form):
    servings = forms.FloatField(required=False, min_value=LEAST_SERVINGS, max_value=MOST_SERVINGS)


class WeekForm(forms.Form):
    """Which list: any day of its week, and whether to leave out the days that have passed."""

    week = forms.DateField(
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2200, 1, 1))],
    )
    rest = forms.BooleanField(required=False)


class _Lines(forms.Field):
    """Checkbox values, as sizes by key."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> dict[str, float]:
        matches = [_TICK.fullmatch(text) for text in value or ()]
        if not all(matches):
            raise forms.ValidationError("That is not a line of the list.")
        return {match[2]: float(match[1]) for match in matches if match}


class TicksForm(forms.Form):
    """Only the difference is saved, so a stale tab cannot undo ticks made elsewhere."""

    was = _Lines(required=False)
    ticked = _Lines(required=False)


class OwnItemForm(forms.ModelForm):
    class Meta:
        model = OwnItem
        fields = ["text"]

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())


class StockForm(forms.Form):
    line = forms.CharField(
        label="What do you have?",
        max_length=200,
        help_text="“400 g tofu” or “6 eggs” is taken off once. “Rice”, with no amount, always is.",
    )

    def clean_line(self) -> Purchase:
        text, table = self.cleaned_data["line"], site_table()
        purchases = purchases_of(text, 1, table)
        if not purchases or not cached_reading(text, table).line.recognised:
            near = listed([food.uk for food in suggest_foods(text, table, 3)], "or")
            raise forms.ValidationError(
                "We do not know that food." + (f" Did you mean {near}?" if near else "")
            )
        if len(purchases) > 1:
            raise forms.ValidationError("Add one food at a time.")
        (purchase,) = purchases
        if purchase.has_amount and not purchase.grams:
            raise forms.ValidationError("We cannot weigh that amount. Give it in grams or ounces.")
        return purchase
