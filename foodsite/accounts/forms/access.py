"""Forms for getting into an account: the password, and the address that can reset it."""

from hashlib import sha256
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.core.cache import cache
from django.http import QueryDict

from foodsite.accounts.forms.account import SignUpForm

_SECONDS_BETWEEN_EMAILS = 300
_EMAIL_HELP = "Used only to reset a forgotten password."


class SignUpWithEmailForm(SignUpForm):
    email = forms.EmailField(
        label="Email (optional)", required=False, max_length=254, help_text=_EMAIL_HELP
    )

    class Meta(SignUpForm.Meta):
        fields = ("username", "email")


class LoginForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match. Capital letters count in both."
    }


def _word_plainly(form: forms.BaseForm) -> None:
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].label = "New password again"
    form.fields["new_password2"].help_text = ""


class NewPasswordForm(auth.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_plainly(self)


class ChangePasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_plainly(self)
        self.fields["old_password"].label = "Current password"


class PasswordCheckForm(forms.Form):
    """For what could take or end the account, where an open session is not enough."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(required=False, max_length=254, help_text=_EMAIL_HELP)
    field_order = ["email"]

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(user, data, initial={"email": user.email})


class ResetRequestForm(auth.PasswordResetForm):
    def save(self, *args: Any, **kwargs: Any) -> None:
        address = sha256(self.cleaned_data["email"].casefold().encode()).hexdigest()
        if cache.add(f"reset:{address}", True, _SECONDS_BETWEEN_EMAILS):
            # The link names the configured address, never the request's Host header.
            kwargs["extra_email_context"] = {"site": settings.PUBLIC_URL}
            super().save(*args, **kwargs)
