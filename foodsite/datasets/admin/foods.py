"""Unrecognised ingredients, and the edits that teach them to the food table."""

from django.contrib import admin
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from foodsite.datasets import survey
from foodsite.datasets.admin.food_form import FoodEditForm
from foodsite.datasets.admin.pages import PagesAdmin
from foodsite.datasets.food_edits import recheck_recipes_touched_by
from foodsite.recipes.derive import site_table
from foodsite.recipes.models import FoodEdit

_NAMES_ON_A_PAGE = 25


def _with_its_other_names(edit: FoodEdit) -> list[FoodEdit]:
    return [*FoodEdit.objects.filter(alias_of=edit.name), edit]


@admin.register(FoodEdit)
class FoodEditAdmin(PagesAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.overview, "recipes_foodedit_changelist"),
            self.route("add/", self.edit, "recipes_foodedit_add", "GET", "POST"),
            self.route("<int:pk>/", self.edit, "food_edit", "GET", "POST"),
            self.route("<int:pk>/remove/", self.remove, "food_remove", "POST"),
        ]

    def overview(self, request: HttpRequest) -> HttpResponse:
        figures, counting = survey.latest()
        names = figures.get("unrecognised", [])
        if figures.get("edited") != survey.last_edit():
            names = survey.still_unknown(names, site_table())
        page = Paginator(names, _NAMES_ON_A_PAGE).get_page(request.GET.get("page"))
        rows = [(name, count, figures.get("likely", {}).get(name, [])) for name, count in page]
        edits = FoodEdit.objects.order_by("name")
        return self.page(
            request, "foods", "Foods", rows=rows, page=page, edits=edits, counting=counting
        )

    def edit(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        edit = None if pk is None else get_object_or_404(FoodEdit, pk=pk)
        given = {key: request.GET[key] for key in ("name", "food") if key in request.GET}
        form = FoodEditForm(request.POST or None, instance=edit, initial=None if edit else given)
        if form.is_valid():
            with transaction.atomic():
                for touched in _with_its_other_names(form.save()):
                    recheck_recipes_touched_by(touched)
            self.message_user(
                request, f"Saved. Recipes with “{form.instance}” are being rechecked."
            )
            return redirect("admin:recipes_foodedit_changelist")
        title = f"Change “{edit}”" if edit else "Add a name or a food"
        return self.page(
            request, "food", title, form=form, edit=edit, foods=sorted(site_table().foods)
        )

    @transaction.atomic
    def remove(self, request: HttpRequest, pk: int) -> HttpResponse:
        edit = get_object_or_404(FoodEdit, pk=pk)
        for gone in _with_its_other_names(edit):
            recheck_recipes_touched_by(gone)
            gone.delete()
        self.message_user(request, f"Removed “{edit}”. Its recipes are being rechecked.")
        return redirect("admin:recipes_foodedit_changelist")
