"""How a household cooks: its routine, weekly favourites and calendar feed."""

import secrets
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from foodsite.accounts.links import absolute
from foodsite.accounts.middleware import AccountRequest
from planner import calendar
from planner.forms import MealTimesForm, RoutineForm
from planner.models import Pin, Routine


@require_http_methods(["GET", "POST"])
def routine(request: AccountRequest) -> HttpResponse:
    own = Routine.of(request.account)
    form = RoutineForm(request.POST or None, instance=own)
    times = MealTimesForm(request.POST or None, routine=own)
    if form.is_valid() and times.is_valid():
        own.meal_times = times.times()
        form.save()
        messages.success(request, "Saved. It holds for the next week you plan, or plan again.")
        return redirect("routine")
    token = own.calendar_token
    context = {
        "form": form,
        "times": times,
        "pins": Pin.objects.filter(account_id=request.account.pk)
        .select_related("recipe")
        .order_by("weekday"),
        "feed": token and absolute(request, reverse("calendar", args=[token])),
    }
    return render(request, "planner/routine.html", context)


@require_POST
def unpin(request: AccountRequest, pk: int) -> HttpResponse:
    Pin.objects.filter(account_id=request.account.pk, pk=pk).delete()
    return redirect("routine")


@require_POST
def calendar_address(request: AccountRequest) -> HttpResponse:
    own = Routine.of(request.account)
    own.calendar_token = (
        "" if "revoke" in request.POST else own.calendar_token or secrets.token_urlsafe(32)
    )
    own.save()
    return redirect(reverse("routine") + "#calendar")


@login_not_required
@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    own = get_object_or_404(Routine, calendar_token=token, account__user__is_active=True)
    content = calendar.feed(own.account, own, partial(absolute, request))
    return HttpResponse(content, "text/calendar; charset=utf-8")
