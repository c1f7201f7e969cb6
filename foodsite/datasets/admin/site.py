"""The site's settings."""

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from foodsite.accounts.models import SiteSettings
from foodsite.datasets.admin.pages import MadeByJobs, PagesAdmin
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
