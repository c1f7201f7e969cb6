"""Administration of log-ins. Nothing here shows who eats what, or anyone's health."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.response import TemplateResponse
from django.utils.html import format_html

from foodsite.accounts import links
from foodsite.accounts.forms.fields import row_id
from foodsite.accounts.models import Invitation
from foodsite.recipes.models import Person

admin.site.unregister([User, Group])


class CheckedSelection(admin.ModelAdmin):
    """Django hands the ticked ids to the database unchecked."""

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        ticked = request.POST.getlist("_selected_action")
        if not all(map(row_id, ticked)):
            return HttpResponseBadRequest("That is not a row of the list.")
        return super().response_action(request, *args, **kwargs)


@admin.register(User)
class LogInAdmin(CheckedSelection, UserAdmin):
    list_display = ["username", "email", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username", "email"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "is_active", "is_superuser"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    ]
    actions = ["make_reset_links", "unlock"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Users"})

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Administrators cannot shut themselves out, so one always remains.
        own = ["is_active", "is_superuser"] if obj == request.user else []
        return ["date_joined", "last_login", *own]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)

    @admin.action(description="Make a link to reset the password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        context = self.admin_site.each_context(request) | {
            "title": "Links to reset passwords",
            "links": [(user.username, links.password_reset(request, user)) for user in users],
        }
        return TemplateResponse(request, "accounts/admin_reset_links.html", context)

    @admin.action(
        description="Allow logging in again after wrong passwords", permissions=["change"]
    )
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            forget_failed_logins(username=user.username)
        self.message_user(request, "They can try again now.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django would list every eater, meal and order that goes with the account."""
        named = [f"{user}, with their household, plans, recipes and orders" for user in objs]
        forbidden = {"your own log-in"} if request.user in objs else set()
        return named, {"users": len(named)}, forbidden, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        with transaction.atomic():
            Person.objects.filter(account__user=obj).delete()
            obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


@admin.register(Invitation)
class InvitationAdmin(CheckedSelection):
    fields = ["note", "expires_at"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Invitations"})

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="Link to send (works once)")
        def link(invitation: Invitation) -> str:
            return format_html("<code>{}</code>", links.invitation(request, invitation))

        return ["__str__", link, "expires_at"]
