"""What the admin's own pages share."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_http_methods

from foodsite.datasets import jobs
from foodsite.datasets.models import Job

View = Callable[..., HttpResponse]


class PagesAdmin(admin.ModelAdmin):
    def route(self, pattern: str, view: View, name: str, *methods: str) -> URLPattern:
        """A page for those who may change this model."""

        @require_http_methods(methods or ["GET"])
        def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not admin.ModelAdmin.has_change_permission(self, request):
                raise PermissionDenied
            return view(request, **arguments)

        return path(pattern, self.admin_site.admin_view(checked), name=name)

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title}
        return TemplateResponse(request, f"admin/foodsite/{template}.html", context)


class MadeByJobs(admin.ModelAdmin):
    """Rows that the site adds and removes itself."""

    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def start(kind: str, **arguments: Any) -> HttpResponse:
    """Queue a job and show its page. A double click shows the one already under way."""
    running = Job.objects.filter(kind=kind, state=Job.State.RUNNING).first()
    twin = running if running and running.arguments == arguments else None
    return redirect("admin:job", (twin or jobs.enqueue(kind, **arguments)).pk)
