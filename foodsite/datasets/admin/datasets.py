from itertools import islice
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse

from foodsite.datasets import jobs, limits, survey, uploads
from foodsite.datasets.admin.figures import tables_for
from foodsite.datasets.admin.pages import MadeByJobs, PagesAdmin, start
from foodsite.datasets.destination import destinations
from foodsite.datasets.importing import recognise_all
from foodsite.datasets.readers import FORMATS, Part, cookbook
from foodsite.datasets.readers.base import BadFile, Found, Rating, Skipped, Source
from foodsite.recipes.models import Dataset, Recipe

_ROWS_PREVIEWED = 5
_ROWS_TRIED = 20


class UploadForm(forms.Form):
    upload = uploads.FilesField(
        limits.UPLOAD_BYTES,
        label="Files",
        help_text=f"Up to {limits.size(limits.UPLOAD_BYTES)}. Choose recipes and their ratings "
        "together, and leave zips as they are.",
    )


class DestinationForm(forms.Form):
    dataset = forms.CharField(
        label="Import into another dataset",
        required=False,
        max_length=200,
        widget=forms.TextInput({"list": "datasets", "autocomplete": "off"}),
        help_text="Choose one to update, or type a name for a new one.",
    )


def _preview(part: Part, source: Source) -> dict[str, Any]:
    rows = list(islice(part.rows(), _ROWS_TRIED))
    return {
        "part": part,
        "source": source,
        "exists": Dataset.objects.filter(key=source.key, generation__gt=0).exists(),
        "drafts": [row.draft for row in rows if isinstance(row, Found)][:_ROWS_PREVIEWED],
        "ratings": [row for row in rows if isinstance(row, Rating)][:_ROWS_PREVIEWED],
        "skipped": [row for row in rows if isinstance(row, Skipped)][:_ROWS_PREVIEWED],
    }


@admin.register(Dataset)
class DatasetAdmin(MadeByJobs, PagesAdmin):
    fields = ["name", "description", "abridged"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dataset]:
        """One whose first import is unfinished is not here yet."""
        live = Recipe.objects.published().filter(dataset=OuterRef("pk"), retired=False)
        return Dataset.objects.filter(generation__gt=0).annotate(live=Exists(live)).order_by("pk")

    def save_model(self, request: HttpRequest, obj: Dataset, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # an import may have published meanwhile
        if obj.abridged and "abridged" in form.changed_data:
            jobs.enqueue("build")  # which ends by rechecking everyone's plan

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.overview, "recipes_dataset_changelist"),
            self.route("upload/", self.upload, "upload", "GET", "POST"),
            self.route("upload/<uuid:key>/", self.preview, "preview", "GET", "POST"),
            self.route("<int:pk>/", self.detail, "dataset"),
            self.route("<int:pk>/act/", self.act, "dataset_act", "POST"),
            self.route("<int:pk>/remove/", self.remove, "dataset_remove", "GET", "POST"),
            *super().get_urls(),
        ]

    def overview(self, request: HttpRequest) -> HttpResponse:
        figures, counting = survey.latest()
        rows = [(d, figures.get("datasets", {}).get(d.key)) for d in self.get_queryset(request)]
        return self.page(request, "datasets", "Datasets", rows=rows, counting=counting)

    def detail(self, request: HttpRequest, pk: int) -> HttpResponse:
        dataset = get_object_or_404(self.get_queryset(request), pk=pk)
        figures, counting = survey.latest()
        own = figures.get("datasets", {}).get(dataset.key)
        context = {"counting": counting, "is_cookbook": dataset.key == cookbook.SOURCE.key}
        tables = tables_for(own) if own else None
        return self.page(
            request, "dataset", dataset.name, dataset=dataset, tables=tables, **context
        )

    def act(self, request: HttpRequest, pk: int) -> HttpResponse:
        dataset = get_object_or_404(self.get_queryset(request), pk=pk)
        action = request.POST.get("action")
        if action == "reload" and dataset.key == cookbook.SOURCE.key:
            return start("reload")
        if action not in ("enable", "disable"):
            return HttpResponseBadRequest("There is no such action.")
        Dataset.objects.filter(pk=pk).update(enabled=action == "enable")
        offered = "suggested again" if action == "enable" else "no longer suggested. Plans keep it"
        self.message_user(request, f"{dataset} is {offered}.")
        return redirect("admin:dataset", pk)

    def remove(self, request: HttpRequest, pk: int) -> HttpResponse:
        dataset = get_object_or_404(self.get_queryset(request), pk=pk)
        if request.method == "POST":
            return start("remove", dataset=dataset.key)
        return self.page(request, "remove", f"Remove {dataset}?", dataset=dataset)

    def upload(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        into = request.GET.get("dataset", "")
        if form.is_valid():
            key = uploads.keep(form.cleaned_data["upload"])
            try:
                with recognise_all(uploads.paths(key)):
                    query = f"?{urlencode({'dataset': into})}" if into else ""
                    return redirect(reverse("admin:preview", args=[key]) + query)
            except BadFile as error:
                uploads.discard(key)
                form.add_error("upload", str(error))
        return self.page(
            request, "upload", "Upload a dataset", form=form, formats=FORMATS, into=into
        )

    def preview(self, request: HttpRequest, key: UUID) -> HttpResponse:
        if "discard" in request.POST:
            uploads.discard(key)
            return redirect("admin:upload")
        if not (paths := uploads.paths(key)):
            raise Http404
        form = DestinationForm(request.POST if request.method == "POST" else request.GET)
        chosen = form.cleaned_data["dataset"] if form.is_valid() else ""
        context: dict[str, Any] = {"form": form, "datasets": self.get_queryset(request)}
        try:
            with recognise_all(paths) as parts:
                context["previews"] = list(
                    map(_preview, parts, destinations(parts, chosen), strict=True)
                )
                context["unread"] = [
                    name for bundle in {p.bundle for p in parts} for name in bundle.unread
                ]
        except BadFile as error:
            context["refusal"] = str(error)
        if request.method == "POST" and form.is_valid() and "refusal" not in context:
            return start("import", files=list(map(str, paths)), dataset=chosen)
        return self.page(request, "preview", "Check, then import", **context)
