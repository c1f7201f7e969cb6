"""Record the buttons' choices, and read them back as weights."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import numpy as np

from foodsite.accounts.forms.fields import row_id
from foodsite.accounts.models import Account
from foodsite.catalogue.columns import main_food
from foodsite.catalogue.criteria import Criteria
from foodsite.catalogue.shelf import Shelf
from foodsite.catalogue.tokens import attributes
from foodsite.foods.foodtable import load_table
from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recipes.wording import NUTRIENT_NAMES, spoken
from foodsite.recommend.data import Kind
from planner import weights
from planner.models import Choice
from planner.weights import Attribute, Rejection, Weight

_CHOICES_READ = 300  # the latest; older ones have long faded
# Nobody turns a dish down for these.
_BACKGROUND = {"salt", "water", "oil", "black pepper", "leavening"}
_BOOKKEEPING_TAGS = ("-or-less", "easy", "leftovers", "weeknight", "beginner-cook", "main-dish")
_MAIN_FOOD_SHARE = 0.2  # of a dish's weight


def teachable(recipe: Recipe, shelf: Shelf, slot: str) -> dict[str, Attribute]:
    """The recipe's attributes that could be a reason to reject it."""
    table = load_table().foods
    grams: defaultdict[str, float] = defaultdict(float)
    background = {f"family:{name}" for name in _BACKGROUND}
    for key, weight in recipe.food_grams.items():
        family = table[key].family if key in table else "other"
        if {key, family} & _BACKGROUND:
            background.add(f"food:{key}")
        else:
            grams[f"food:{key}"] += weight
            grams[f"family:{family}"] += weight
    # Each gram was counted for its food and for its family.
    central = {
        token for token, g in grams.items() if g >= _MAIN_FOOD_SHARE * sum(grams.values()) / 2
    }
    central.add(f"family:{main_food(recipe)}")
    in_slot = shelf.in_slot(slot) if slot in SLOTS else np.ones(shelf.size, bool)
    slot_size = max(int(in_slot.sum()), 1)

    def share(token: str) -> float:
        having = shelf.having(token)
        overall = len(having) / max(shelf.size, 1)
        if token.startswith(("food:", "family:")):
            return overall
        # Rare elsewhere, "tagged breakfast" or "low in energy" only describe their slot.
        return max(overall, int(in_slot[having].sum()) / slot_size)

    return {
        token: Attribute(round(share(token), 6), token in central)
        for token in attributes(recipe) - background
        if not (token.startswith("tag:") and token.endswith(_BOOKKEEPING_TAGS))
    }


def reject(
    account: Account, kind: str, slot: str, recipe: Recipe, shelf: Shelf, day: date
) -> Choice:
    interaction = Interaction.objects.create(
        person_id=account.person_id,
        recipe=recipe,
        kind=Kind.EXCLUDED if kind == Choice.Kind.EXCLUDE else Kind.CHANGED,
        date=day,
    )
    return Choice.objects.create(
        account_id=account.pk,
        kind=kind,
        slot=slot,
        date=day,
        interaction=interaction,
        attributes=teachable(recipe, shelf, slot),
    )


def prefer(account: Account, slot: str, criteria: Criteria, day: date) -> Choice:
    return Choice.objects.create(
        account_id=account.pk,
        kind=Choice.Kind.FILTER,
        slot=slot,
        date=day,
        criteria=criteria.as_json(),
    )


def weights_of(account: Account, today: date) -> list[Weight]:
    rows = Choice.objects.filter(account_id=account.pk).order_by("-pk")[:_CHOICES_READ]
    fields = rows.values_list(
        "kind", "slot", "date", "interaction__recipe", "attributes", "criteria"
    )
    rejections: list[Rejection] = []
    earned: defaultdict[tuple[str, str, str], list[tuple[date, float]]] = defaultdict(list)
    seen: set[tuple[str, str, int]] = set()
    for kind, slot, day, recipe_id, stored, criteria in reversed(list(fields)):
        if kind == Choice.Kind.FILTER:
            earned[kind, slot, _filter_subject(criteria)].append((day, weights.FILTER_WEIGHT))
            continue
        if kind == Choice.Kind.CHANGE:
            earned["demote", slot, str(recipe_id)].append((day, -weights.DEMOTION))
        # One dish changed twice shares everything with itself, which says nothing new.
        if (kind, slot, recipe_id) not in seen:
            seen.add((kind, slot, recipe_id))
            found = {token: Attribute(*facts) for token, facts in stored.items()}
            rejections.append(Rejection(kind, slot, day, found))
    return weights.attribute_weights(rejections, today) + weights.decayed(earned, today)


def _filter_subject(criteria: dict) -> str:
    return json.dumps(criteria, sort_keys=True)


def criteria_of(weight: Weight) -> Criteria:
    return Criteria.from_json(json.loads(weight.subject))


def forget(account: Account, kind: str, slot: str, subject: str) -> None:
    """Remove one weight, by removing what it was derived from."""
    choices = Choice.objects.filter(account_id=account.pk, slot=slot)
    if kind == "demote":
        changes = Interaction.objects.filter(person_id=account.person_id, kind=Kind.CHANGED)
        changes.filter(recipe_id=row_id(subject) or 0).delete()
    elif "\0" in kind + slot:  # PostgreSQL refuses even to look for it
        return
    elif kind == Choice.Kind.FILTER:
        for choice in choices.filter(kind=kind):
            if _filter_subject(choice.criteria) == subject:
                choice.delete()
    else:
        for choice in choices.filter(kind=kind):
            if choice.attributes.pop(subject, None):
                choice.save(update_fields=["attributes"])


def attribute_name(token: str, units: str) -> str:
    """As in "fewer dishes ...": "with eggs", "that are Thai"."""
    kind, _, name = token.partition(":")
    if kind in ("low", "high"):
        return f"{kind} in {NUTRIENT_NAMES[name][0].lower()}"
    if kind == "food" and (food := load_table().foods.get(name)):
        name = food.name_in(units)
    return {
        "tag": f"tagged “{name.replace('-', ' ')}”",
        "cuisine": f"that are {name.title()}",
    }.get(kind, f"with {spoken(name)}")


def strongest_names(found: Sequence[Weight], units: str) -> list[str]:
    ordered = sorted(found, key=lambda weight: (weight.value, weight.subject))
    return list(dict.fromkeys(attribute_name(weight.subject, units) for weight in ordered))[:2]
