"""FOODSITE_EMAIL_URL, as an entry of Django's MAILERS setting."""

from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

_ENCRYPTION: dict[str, dict[str, bool]] = {
    "smtp": {},
    "smtp+tls": {"use_tls": True},
    "smtp+ssl": {"use_ssl": True},
}


def mailer(url: str) -> dict[str, Any]:
    server = urlsplit(url)
    if server.scheme not in _ENCRYPTION or not server.hostname:
        raise ImproperlyConfigured(
            "FOODSITE_EMAIL_URL must be like smtp+tls://user:password@mail.example.org:587"
        )
    options = {
        "host": server.hostname,
        "port": server.port,
        "username": unquote(server.username or ""),
        "password": unquote(server.password or ""),
        "timeout": 10,
    }
    return {"OPTIONS": options | _ENCRYPTION[server.scheme]}
