"""The three ways to an account: open sign-up, an invitation, and the administrator's link."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from foodsite.accounts import setup_link
from foodsite.accounts.forms.access import SignUpWithEmailForm
from foodsite.accounts.forms.account import SignUpForm
from foodsite.accounts.models import Invitation, SiteSettings
from foodsite.accounts.services import open_account

_CLOSED = "Sign-up is closed. Ask the person who runs this site."
_BY_INVITATION = "Sign-up is by invitation. Ask the person who runs this site for a link."
_SPENT = "This link has been used, or has expired."


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    mode = SiteSettings.load().sign_up
    if mode != SiteSettings.SignUp.OPEN:
        return _refuse(request, _CLOSED if mode == SiteSettings.SignUp.CLOSED else _BY_INVITATION)
    return _register(request, admit=lambda: True)


@login_not_required
@require_http_methods(["GET", "POST"])
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if SiteSettings.load().sign_up == SiteSettings.SignUp.CLOSED:
        return _refuse(request, _CLOSED)
    invitation = Invitation.objects.usable().filter(token=token)
    if not invitation.exists():
        return _refuse(request, _SPENT)
    return _register(request, admit=lambda: invitation.delete()[0] == 1)


@login_not_required
@require_http_methods(["GET", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    def is_first() -> bool:
        SiteSettings.objects.select_for_update().get_or_create(pk=1)  # requests take turns here
        return setup_link.is_open(token)

    if not setup_link.is_open(token):
        return _refuse(request, _SPENT)
    return _register(request, admit=is_first, administrator=True)


def _register(
    request: HttpRequest, *, admit: Callable[[], bool], administrator: bool = False
) -> HttpResponse:
    """`admit` runs in the transaction that makes the account, so that a link works only once."""
    form = (SignUpWithEmailForm if settings.EMAIL_URL else SignUpForm)(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)  # hashing is slow, so it comes before the database's lock
        user.is_staff = user.is_superuser = administrator
        try:
            with transaction.atomic():
                if not admit():
                    return _refuse(request, _SPENT)
                user.save()
                open_account(user, form.cleaned_data["time_zone"])
        except IntegrityError:
            form.add_error("username", "That username was just taken. If by you, log in below.")
        else:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return redirect("welcome")
    return render(request, "accounts/sign_up.html", {"form": form, "administrator": administrator})


def _refuse(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "accounts/closed.html", {"reason": reason}, status=403)
