"""`foodsite evaluate share`: the paper's eight scenarios, through the code behind the buttons."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count

from foodsite.accounts.health.profile import CONDITIONS
from foodsite.accounts.models import Account, Eater
from foodsite.catalogue.criteria import Criteria
from foodsite.catalogue.taste import Taste
from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.models import Person
from planner import learning
from planner.actions import arranging, buttons
from planner.actions.edit import Edit
from planner.models import Routine
from planner.plan import MealKey
from planner.ranking import Rankings
from planner.weeks import Week
from planner.weights import DECAY_DAYS, TOO_COMMON

IMPORTS_FILES = True

RATERS, LEAST_RATINGS, TOP = 40, 5, 10
_LEAST_MATCHES = 40  # a filter that leaves fewer could not fill a top ten

_TURN_SECONDS, _PAUSE_SECONDS = 1.0, 0.12  # a waiting writer tries again every 0.1 s
# Scenario -> excludes (else changes), filters by keyword, filters by nutrient.
SCENARIOS = {
    1: (True, False, False), 2: (False, False, False), 3: (True, True, False),
    4: (True, False, True), 5: (True, True, True), 6: (False, True, False),
    7: (False, False, True), 8: (False, True, True),
}  # fmt: skip
_PAPER = {1: (100, 100), 2: (90, 86), 3: (66, 56), 4: (100, 100), 5: (54, 54), 6: (84, 86),
          7: (100, 100), 8: (70, 72)}  # fmt: skip
_KEYWORDS = ("vegetarian", "vegan", "gluten-free", "chicken", "soup", "cheese", "egg", "pasta")
_RANGES: tuple[dict[str, list[float | None]], ...] = (
    {"kcal": [100, 450]},
    {"protein_g": [8, None]},
    {"sat_fat_g": [None, 4]},
    {"sodium_mg": [None, 400]},
)


@dataclass(frozen=True)
class Variant:
    scorer: str
    health_filter: bool
    personal_filter: bool


VARIANTS = {
    "default": Variant("", True, True),
    "CF": Variant("share", False, False),
    "HCF": Variant("share", True, False),
    "PCF": Variant("share", False, True),
    "HPCF": Variant("share", True, True),
}


class _VariantWeek(Week):
    def __init__(self, account: Account, variant: Variant) -> None:
        super().__init__(account, account.today())
        self.variant = variant

    @cached_property
    def taste(self) -> Taste:
        return Taste(self.account.person_id, self.today, self.variant.scorer)

    @cached_property
    def rankings(self) -> Rankings:
        profiles = [eater.profile for eater in self.account.household]
        bars, filtered = self.account.bars(), self.variant.health_filter
        return Rankings(self.taste, bars, profiles, self.weights, use_health_filter=filtered)


@dataclass
class _Outcome:
    """The slot's next top ten, with the filter switched off again."""

    week: Week
    top: np.ndarray
    rarest_shared: str | None
    can_return: bool

    def obeying(self, criteria: Criteria) -> float:
        shelf = self.week.taste.shelf
        obeys = criteria.matches(shelf)
        if self.rarest_shared:
            obeys[shelf.having(self.rarest_shared)] = False
        return float(obeys[self.top].sum() / TOP)


@contextmanager
def _undone() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class _Turns:
    """SQLite has one writer, and transactions back to back would shut the site's people out."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def let_others_write(self) -> None:
        if time.monotonic() - self._since > _TURN_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._since = time.monotonic()


def _account(person_id: int, condition: str | None) -> Account:
    user = User.objects.create(username=f"evaluation {person_id}")
    account = Account.objects.create(user=user, person_id=person_id)
    account.week_start = account.today().weekday()
    Eater.objects.create(account=account, name="Rater", conditions=[condition] if condition else [])
    Routine.objects.create(account=account, cook_less=False)
    return account


def _filters(week: Week, slot: str, chance: random.Random) -> Criteria:
    """A keyword and a nutrient range, drawn from those that leave enough recipes together."""
    drawn = [Criteria([word], ranges=ranges) for word in _KEYWORDS for ranges in _RANGES]
    chance.shuffle(drawn)
    eligible, shelf = week.rankings.eligible(slot), week.taste.shelf
    counts = {at: (eligible & one.matches(shelf)).sum() for at, one in enumerate(drawn)}
    return drawn[max(counts, key=lambda at: min(counts[at], _LEAST_MATCHES))]


def _play(
    account: Account, variant: Variant, slot: str, exclude: bool, asked: Criteria
) -> _Outcome:
    """Reject the slot's dish on two days, the second time with the filter."""
    rejected = []
    for ahead in (0, 1):
        edit = Edit(_VariantWeek(account, variant))
        key = MealKey(edit.week.today + timedelta(days=ahead), slot)
        rejected.append(edit.week.recipes[edit.week.plan[key].dishes[0].recipe_id])
        if ahead and asked:
            buttons.filter_meals(edit, [key], asked, for_good=exclude)
        elif exclude:
            buttons.exclude(edit, [key])
        else:
            buttons.change(edit, key)
    week = _VariantWeek(account, variant)
    first, second = (learning.teachable(recipe, week.taste.shelf, slot) for recipe in rejected)
    shared = [(first[token].share, token) for token in first.keys() & second.keys()]
    share, rarest = min(shared, default=(1.0, None))
    later = learning.weights_of(account, week.today + timedelta(days=DECAY_DAYS))
    positions = week.taste.shelf.positions([recipe.pk for recipe in rejected])
    return _Outcome(
        week,
        week.rankings.for_slot(slot).positions[:TOP],
        rarest if share < TOO_COMMON else None,
        can_return=not later and bool(week.rankings.eligible(slot)[positions].all()),
    )


