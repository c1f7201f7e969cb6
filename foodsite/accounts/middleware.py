"""Every page needs a log-in unless its view is marked `login_not_required`."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.functional import SimpleLazyObject
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from foodsite.accounts.models import Account
from foodsite.accounts.services import account_of


class AccountRequest(HttpRequest):
    user: User
    account: Account
    htmx: HtmxDetails


class AccountMiddleware(LoginRequiredMiddleware):
    def process_request(self, request: AccountRequest) -> None:
        # Django's admin filters by the address unchecked, and PostgreSQL refuses a NUL character.
        if request.path.startswith("/admin/") and "%00" in request.GET.urlencode():
            raise BadRequest
        request.account = cast(Account, SimpleLazyObject(lambda: account_of(request.user)))

    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> Any:
        if cast(AccountRequest, request).htmx:  # or the log-in page would land inside a fragment
            return HttpResponseClientRedirect("/")
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # One address serves a page or its fragment, and both are personal.
        patch_vary_headers(response, ["HX-Request"])
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response
