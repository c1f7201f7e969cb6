"""Links that are used outside the site, and so name its address."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from foodsite.accounts.models import Invitation


def password_reset(request: HttpRequest, user: User) -> str:
    parts = [urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)]
    return absolute(request, reverse("password_reset_confirm", args=parts))


def invitation(request: HttpRequest, invited: Invitation) -> str:
    return absolute(request, reverse("invitation", args=[invited.token]))


def absolute(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
