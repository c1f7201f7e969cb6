"""The one-time link that creates the first administrator."""

from django.contrib.auth.models import User
from django.core import signing
from django.urls import reverse

_SALT = "foodsite.setup"
_VALID_SECONDS = 7 * 24 * 3600


def setup_path() -> str | None:
    if _has_administrator():
        return None
    return reverse("setup", args=[signing.dumps("setup", salt=_SALT)])


def is_open(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=_VALID_SECONDS)
    except signing.BadSignature:
        return False
    return not _has_administrator()


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()
