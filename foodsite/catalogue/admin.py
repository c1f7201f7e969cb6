"""The administrator's list of public recipes. It reads the arrays: counting rows is slow."""

from typing import Any

import numpy as np
from django import forms
from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from foodsite.catalogue.criteria import in_title
from foodsite.catalogue.shelf import PersonalShelf
from foodsite.datasets.admin.pages import MadeByJobs, PagesAdmin
from foodsite.recipes.models import Dataset, Recipe

_ON_A_PAGE = 50


class RecipeFilter(forms.Form):
    q = forms.CharField(label="Title", required=False, max_length=200)
    dataset = forms.ModelChoiceField(
        Dataset.objects.filter(generation__gt=0), empty_label="All", required=False
    )
    unchecked = forms.BooleanField(label="Only those that are not checked", required=False)


@admin.register(Recipe)
class RecipeAdmin(MadeByJobs, PagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.overview, "recipes_recipe_changelist")]

    def overview(self, request: HttpRequest) -> HttpResponse:
        form = RecipeFilter(request.GET)
        found = _matching(form.cleaned_data, request.GET.get("page")) if form.is_valid() else {}
        return self.page(request, "recipes", "Public recipes", form=form, **found)


def _matching(asked: dict[str, Any], number: str | None) -> dict[str, Any]:
    shelf = PersonalShelf(None)
    mask = shelf.current_in([asked["dataset"]] if asked["dataset"] else shelf.datasets)
    if asked["q"]:
        mask &= in_title(shelf, asked["q"])
    if asked["unchecked"]:
        mask &= ~shelf.column("checked")
    page = Paginator(np.flatnonzero(mask)[::-1], _ON_A_PAGE).get_page(number)
    datasets = {dataset.pk: dataset for dataset in shelf.datasets}
    rows = [(r, datasets.get(r.dataset_id or 0)) for r in shelf.recipes([int(row) for row in page])]
    return {"page": page, "rows": rows}