def _scenarios(
    account: Account, variant: Variant, slot: str, both: Criteria
) -> Iterator[tuple[int, float, _Outcome]]:
    played: dict[tuple[bool, str], _Outcome] = {}
    for number, (exclude, keyword, nutrient) in SCENARIOS.items():
        wanted = Criteria(both.any_of if keyword else [], ranges=both.ranges if nutrient else {})
        asked = wanted if variant.personal_filter else Criteria()
        if (exclude, str(asked)) not in played:
            with _undone():
                played[exclude, str(asked)] = _play(account, variant, slot, exclude, asked)
        outcome = played[exclude, str(asked)]
        yield number, outcome.obeying(wanted), outcome


def _raters() -> list[int]:
    people = Person.objects.filter(dataset__enabled=True).annotate(ratings=Count("interactions"))
    ids = list(
        people.filter(ratings__gte=LEAST_RATINGS).order_by("pk").values_list("pk", flat=True)
    )
    if len(ids) < 2:
        raise ValueError(
            f"This needs imported raters with {LEAST_RATINGS} ratings or more. "
            "Give a recipes file and a ratings file."
        )
    return random.Random(0).sample(ids, min(RATERS, len(ids)))


def evaluate(files: Sequence[Path], **options: Any) -> dict[str, Any]:
    raters, conditions = _raters(), list(CONDITIONS)
    scores: defaultdict[tuple[str, int, bool], list[float]] = defaultdict(list)
    returned, with_shared, turns = [], [], _Turns()
    for at, person_id in enumerate(raters):
        condition = conditions[at // 2 % len(conditions)] if at % 2 else None
        slot = SLOTS[at // 2 % len(SLOTS)]
        for name, variant in VARIANTS.items():
            turns.let_others_write()
            with _undone():
                account = _account(person_id, condition)
                edit = Edit(_VariantWeek(account, variant))
                arranging.plan_week(edit)
                both = _filters(edit.week, slot, random.Random(at))
                for number, score, outcome in _scenarios(account, variant, slot, both):
                    scores[name, number, bool(condition)].append(score)
                    if name == "default" and number == 2:
                        returned.append(outcome.can_return)
                        with_shared.append(outcome.rarest_shared is not None)
    return {
        "headline": {
            f"scenario_{n}": fmean(scores["default", n, False] + scores["default", n, True])
            for n in SCENARIOS
        },
        "variants": {
            name: {
                f"scenario_{n}": {
                    "healthy": fmean(scores[name, n, False]),
                    "condition": fmean(scores[name, n, True]),
                }
                for n in SCENARIOS
            }
            for name in VARIANTS
        },
        "raters": len(raters),
        "changed_recipes_can_return": fmean(returned),
        "rejections_sharing_an_attribute": fmean(with_shared),
    }


def render(result: dict[str, Any]) -> str:
    lines = [
        f"Percent of the next top {TOP} that obeys each scenario, healthy / with a condition "
        f"({result['raters']} raters)",
        "".join(f"{name:>11}" for name in ("scenario", "paper", *result["variants"])),
    ]
    for number, paper in _PAPER.items():
        ours = (scores[f"scenario_{number}"].values() for scores in result["variants"].values())
        pairs = [paper, *([100 * share for share in pair] for pair in ours)]
        lines.append(f"{number:>11}" + "".join(f"{f'{a:.0f} / {b:.0f}':>11}" for a, b in pairs))
    lines.append(
        f"Changed recipes free to return after {DECAY_DAYS} days: "
        f"{result['changed_recipes_can_return']:.0%}. Pairs of rejected recipes that shared an "
        f"attribute: {result['rejections_sharing_an_attribute']:.0%}."
    )
    return "\n".join(lines)
