import secrets
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from foodsite.accounts.health.bars import Bars, bars_for
from foodsite.accounts.health.profile import (
    ACTIVITY,
    ADULT_AGE,
    CIRCUMSTANCES,
    CONDITIONS,
    HealthProfile,
)
from foodsite.accounts.health.targets import Targets, targets_for
from foodsite.recipes.models import Person

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class SiteSettings(models.Model):
    class SignUp(models.TextChoices):
        OPEN = "open"
        INVITATION = "invitation", "By invitation"
        CLOSED = "closed"

    sign_up = models.CharField(max_length=20, choices=SignUp, default=SignUp.OPEN)
    scorer = models.CharField("taste model", max_length=20, default="blend")

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def load(cls) -> SiteSettings:
        return cls.objects.filter(pk=1).first() or cls(pk=1)


def invitation_token() -> str:
    return secrets.token_urlsafe(24)


def invitation_expiry() -> datetime:
    return timezone.now() + timedelta(days=14)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> InvitationQuerySet:
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that makes one account. It is deleted when used."""

    token = models.CharField(max_length=32, unique=True, default=invitation_token, editable=False)
    note = models.CharField("who it is for", max_length=100, blank=True)
    expires_at = models.DateTimeField(default=invitation_expiry)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"


class Account(models.Model):
    """A household: one log-in, one taste, one or more eaters."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    person = models.OneToOneField(Person, models.CASCADE, related_name="account")
    time_zone = models.CharField(max_length=64, default="UTC")
    units = models.CharField(
        max_length=10, choices=[("metric", "Metric"), ("us", "US")], default="metric"
    )
    week_start = models.PositiveSmallIntegerField(choices=list(enumerate(WEEKDAYS)), default=0)
    allow_abridged = models.BooleanField(default=False)
    need_amounts = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Account {self.pk}"

    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))

    @cached_property
    def household(self) -> list[Eater]:
        return list(self.eaters.all())

    def bars(self, eaters: Iterable[Eater] | None = None) -> Bars:
        return bars_for(
            (eater.profile for eater in (self.household if eaters is None else eaters)),
            allow_abridged=self.allow_abridged,
            need_amounts=self.need_amounts,
        )


class Eater(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="eaters")
    name = models.CharField(max_length=40)
    child = models.BooleanField(default=False)
    portion_share = models.FloatField(default=0.5)  # a child's part of an adult's portion

    allergens = models.JSONField(default=list, blank=True)
    diets = models.JSONField(default=list, blank=True)
    avoided = models.JSONField(default=list, blank=True)
    conditions = models.JSONField(default=list, blank=True)
    circumstances = models.JSONField(default=list, blank=True)

    age = models.PositiveSmallIntegerField(null=True, blank=True)
    sex = models.CharField(
        max_length=10, blank=True, choices=[("female", "Female"), ("male", "Male")]
    )
    height_cm = models.FloatField(null=True, blank=True)
    weight_kg = models.FloatField(null=True, blank=True)
    activity = models.CharField(
        max_length=10, default="light", choices=[(k, label) for k, (_, label) in ACTIVITY.items()]
    )
    calcium_supplement_mg = models.PositiveIntegerField(default=0)
    own_kcal = models.PositiveIntegerField(null=True, blank=True)
    own_figures = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_child(self) -> bool:
        return self.child or (self.age is not None and self.age < ADULT_AGE)

    @property
    def profile(self) -> HealthProfile:
        facts = {name: getattr(self, name) for name in HealthProfile.__dataclass_fields__}
        facts["child"] = self.is_child
        return HealthProfile(**facts)

    @property
    def condition_names(self) -> list[str]:
        names = CONDITIONS | CIRCUMSTANCES
        return [names[key] for key in (*self.conditions, *self.circumstances)]

    @cached_property
    def targets(self) -> Targets | None:
        return targets_for(self.profile)
