"""A person's private recipes: write, paste, fetch, edit and remove."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.views.profile import announce_change
from foodsite.catalogue.own_forms import AddressForm, PasteForm, RecipeForm
from foodsite.catalogue.own_preview import preview_of, with_fix
from foodsite.catalogue.views.recipe import readable_recipe
from foodsite.datasets import photos
from foodsite.datasets.personal import recipes
from foodsite.recipes import derive
from foodsite.recipes.drafts import Draft
from foodsite.recipes.models import Recipe


def _own_recipe(request: AccountRequest, pk: int) -> Recipe:
    recipe = readable_recipe(request, pk)
    if recipe.owner_id is None:
        raise Http404
    return recipe


@require_http_methods(["GET", "POST"])
def add(request: AccountRequest) -> HttpResponse:
    paste = PasteForm(request.POST if "text" in request.POST else None)
    address = AddressForm(request.POST if "address" in request.POST else None)
    for form, name in ((paste, "text"), (address, "address")):
        if form.is_valid():
            found = form.cleaned_data[name]
            opened = RecipeForm.opened_on(found.draft, found.photo)
            return _editor(request, opened, found.draft, notes=found.notes)
    return render(request, "catalogue/own_add.html", {"paste": paste, "address": address})


@require_http_methods(["GET", "POST"])
def write(request: AccountRequest, pk: int | None = None) -> HttpResponse:
    recipe = None if pk is None else _own_recipe(request, pk)
    before = derive.draft_of(recipe) if recipe else Draft("", [], slots=["lunch", "dinner"])
    if request.method == "GET":
        return _editor(request, RecipeForm.opened_on(before), before, recipe)
    data = request.POST.copy()
    if "fix" in data:
        data["lines"] = with_fix(data.get("lines", ""), request.POST["fix"])
    form = RecipeForm(data, request.FILES)
    saving = not (request.htmx or "fix" in data or "preview" in data)
    if form.is_valid() and saving:
        if recipe or not recipes.is_full(request.account.person_id):
            return redirect("recipe", _save(request, form, before, recipe))
        form.add_error(None, recipes.TOO_MANY)
    return _editor(request, form, form.draft(before), recipe)


def _editor(
    request: AccountRequest,
    form: RecipeForm,
    draft: Draft,
    recipe: Recipe | None = None,
    notes: Sequence[str] = (),
) -> HttpResponse:
    context = {"form": form, "recipe": recipe, "notes": notes, "preview": preview_of(draft)}
    template = "catalogue/own_preview.html" if request.htmx else "catalogue/own_edit.html"
    return render(request, template, context)


def _save(request: AccountRequest, form: RecipeForm, before: Draft, recipe: Recipe | None) -> int:
    person_id, draft = request.account.person_id, form.draft(before)
    if photo := form.new_photo():
        draft.photo = photos.save(photo, photos.own_folder(person_id))
    messages.success(request, "Saved. Only you can see it.")
    if recipe:
        derive.rewrite({recipe.pk: draft})
        if draft.photo != before.photo:
            recipes.tidy_photos(person_id)
        announce_change(request)
        return recipe.pk
    return recipes.add(person_id, draft).pk


@require_POST
def remove(request: AccountRequest, pk: int) -> HttpResponse:
    recipe = _own_recipe(request, pk)
    if recipes.remove(recipe):
        recipes.tidy_photos(request.account.person_id)
        messages.success(request, f"Deleted “{recipe}”.")
    else:
        messages.success(
            request, f"“{recipe}” stays in your plans and orders, but is no longer suggested."
        )
    return redirect("recipes")
