from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from foodsite.accounts import setup_link
from foodsite.accounts.forms.account import SignUpForm
from foodsite.accounts.models import SiteSettings
from foodsite.accounts.services import open_account


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if SiteSettings.load().sign_up != SiteSettings.SignUp.OPEN:
        return _refuse(request, "Sign-up is closed. Ask the person who runs this site.")
    return _register(request, administrator=False)


@login_not_required
@require_http_methods(["GET", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    with transaction.atomic():
        if not setup_link.is_open(token):
            return _refuse(request, "This link has been used, or has expired.")
        return _register(request, administrator=True)


def _register(request: HttpRequest, *, administrator: bool) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if not form.is_valid():
        context = {"form": form, "administrator": administrator}
        return render(request, "accounts/sign_up.html", context)
    form.instance.is_staff = form.instance.is_superuser = administrator
    with transaction.atomic():
        user = form.save()
        open_account(user, form.cleaned_data["time_zone"])
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("welcome")


def _refuse(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "accounts/closed.html", {"reason": reason}, status=403)
