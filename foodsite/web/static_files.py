"""Static files carry their content's hash in their address, with no step to collect them."""

from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware


@cache
def version(name: str) -> str:
    found = None if settings.DEBUG else finders.find(name)
    if not found or not Path(found).is_file():
        return ""
    return blake2b(Path(found).read_bytes(), digest_size=6).hexdigest()


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        current = version(name) if name else ""
        return super().url(name) + (f"?v={current}" if current else "")


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response = super().serve(static_file, request)
        current = version(request.path_info.removeprefix(self.static_prefix))
        lasting = current and request.GET.get("v") == current
        response["Cache-Control"] = "max-age=31536000, public, immutable" if lasting else "no-cache"
        return response
