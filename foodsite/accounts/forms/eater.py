"""Who eats: what they must not eat, their conditions and their body."""

from typing import Any

from django import forms

from foodsite.accounts.forms.avoided import read_avoided
from foodsite.accounts.forms.fields import chips, comma_separated
from foodsite.accounts.health.profile import CIRCUMSTANCES, CONDITIONS
from foodsite.accounts.models import Eater
from foodsite.foods.vocabulary import ALLERGENS, DIETS
from foodsite.recipes.derive import site_table
from foodsite.recipes.wording import spoken

CM_PER_INCH = 2.54
KG_PER_POUND = 0.45359237
PORTION_SHARES = {0.33: "A third", 0.5: "Half", 0.75: "Three quarters", 1.0: "The same"}


class EaterForm(forms.ModelForm):
    allergens = chips("Allergies", ALLERGENS)
    diets = chips("Diet", DIETS)
    conditions = chips("Conditions", CONDITIONS)
    circumstances = chips("Does any of this apply?", CIRCUMSTANCES)
    avoided = forms.CharField(
        label="Other foods to avoid",
        required=False,
        max_length=2000,
        help_text="Separate them with commas: kiwi, lentils, grapefruit. Held as strictly as an "
        "allergy.",
    )
    portion_share = forms.TypedChoiceField(
        label="A child's portion, beside an adult's",
        choices=list(PORTION_SHARES.items()),
        coerce=float,
        required=False,
    )
    age = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=120,
        error_messages={"min_value": "We do not plan meals for babies under one year old."},
    )
    sex = forms.ChoiceField(
        required=False, choices=[("", "Not given"), ("female", "Female"), ("male", "Male")]
    )
    height = forms.FloatField(required=False)
    weight = forms.FloatField(required=False)

    class Meta:
        model = Eater
        fields = [
            "name", "child", "portion_share", "allergens", "avoided", "diets", "conditions",
            "circumstances", "age", "sex", "activity",
        ]  # fmt: skip
        labels = {"child": "This is a child"}
        help_texts = {
            "child": "Children share the dishes and have no targets. Give their age below: "
            "without it we plan as for under-fives, with no whole nuts or raw animal foods."
        }

    def __init__(self, *args: Any, units: str = "metric", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["activity"].required = False
        self.initial["avoided"] = ", ".join(dict.fromkeys(map(spoken, self.instance.avoided)))
        us = units == "us"
        # field -> model field, unit, metric per unit, plausible metric range
        self.measures = {
            "height": ("height_cm", "inches" if us else "cm", CM_PER_INCH if us else 1, 60, 250),
            "weight": ("weight_kg", "lb" if us else "kg", KG_PER_POUND if us else 1, 7, 400),
        }
        for name, (stored, unit, factor, _, _) in self.measures.items():
            self.fields[name].label = f"{name.capitalize()} ({unit})"
            if value := getattr(self.instance, stored):
                self.initial[name] = f"{round(value / factor, 1):g}"

    def clean_portion_share(self) -> float:
        return self.cleaned_data["portion_share"] or self.instance.portion_share

    def clean_activity(self) -> str:
        return self.cleaned_data["activity"] or "light"

    def clean_avoided(self) -> list[str]:
        table, keys = site_table(), []
        for name in comma_separated(self.cleaned_data["avoided"]):
            allergens, foods = read_avoided(name, table)
            ticked = self.cleaned_data.get("allergens", [])
            self.cleaned_data["allergens"] = list(dict.fromkeys(ticked + allergens))
            keys += foods
        return list(dict.fromkeys(keys))

    def clean(self) -> None:
        for name, (stored, unit, factor, low, high) in self.measures.items():
            value = self.cleaned_data.get(name)
            if value is None or low <= value * factor <= high:
                setattr(self.instance, stored, value and value * factor)
            else:
                self.add_error(name, f"Give {low / factor:.0f} to {high / factor:.0f} {unit}.")
