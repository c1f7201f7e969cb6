import re
from typing import Any

from django import forms

from foodsite.accounts.forms.avoided import read_avoided
from foodsite.accounts.forms.fields import comma_separated, known_food
from foodsite.catalogue.criteria import ALLERGEN, Criteria
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.derive import site_table
from foodsite.recipes.wording import NUTRIENT_NAMES

_RANGE_FIELDS = {
    "kcal": ("min", "max"),
    "protein_g": ("min", "max"),
    "carb_g": ("max",),
    "fat_g": ("max",),
    "sat_fat_g": ("max",),
    "sugar_g": ("max",),
    "sodium_mg": ("max",),
    "fibre_g": ("min",),
}
_EXAMPLES = {
    "any_of": "soup or pasta",
    "with_foods": "chicken, rice",
    "without_foods": "dairy, olives",
}
MOST_TERMS = 10
_JOINS = re.compile(r"\s*[/&+]\s*| and ", re.IGNORECASE)
_NEGATION = re.compile(r"^(no|without) |[- ]free$", re.IGNORECASE)

COURSE_TABS = {
    "": "All", "breakfast": "Breakfasts", "main": "Mains", "snack": "Snacks", "side": "Sides",
    "dessert": "Desserts",
}  # fmt: skip


def _unwanted(term: str, table: FoodTable) -> list[str]:
    """Read as in a profile. "Eggs and nuts" are two things, but "half and half" is one."""
    keys = []
    for name in [term] if table.find(term) else filter(None, _JOINS.split(term)):
        bare = name if table.find(name) else _NEGATION.sub("", name)
        allergens, foods = read_avoided(bare, table)
        keys += [ALLERGEN + allergen for allergen in allergens] + foods
    return keys


class CriteriaForm(forms.Form):
    any_of = forms.CharField(label="Kind of dish", required=False, max_length=200)
    with_foods = forms.CharField(label="With", required=False, max_length=200)
    without_foods = forms.CharField(label="Without", required=False, max_length=200)
    most_minutes = forms.IntegerField(
        label="Minutes, at most", required=False, min_value=1, max_value=10_000
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for nutrient, bounds in _RANGE_FIELDS.items():
            name, unit = NUTRIENT_NAMES[nutrient]
            for bound in bounds:
                self.fields[f"{nutrient}_{bound}"] = forms.FloatField(
                    label=f"{name}, at {'least' if bound == 'min' else 'most'} ({unit})",
                    required=False,
                    min_value=0,
                    max_value=100_000,
                )

    def _box(self, name: str) -> dict[str, Any]:
        return {
            "name": name,
            "label": self.fields[name].label,
            "value": self.data.get(name, ""),
            "example": _EXAMPLES.get(name),
            "invalid": name in self.errors,
        }

    def word_boxes(self) -> list[dict[str, Any]]:
        return [self._box(name) for name in (*_EXAMPLES, "most_minutes")]

    def nutrient_boxes(self) -> list[dict[str, Any]]:
        return [self._box(f"{name}_{b}") for name, bounds in _RANGE_FIELDS.items() for b in bounds]

    def has_nutrients(self) -> bool:
        return any(box["value"] for box in self.nutrient_boxes())

    def problems(self) -> list[str]:
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def _terms(self, field: str) -> list[str]:
        terms = comma_separated(self.cleaned_data[field].replace(" or ", ","))
        if len(terms) > MOST_TERMS:
            raise forms.ValidationError(f"Name at most {MOST_TERMS}.")
        return terms

    def clean_any_of(self) -> list[str]:
        return self._terms("any_of")

    def clean_with_foods(self) -> list[str]:
        return [known_food(name, site_table()) for name in self._terms("with_foods")]

    def clean_without_foods(self) -> list[str]:
        terms = self._terms("without_foods")
        return list(dict.fromkeys(key for term in terms for key in _unwanted(term, site_table())))

    def criteria(self) -> Criteria:
        data = self.cleaned_data
        ranges = {
            name: [data.get(f"{name}_min"), data.get(f"{name}_max")] for name in _RANGE_FIELDS
        }
        return Criteria(
            data["any_of"],
            data["with_foods"],
            data["without_foods"],
            data["most_minutes"],
            {name: bounds for name, bounds in ranges.items() if bounds != [None, None]},
        )


class SearchForm(CriteriaForm):
    q = forms.CharField(required=False, max_length=200)
    course = forms.ChoiceField(required=False, choices=[(name, name) for name in COURSES])
    suits = forms.BooleanField(label="Only what suits my household", required=False)
    mine = forms.BooleanField(label="Only my own recipes", required=False)
    page = forms.IntegerField(required=False, min_value=1, max_value=10_000)
