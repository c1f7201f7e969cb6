"""The sections for the account, its eaters, and what it thought of each recipe."""

from collections import defaultdict
from typing import Any

from django import forms
from django.forms.models import model_to_dict

from foodsite.accounts.forms.account import PreferencesForm
from foodsite.accounts.forms.eater import EaterForm
from foodsite.accounts.forms.targets import OwnFiguresForm
from foodsite.accounts.models import Eater
from foodsite.accounts.views.profile import MOST_EATERS
from foodsite.datasets.personal.registry import Incoming, Outgoing, filled, register, values
from foodsite.recipes.models import Interaction
from foodsite.recommend.data import Kind

Row = dict[str, Any]

_EATER_FIELDS = [f.name for f in Eater._meta.concrete_fields if f.name not in ("id", "account")]
# An import adds to these and never takes from them: an old file must not clear a new allergy.
_ONLY_GROW = ("allergens", "diets", "avoided", "conditions", "circumstances")


def _checked(form: forms.BaseForm) -> None:
    for name, errors in form.errors.items():
        raise ValueError(f"{name}: {errors[0]}")


def export_account(out: Outgoing) -> Row:
    log_in = values(out.account.user, ["username", "email", "date_joined"])
    return log_in | values(out.account, PreferencesForm.Meta.fields)


def restore_account(row: Row, into: Incoming) -> None:
    if (bars := into.account.bars()).has_allergy and not bars.allow_abridged:
        row = row | {"allow_abridged": False}  # the file may be older than the allergy
    _checked(form := PreferencesForm(row, instance=into.account))
    form.save()


def export_eaters(out: Outgoing) -> list[Row]:
    return [
        {"id": out.eater(eater.pk)} | values(eater, _EATER_FIELDS)
        for eater in out.account.household
    ]


def restore_eaters(rows: list[Row], into: Incoming) -> None:
    """Eaters are matched by name. A new account's blank "You" makes way for the first."""
    here = list(into.account.eaters.all())
    blank = values(Eater(name="You"), _EATER_FIELDS)
    if rows and len(here) == 1 and values(here[0], _EATER_FIELDS) == blank:
        here[0].name = rows[0]["name"]
    for row in rows:
        eater = next((eater for eater in here if eater.name == row["name"]), None)
        if eater:
            here.remove(eater)
        eater = eater or Eater(account=into.account)
        _check_eater(filled(eater, _merged(row, eater), _EATER_FIELDS))
        eater.save()
        into.eaters[row["id"]] = eater.pk
    if into.account.eaters.count() > MOST_EATERS:
        raise ValueError(f"A household has at most {MOST_EATERS} eaters.")
    vars(into.account).pop("household", None)


def _merged(row: Row, eater: Eater) -> Row:
    """A file fills gaps. What is set here stands, since the file may be older."""
    here, blank = values(eater, _EATER_FIELDS), values(Eater(), _EATER_FIELDS)
    merged = row | {name: value for name, value in here.items() if value != blank[name]}
    merged |= {name: list(dict.fromkeys(here[name] + row[name])) for name in _ONLY_GROW}
    return merged | {"own_figures": row["own_figures"] | eater.own_figures}


def _check_eater(eater: Eater) -> None:
    """Hold a file to the rules of the profile's own forms."""
    typed = model_to_dict(eater) | {"height": eater.height_cm, "weight": eater.weight_kg}
    _checked(EaterForm(typed | {"avoided": ""}))
    if not all(isinstance(key, str) for key in eater.avoided):
        raise ValueError("avoided is not a list of foods.")
    if eater.targets is not None:
        copy = Eater(**values(eater, _EATER_FIELDS))
        _checked(OwnFiguresForm(typed | eater.own_figures, instance=copy))
        eater.own_figures = copy.own_figures


def export_interactions(out: Outgoing) -> list[Row]:
    rows = []
    for number, row in enumerate(out.account.person.interactions.order_by("pk"), 1):
        out.interactions[row.pk] = number
        about = {"id": number, "recipe": out.recipe(row.recipe_id)}
        rows.append(about | {"kind": Kind(row.kind).name.lower()} | values(row, ["value", "date"]))
    return rows


def _identity(row: Interaction) -> tuple[object, ...]:
    """A person has one rating of a recipe, so the one that is here already stands."""
    return row.recipe_id, row.kind, None if row.kind == Kind.RATED else row.date


def restore_interactions(rows: list[Row], into: Incoming) -> None:
    here = defaultdict(list)
    for known in into.account.person.interactions.order_by("-pk"):
        here[_identity(known)].append(known)
    restored = {}
    for row in rows:
        kind, recipe_id = Kind[row["kind"].upper()], into.recipe(row["recipe"])
        new = Interaction(person_id=into.account.person_id, recipe_id=recipe_id, kind=kind)
        filled(new, row, ["value", "date"])
        if new.value is not None and not 0 < new.value <= (5 if kind == Kind.RATED else 1000):
            raise ValueError(f"A rating or count of {new.value:g} is out of range.")
        twins = here[_identity(new)]
        restored[row["id"]] = twins.pop() if twins else new
    Interaction.objects.bulk_create([row for row in restored.values() if row.pk is None], 1000)
    into.interactions = {number: row.pk for number, row in restored.items()}


register("account", export_account, restore_account)
register("eaters", export_eaters, restore_eaters)
register("interactions", export_interactions, restore_interactions)
