from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from foodsite.accounts.forms.account import PreferencesForm
from foodsite.accounts.forms.eater import EaterForm
from foodsite.accounts.forms.targets import SCOPE_WORDS, OwnFiguresForm
from foodsite.accounts.health.rules import FOOD_RULES
from foodsite.accounts.middleware import AccountRequest
from foodsite.accounts.models import Account, Eater
from foodsite.accounts.signals import household_changed

MOST_EATERS = 12


def _own_eater(request: AccountRequest, pk: int) -> Eater:
    return get_object_or_404(request.account.eaters, pk=pk)


def announce_change(request: AccountRequest) -> None:
    """Let plans follow the household at once, and pass on what that changed."""
    account = Account.objects.get(pk=request.account.pk)  # the request's has its old eaters
    for _, note in household_changed.send(Eater, account=account):
        if note:
            messages.info(request, note)


@require_http_methods(["GET", "POST"])
def profile(request: AccountRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=request.account)
    if form.is_valid():
        form.save()
        messages.success(request, "Preferences saved.")
        announce_change(request)
        return redirect("profile")
    context = {"form": form, "can_add": len(request.account.household) < MOST_EATERS}
    return render(request, "accounts/profile.html", context)


@require_http_methods(["GET", "POST"])
def edit_eater(request: AccountRequest, pk: int | None = None) -> HttpResponse:
    account = request.account
    if pk is None and len(account.household) >= MOST_EATERS:
        messages.error(request, f"A household has at most {MOST_EATERS} eaters.")
        return redirect("profile")
    eater = Eater(account=account) if pk is None else _own_eater(request, pk)
    form = EaterForm(request.POST or None, instance=eater, units=account.units)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        announce_change(request)
        return redirect("profile")
    return render(request, "accounts/eater.html", {"form": form, "eater": eater})


@require_POST
def remove_eater(request: AccountRequest, pk: int) -> HttpResponse:
    eater = _own_eater(request, pk)
    if len(request.account.household) == 1:
        messages.error(request, "A household needs at least one eater.")
    else:
        eater.delete()
        messages.success(request, f"Removed {eater.name}.")
        announce_change(request)
    return redirect("profile")


@require_http_methods(["GET", "POST"])
def targets(request: AccountRequest, pk: int) -> HttpResponse:
    eater = _own_eater(request, pk)
    if eater.targets is None:
        return redirect("eater", pk)
    form = OwnFiguresForm(request.POST or None, instance=eater)
    if form.is_valid():
        form.save()
        messages.success(request, "Targets saved.")
        announce_change(request)
        return redirect("targets", pk)
    figures = sorted(eater.targets.figures, key=lambda figure: figure.aim)
    shown: set[str] = set()
    rows = []
    for figure in figures:  # a limit and an aim of one kind share a field
        field = None if figure.key in shown else form[figure.key]
        rows.append({"figure": figure, "per": SCOPE_WORDS[figure.scope], "field": field})
        shown.add(figure.key)
    food_rules = [rule for rule in FOOD_RULES if rule.who in eater.profile.situation]
    context = {"eater": eater, "form": form, "rows": rows, "food_rules": food_rules}
    return render(request, "accounts/targets.html", context)
