"""The form by which an administrator teaches the food table a name, or a food."""

from typing import Any

from django import forms

from foodsite.accounts.forms.fields import chips
from foodsite.datasets.unrecognised import allergens_named, name_in
from foodsite.foods.entries import TABLE_NUTRIENTS
from foodsite.foods.food import Food
from foodsite.foods.foodtable import load_table
from foodsite.foods.lines import read_line
from foodsite.foods.suggest import suggest_foods
from foodsite.foods.vocabulary import ALLERGENS
from foodsite.recipes import derive
from foodsite.recipes.models import FoodEdit
from foodsite.recipes.wording import NUTRIENT_NAMES, listed, spoken

NUTRIENT_FIELDS = [name for name in TABLE_NUTRIENTS if name in NUTRIENT_NAMES]
_FLAGS = {
    "meat": "Meat", "red_meat": "Red meat", "pork": "Pork", "processed_meat": "Processed meat",
    "liver": "Liver", "animal": "Another animal product", "alcohol": "Alcohol",
    "raw": "Raw meat, fish or egg", "whole_nuts": "Whole nuts", "rennet": "Animal rennet",
}  # fmt: skip
_NAMES = ("uk", "it", "aliases")
_ADDED = ("contains", "may_contain", "flags")


def _per_100_g(nutrient: str) -> forms.FloatField:
    name, unit = NUTRIENT_NAMES[nutrient]
    most = {"g": 100, "kcal": 902}.get(unit, 100_000)
    return forms.FloatField(label=f"{name} ({unit})", required=False, min_value=0, max_value=most)


class FoodEditForm(forms.ModelForm):
    name = forms.CharField(max_length=100, help_text="As recipes write it, without an amount.")
    kind = forms.ChoiceField(
        label="It is",
        choices=[("alias", "Another name for this food"), ("food", "A new food, most like this")],
        initial="alias",
        widget=forms.RadioSelect,
    )
    food = forms.CharField(
        max_length=100, widget=forms.TextInput({"list": "foods", "autocomplete": "off"})
    )
    contains = chips("It also contains", ALLERGENS)
    may_contain = chips("It may contain", ALLERGENS)
    flags = chips("It is, or has", _FLAGS)
    confirmed = forms.BooleanField(
        required=False, label="I have checked that it does not contain what its name suggests"
    )

    class Meta:
        model = FoodEdit
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {nutrient: _per_100_g(nutrient) for nutrient in NUTRIENT_FIELDS}
        self.doubted = False
        if self.instance.pk:
            entry = self.instance.definition
            self.fields["name"].disabled = True
            self.initial |= {name: entry.get(name, []) for name in _ADDED} | entry.get(
                "nutrients", {}
            )
            self.initial["kind"] = "food" if entry else "alias"
            self.initial["food"] = self.instance.alias_of or entry["made_of"][0]

    def nutrient_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in NUTRIENT_FIELDS]

    def clean_name(self) -> str:
        name = " ".join(name_in(self.cleaned_data["name"]).split())
        if not self.instance.pk and (known := derive.site_table().find(name)):
            raise forms.ValidationError(f"The food table already knows this as {known.key}.")
        return name

    def clean_food(self) -> Food:
        """A new food is modelled on a packaged one. A name may point at an added food too."""
        if food := load_table().find(self.cleaned_data["food"]):
            return food
        if (food := derive.site_table().find(self.cleaned_data["food"])) and (
            self.cleaned_data.get("kind") == "alias" and food.key != self.instance.name
        ):
            return food
        nearest = [food.key for food in suggest_foods(self.cleaned_data["food"], load_table(), 3)]
        hint = f" Did you mean {listed(nearest, 'or')}?" if nearest else ""
        raise forms.ValidationError(f"Choose a food from the list.{hint}")

    def clean(self) -> dict[str, Any]:
        data, edit = self.cleaned_data, self.instance
        if self.errors:
            return data
        edit.name, edit.alias_of, edit.definition = data["name"], data["food"].key, {}
        figures = {name: data[name] for name in NUTRIENT_FIELDS if data[name] is not None}
        if data["kind"] == "food":
            edit.alias_of, edit.definition = "", self._definition(data["food"], figures)
        elif figures or any(data[name] for name in _ADDED):
            raise forms.ValidationError("Only a new food has allergens and figures of its own.")
        table = derive.with_edits([*FoodEdit.objects.exclude(pk=edit.pk), edit])
        if not read_line(edit.name, table).line.recognised:
            raise forms.ValidationError("Recipes would still not be understood with this name.")
        lost = allergens_named(edit.name, load_table()) - allergens_named(edit.name, table)
        self.doubted = bool(lost)
        if lost and not data["confirmed"]:
            raise forms.ValidationError(
                f"The name suggests {listed([spoken(name) for name in sorted(lost)])}, which "
                f"{data['food'].key} lacks. Add it as a new food that has it, or confirm below."
            )
        return data

    def _definition(self, like: Food, figures: dict[str, float]) -> dict[str, Any]:
        """It keeps the other food's allergens: the form can add to them, never clear one."""
        entry = {
            key: value for key, value in load_table().entries[like.key].items() if key not in _NAMES
        }
        entry |= {name: sorted({*entry.get(name, ()), *self.cleaned_data[name]}) for name in _ADDED}
        entry["flags"] = [flag for flag in entry["flags"] if flag != "staple"]
        entry["nutrients"] = entry.get("nutrients", {}) | figures
        return entry | {"made_of": [like.key], "proxy": True}
