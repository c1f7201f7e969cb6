from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from foodsite.datasets import jobs
from sustainability.models import WaterSettings


@admin.register(WaterSettings)
class WaterSettingsAdmin(admin.ModelAdmin):
    """There is one row, so its list is its form."""

    fieldsets = [
        (
            None,
            {
                "fields": [f"weight_{label}" for label in "abcde"],
                "description": "How much a dish of each water label counts towards a person's "
                "class. With 2 for E, each E dish counts twice.",
            },
        )
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        WaterSettings.objects.get_or_create(pk=1)
        return redirect("admin:sustainability_watersettings_change", 1)

    def save_model(self, request: HttpRequest, obj: WaterSettings, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        jobs.enqueue("build")
        self.message_user(request, "The weights apply once the models have been built again.")
