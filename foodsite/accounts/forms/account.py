from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import UserCreationForm

from foodsite.accounts.models import Account


@cache
def _time_zones() -> list[tuple[str, str]]:
    names = available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class SignUpForm(UserCreationForm):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)  # set by site.js

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters and digits, no spaces."
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_time_zone(self) -> str:
        name = self.cleaned_data["time_zone"]
        return name if name in dict(_time_zones()) else "UTC"


class PreferencesForm(forms.ModelForm):
    time_zone = forms.ChoiceField(choices=_time_zones)

    class Meta:
        model = Account
        fields = ["units", "week_start", "time_zone", "need_amounts", "allow_abridged"]
        labels = {
            "week_start": "The week starts on",
            "need_amounts": "Only suggest recipes that give amounts",
            "allow_abridged": "Suggest recipes with shortened ingredient lists despite allergies",
        }
        help_texts = {
            "allow_abridged": "Food.com's lists sometimes leave ingredients out, so we cannot "
            "fully check them. If you tick this, read the original recipe before you cook."
        }
