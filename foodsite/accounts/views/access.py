"""Logging in and out, and changing or resetting a password."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods

from foodsite.accounts.forms import access as forms
from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.models import SiteSettings


class LogIn(auth.LoginView):
    template_name = "accounts/login.html"
    form_class = forms.LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_open = SiteSettings.load().sign_up == SiteSettings.SignUp.OPEN
        return super().get_context_data(**kwargs) | {"can_sign_up": is_open}


class LogOut(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().post(request, *args, **kwargs)
        response["Clear-Site-Data"] = '"storage"'  # the shopping list that was kept for offline use
        return response


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = forms.ChangePasswordForm
    success_url = reverse_lazy("profile")
    success_message = "Password changed. Your other devices are logged out."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"sends_email": bool(settings.EMAIL_URL)}


@require_http_methods(["GET", "POST"])
def change_email(request: AccountRequest) -> HttpResponse:
    if not settings.EMAIL_URL:
        raise Http404
    form = forms.EmailForm(request.user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    request.user.email = form.cleaned_data["email"]
    request.user.save(update_fields=["email"])
    messages.success(request, "Address saved." if request.user.email else "Address removed.")
    return redirect("profile")


class AskForReset(SuccessMessageMixin, auth.PasswordResetView):
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_email.txt"
    form_class = forms.ResetRequestForm
    success_url = reverse_lazy("login")
    success_message = "If an account has that address, a link is on its way. Check for spam too."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.EMAIL_URL:
            return redirect("password_reset")
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"sends_email": bool(settings.EMAIL_URL)}


class Reset(SuccessMessageMixin, auth.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    form_class = forms.NewPasswordForm
    success_url = reverse_lazy("login")
    success_message = "Password changed. Log in with the new one."

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        forget_failed_logins(username=form.user.get_username())
        return super().form_valid(form)
