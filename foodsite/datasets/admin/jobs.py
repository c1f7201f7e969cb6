"""Jobs, and the models that they build."""

import csv
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from foodsite.datasets import jobs
from foodsite.datasets.admin.pages import MadeByJobs, PagesAdmin, start
from foodsite.datasets.models import Build, Job
from foodsite.datasets.report import FileReport
from foodsite.recipes.models import Dataset
from foodsite.web.spreadsheets import inert

_BUILDS_LISTED = 10
_ACTIVE = (Job.State.QUEUED, Job.State.RUNNING)
_TITLES = {
    "import": "Import {files}",
    "build": "Build the models",
    "stopgap": "Prepare the site after an upgrade",
    "cookbook": "Load the starter cookbook",
    "reload": "Load the starter cookbook again",
    "remove": "Remove {dataset}",
    "tidy": "Tidy up after a cancelled import",
    "survey": "Count the datasets",
    "evaluate": "Evaluate: {method}",
}
_EVALUATIONS = {
    "share": ("Planner", "How well weeks keep to health limits and learn from the four buttons."),
    "ranking": ("Taste ranking", "How often it finds what people cooked next. Needs ratings."),
    "water": ("Water", "How many litres the shop saves, at what cost in taste. Needs ratings."),
    "travel": ("Explore", "How well it tells foreign dishes from familiar ones."),
    "foods": ("Ingredients", "How many lines are understood, and how right their figures are."),
}


def title_of(job: Job) -> str:
    files = ", ".join(Path(name).name for name in job.arguments.get("files", []))
    words = job.arguments | {"files": files[:120]}
    if described := _EVALUATIONS.get(words.get("method")):
        words["method"] = described[0]
    return _TITLES.get(job.kind, job.kind).format_map(words)


@admin.register(Job)
class JobAdmin(MadeByJobs, PagesAdmin):
    list_display = ["job", "state", "created_at", "finished_at", "problem"]
    list_display_links = None
    list_filter = ["state", "kind"]
    show_facets = admin.ShowFacets.NEVER

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return Job.objects.defer("result")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Jobs"})

    def job(self, job: Job) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:job", args=[job.pk]), title_of(job)
        )

    def problem(self, job: Job) -> str:
        return job.error[:200]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/", self.detail, "job"),
            self.route("<int:pk>/cancel/", self.cancel, "job_cancel", "POST"),
            self.route("<int:pk>/retry/", self.retry, "job_retry", "POST"),
            self.route("<int:pk>/report.csv", self.report, "job_report"),
            *super().get_urls(),
        ]

    def detail(self, request: HttpRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(Job, pk=pk)
        reports = job.result.get("files", [])
        return self.page(
            request,
            "job",
            title_of(job),
            job=job,
            active=job.state in _ACTIVE,
            reports=reports,
            datasets=Dataset.objects.filter(key__in=[r.get("dataset") for r in reports]),
            files_remain=all(Path(name).exists() for name in job.arguments.get("files", [])),
        )

    def cancel(self, request: HttpRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(Job, pk=pk)
        jobs.cancel(pk)
        if job.kind == "import" and job.state in _ACTIVE:
            jobs.enqueue("tidy")
        return redirect("admin:job", pk)

    def retry(self, request: HttpRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(Job, pk=pk)
        return start(job.kind, **job.arguments)

    def report(self, request: HttpRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(Job, pk=pk)
        response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
        response["Content-Disposition"] = f'attachment; filename="import-{pk}.csv"'
        writer = csv.writer(response)
        writer.writerow(["file", "outcome", "count", "where", "reason"])
        for fields in job.result.get("files", []):
            writer.writerows(map(inert, row) for row in FileReport(**fields).table())
        return response


@admin.register(Build)
class BuildAdmin(MadeByJobs, PagesAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Build | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.overview, "datasets_build_changelist"),
            self.route("rebuild/", lambda request: start("build"), "rebuild", "POST"),
            self.route("evaluate/", self.evaluate, "evaluate", "POST"),
        ]

    def overview(self, request: HttpRequest) -> HttpResponse:
        runs = Job.objects.filter(kind="evaluate").defer("result").order_by("pk")
        latest = {job.arguments["method"]: job for job in runs}
        return self.page(
            request,
            "models",
            "Models",
            builds=Build.objects.order_by("-pk")[:_BUILDS_LISTED],
            evaluations=[(m, *_EVALUATIONS[m], latest.get(m)) for m in settings.EVALUATIONS],
        )

    def evaluate(self, request: HttpRequest) -> HttpResponse:
        if (method := request.POST.get("method")) not in settings.EVALUATIONS:
            return HttpResponseBadRequest("There is no such evaluation.")
        return start("evaluate", method=method)
