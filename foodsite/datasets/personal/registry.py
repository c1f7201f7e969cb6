"""The sections of a download, and how they name things across sites."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models

from foodsite.accounts.models import Account

DAMAGE = (
    LookupError, TypeError, ValueError, AttributeError, ArithmeticError, ValidationError,
    IntegrityError, DataError,
)  # fmt: skip


@dataclass
class Outgoing:
    """Turns this site's ids into references that mean the same within one download."""

    account: Account
    recipes: dict[int, int] = field(default_factory=dict)
    interactions: dict[int, int] = field(default_factory=dict)

    def recipe(self, pk: int) -> int:
        """The download carries a copy of every recipe named through here."""
        return self.recipes.setdefault(pk, len(self.recipes) + 1)

    def eater(self, pk: int) -> int | None:
        """None for an eater who has left the household."""
        ids = [eater.pk for eater in self.account.household]
        return ids.index(pk) + 1 if pk in ids else None

    def interaction(self, pk: int | None) -> int | None:
        return None if pk is None else self.interactions.get(pk)


@dataclass
class Incoming:
    """Turns a download's references into ids that this account may use."""

    account: Account
    recipes: dict[int, int] = field(default_factory=dict)
    eaters: dict[int, int] = field(default_factory=dict)
    interactions: dict[int, int] = field(default_factory=dict)

    def recipe(self, reference: int) -> int:
        """A public recipe that this site lacks has become a private copy."""
        return self.recipes[reference]

    def eater(self, reference: int) -> int:
        return self.eaters[reference]

    def interaction(self, reference: int | None) -> int | None:
        return None if reference is None else self.interactions[reference]


class Section(NamedTuple):
    export: Callable[[Outgoing], Any]  # returns what DjangoJSONEncoder can write
    restore: Callable[[Any, Incoming], None]


sections: dict[str, Section] = {}


def register(
    name: str, export: Callable[[Outgoing], Any], restore: Callable[[Any, Incoming], None]
) -> None:
    """Sections run in the order of INSTALLED_APPS: after account, eaters and interactions."""
    sections[name] = Section(export, restore)


def values(instance: models.Model, names: Collection[str]) -> dict[str, Any]:
    return {name: getattr(instance, name) for name in names}


def filled[M: models.Model](instance: M, row: dict[str, Any], names: Collection[str]) -> M:
    """Set these fields from a file's row, each converted and checked by its model field."""
    for name in names:
        column, value = instance._meta.get_field(name), row[name]
        assert isinstance(column, models.Field)
        if isinstance(column, models.JSONField):
            if column.has_default() and type(value) is not type(column.get_default()):
                raise ValueError(f"{name} has the wrong shape.")
        elif value is None and not column.null:
            raise ValueError(f"{name} is missing.")
        elif value is not None and (value != "" or not isinstance(column, models.CharField)):
            value = column.clean(value, instance)
        json.dumps(value, allow_nan=False, default=str)
        setattr(instance, name, value)
    return instance
