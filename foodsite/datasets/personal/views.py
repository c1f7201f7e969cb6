import tempfile
from pathlib import Path

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from foodsite.accounts.forms.access import PasswordCheckForm
from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.views.profile import announce_change
from foodsite.datasets import limits, uploads
from foodsite.datasets.personal import archive, erasure, recipes
from foodsite.datasets.readers.base import BadFile


class ImportForm(forms.Form):
    upload = uploads.FilesField(
        limits.OWN_UPLOAD_BYTES,
        label="Files to import",
        help_text=f"Up to {limits.size(limits.OWN_UPLOAD_BYTES)} at once. Leave zips as they are.",
    )


class DeleteForm(PasswordCheckForm):
    def clean_password(self) -> None:
        super().clean_password()
        if erasure.leaves_site_unmanaged(self.user):
            raise forms.ValidationError("You are the only administrator. Appoint another first.")


@require_safe
def your_data(request: AccountRequest) -> HttpResponse:
    return render(request, "datasets/your_data.html")


@require_safe
def download(request: AccountRequest) -> FileResponse:
    target = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    archive.write(request.account, target)
    target.seek(0)
    name = f"foodsite-{request.account.today()}.zip"
    return FileResponse(target, as_attachment=True, filename=name)


@require_http_methods(["GET", "POST"])
def import_files(request: AccountRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    reports, refusals = [], []
    if form.is_valid():
        with tempfile.TemporaryDirectory() as folder:
            for path in uploads.write_to(Path(folder), form.cleaned_data["upload"]):
                try:
                    reports += archive.import_file(request.account, path)
                except BadFile as error:
                    refusals.append(str(error))
                    request.account.refresh_from_db()
        recipes.tidy_photos(request.account.person_id)
        if reports:
            announce_change(request)
    context = {"form": form, "reports": reports, "refusals": refusals}
    return render(request, "datasets/import.html", context)


@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def delete_account(request: AccountRequest) -> HttpResponse:
    form = DeleteForm(request.user, request.POST or None)
    if form.is_valid():
        erasure.erase(request.account)
        logout(request)
        messages.success(request, "Your account and all its data have been deleted.")
        return redirect("login")
    return render(request, "datasets/delete_account.html", {"form": form})
