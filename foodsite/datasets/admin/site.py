"""The site's settings, and the list of public recipes."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html

from foodsite.accounts.models import SiteSettings
from foodsite.datasets.admin.pages import MadeByJobs, PagesAdmin
from foodsite.recipes.models import Recipe
from foodsite.recommend.model import SCORERS


class SettingsForm(forms.ModelForm):
    scorer = forms.ChoiceField(
        label="Taste model",
        choices=list(SCORERS.items()),
        help_text="What ranks recipes for everyone. A change applies at once.",
    )

    class Meta:
        model = SiteSettings
        fields = ["sign_up", "scorer"]
        labels = {"sign_up": "Sign-up"}
        widgets = {"sign_up": forms.RadioSelect}
        help_texts = {"sign_up": "Open lets anyone who can reach the site make an account."}


@admin.register(SiteSettings)
class SettingsAdmin(MadeByJobs, PagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.edit, "accounts_sitesettings_changelist", "GET", "POST")]

    def edit(self, request: HttpRequest) -> HttpResponse:
        form = SettingsForm(request.POST or None, instance=SiteSettings.load())
        if form.is_valid():
            form.save()
            self.message_user(request, "Settings saved.")
            return redirect(request.path)
        return self.page(request, "settings", "Site settings", form=form)


@admin.register(Recipe)
class RecipeAdmin(MadeByJobs):
    list_display = ["recipe", "dataset", "course", "recognised"]
    list_display_links = None
    list_filter = ["dataset", "recognised", "retired"]
    search_fields = ["title"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    fields = ["title", "dataset"]

    def has_change_permission(self, request: HttpRequest, obj: Recipe | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recipe]:
        return Recipe.objects.published().select_related("dataset").order_by("-pk")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Public recipes"})

    @admin.display(ordering="title")
    def recipe(self, recipe: Recipe) -> str:
        return format_html('<a href="{}">{}</a>', recipe.get_absolute_url(), recipe.title)
