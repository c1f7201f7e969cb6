from datetime import time, timedelta
from typing import Any

from django import forms

from foodsite.accounts.forms.fields import chips
from foodsite.accounts.models import Account
from foodsite.catalogue.forms import CriteriaForm
from foodsite.foods.vocabulary import SLOTS
from planner.models import SLOT_CHOICES, Routine

_MINUTES = [(None, "No limit"), *((m, f"{m} minutes") for m in (20, 30, 45, 60, 90))]
_DAYS_AHEAD = 14


def _minutes(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=_MINUTES, coerce=int, empty_value=None, required=False
    )


class RoutineForm(forms.ModelForm):
    cook_less = forms.TypedChoiceField(
        choices=[("True", "Cook less"), ("False", "Something new every meal")],
        coerce=lambda value: value == "True",
    )
    cooking_nights = forms.TypedChoiceField(
        label="Cooking nights a week, when cooking less",
        choices=[(n, n) for n in range(2, 8)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    slots = chips(
        "Meals to plan", SLOTS, required=True, error_messages={"required": "Choose at least one."}
    )
    weekday_minutes = _minutes("Time on weekdays")
    weekend_minutes = _minutes("Time at weekends")

    class Meta:
        model = Routine
        fields = [
            "cook_less", "cooking_nights", "slots", "weekday_minutes", "weekend_minutes",
            "use_up_perishables", "lighter_on_water",
        ]  # fmt: skip
        labels = {
            "use_up_perishables": "Use up fresh herbs, vegetables and dairy across meals",
            "lighter_on_water": "Lighter on water, never at the cost of a health limit",
        }

    def clean_slots(self) -> list[str]:
        return [slot for slot in SLOTS if slot in self.cleaned_data["slots"]]


class MealTimesForm(forms.Form):
    def __init__(self, *args: Any, routine: Routine) -> None:
        super().__init__(*args)
        for slot in SLOTS:
            self.fields[slot] = forms.TimeField(
                label=slot.capitalize(),
                initial=time.fromisoformat(routine.meal_times[slot]),
                widget=forms.TimeInput({"type": "time"}, "%H:%M"),
            )

    def times(self) -> dict[str, str]:
        return {slot: f"{moment:%H:%M}" for slot, moment in self.cleaned_data.items()}


class FilterForm(CriteriaForm):
    for_good = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not self.errors and not self.criteria():
            raise forms.ValidationError("Fill in at least one box.")


class PlaceForm(forms.Form):
    date = forms.DateField(label="Day", widget=forms.Select)
    slot = forms.ChoiceField(label="Meal", choices=SLOT_CHOICES, widget=forms.RadioSelect)

    def __init__(self, *args: Any, account: Account, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.days = [account.today() + timedelta(days=ahead) for ahead in range(_DAYS_AHEAD)]
        choices = [(day.isoformat(), f"{day:%A} {day.day} {day:%B}") for day in self.days]
        self.fields["date"].widget.choices = choices

    def clean_date(self) -> Any:
        if self.cleaned_data["date"] not in self.days:
            raise forms.ValidationError("Choose a day in the next two weeks.")
        return self.cleaned_data["date"]
