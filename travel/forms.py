from django import forms

from foodsite.catalogue.forms import COURSE_TABS
from travel.maths.balance import NEW_INGREDIENTS, NEW_TASTE
from travel.menu import Wish
from travel.models import Feeling
from travel.places import COUNTRIES
from travel.portraits import QUADRANTS

_MOODS = {mood: dict(QUADRANTS.values())[mood] for mood in (NEW_INGREDIENTS, NEW_TASTE)}
_DARING = {"careful": "Careful", "balanced": "Balanced", "daring": "Daring"}
_METHODS = {
    "shrinkage": "Distance, in full (recommended)",
    "mds": "Distance, as in the paper (MDS)",
    "kds": "Density, as in the paper (KDS)",
}


class WishForm(forms.Form):
    mood = forms.ChoiceField(choices=_MOODS, required=False)
    daring = forms.ChoiceField(choices=_DARING, required=False)
    method = forms.ChoiceField(choices=_METHODS, required=False)
    course = forms.ChoiceField(choices=COURSE_TABS, required=False)
    q = forms.CharField(label="Search", max_length=200, required=False)
    home_style = forms.BooleanField(required=False)
    page = forms.IntegerField(min_value=1, required=False)

    def wish(self) -> Wish:
        """Whatever is missing or wrong takes its default; `errors` says what was wrong."""
        self.is_valid()
        return Wish(**{name: value for name, value in self.cleaned_data.items() if value})


class UsualForm(forms.Form):
    home = forms.ChoiceField(
        label="Home cuisine", choices=[(name, name) for name in COUNTRIES], required=False
    )
    q = forms.CharField(label="Search", max_length=200, required=False)


class SurveyForm(forms.Form):
    taste = forms.TypedChoiceField(
        label="How do you feel about its taste?",
        choices=Feeling,
        coerce=int,
        widget=forms.RadioSelect,
    )
    ingredients = forms.TypedChoiceField(
        label="And about its ingredients?", choices=Feeling, coerce=int, widget=forms.RadioSelect
    )
