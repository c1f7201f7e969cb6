from typing import Any

from django import forms

from foodsite.accounts.health import rules
from foodsite.accounts.models import Eater
from foodsite.recipes.wording import NUTRIENT_NAMES

SCOPE_WORDS = {"day": "a day", "meal": "a main meal", "snack": "a snack", "week": "a week"}
_BOUND_WORDS = {"min": "at least", "max": "at most"}


class OwnFiguresForm(forms.ModelForm):
    """A field for every figure that a person may set or replace."""

    own_kcal = forms.IntegerField(
        label="Energy (kcal a day)", required=False, min_value=rules.LOWEST_DAY_KCAL, max_value=6000
    )
    calcium_supplement_mg = forms.IntegerField(
        label="Calcium from supplements (mg a day)", required=False, min_value=0, max_value=3000
    )

    class Meta:
        model = Eater
        fields = ["own_kcal", "calcium_supplement_mg"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        presets = [figure.key for figure in self.instance.targets.figures]
        addable = [f"{name}:{bound}" for name in rules.OWN_NUTRIENTS for bound in _BOUND_WORDS]
        self.keys = list(dict.fromkeys(presets + addable))
        self.other_keys = [key for key in self.keys if key not in presets]
        for key in self.keys:
            nutrient, bound, scope = [*key.split(":"), "day"][:3]
            name, unit = NUTRIENT_NAMES[nutrient]
            self.fields[key] = forms.FloatField(
                label=f"{name}, {_BOUND_WORDS[bound]} ({unit} {SCOPE_WORDS[scope]})",
                required=False,
                min_value=0,
                max_value=100_000,
            )
            if key in self.instance.own_figures:
                self.initial[key] = f"{self.instance.own_figures[key]:g}"

    def other_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.other_keys]

    def clean_calcium_supplement_mg(self) -> int:
        return self.cleaned_data["calcium_supplement_mg"] or 0

    def clean(self) -> None:
        figures = {k: v for k in self.keys if (v := self.cleaned_data.get(k)) is not None}
        for key, floor in figures.items():
            if floor > figures.get(key.replace(":min", ":max"), floor):
                self.add_error(key, "This is above your ceiling for the same nutrient.")
        self.instance.own_figures = figures
