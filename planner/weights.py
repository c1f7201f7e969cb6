"""What Exclude, Change and Filter teach, and how it fades. No Django.

Weights are in spreads: 1 is the gap between a slot's best and worst taste score.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

DECAY_DAYS = 7
LASTING_AFTER_DAYS = 4  # of making the same choice while its weight still holds

SCALE = {"exclude": 10.0, "change": 1.0}
DEMOTION = 2.0  # of a changed recipe itself
# Above all that shared attributes can add to a recipe that lacks the rarest of them.
FILTER_WEIGHT = 12.0

_RAREST = 2.0  # the rarest shared attribute is the likeliest cause, so it outweighs the others
_OTHERS_TOGETHER = 0.9
_OTHERS_COUNTED = 4
TOO_COMMON = 0.4  # of the catalogue
_FULLY_RARE = 0.04
_COMPARED_WITH = 20  # earlier rejections in the slot
_CHANGES_REMEMBERED_DAYS = 28


class Attribute(NamedTuple):
    share: float  # of the catalogue that has it
    main_food: bool


@dataclass(frozen=True)
class Rejection:
    kind: str  # "exclude" or "change"
    slot: str
    date: date
    attributes: Mapping[str, Attribute]


@dataclass(frozen=True)
class Weight:
    kind: str  # "exclude", "change", "demote" or "filter"
    slot: str
    subject: str  # an attribute, a recipe id or a filter
    value: float  # today
    days_left: int | None  # None: lasting


def rarity(share: float) -> float:
    """0 for what most dishes have, rising to 1."""
    steps = math.log(TOO_COMMON / max(share, 1e-9)) / math.log(TOO_COMMON / _FULLY_RARE)
    return min(1.0, max(0.0, steps))


def decay(dates: Sequence[date], today: date) -> tuple[float, int | None]:
    """The part of a weight that is left, and its days left, from the dates it was earned on.

    It falls to zero in seven equal daily steps. Each repeat before then adds seven more.
    """
    run: list[date] = []
    for day in sorted(dates):
        alive = run and (day - run[-1]).days < DECAY_DAYS * len(run)
        run = [*run, day] if alive else [day]
        if len(set(run)) >= LASTING_AFTER_DAYS:
            return 1.0, None
    duration = DECAY_DAYS * len(run)
    left = min(duration, max(0, duration - (today - run[-1]).days))
    return left / duration, left


def lessons(rejection: Rejection, earlier: Sequence[Rejection]) -> dict[str, float]:
    """The attributes that a rejected dish shares with any earlier one, and their strengths."""
    shared: dict[str, float] = {}
    for other in earlier:
        for token in rejection.attributes.keys() & other.attributes.keys():
            own = rejection.attributes[token]
            # Eggs are common, but two dishes that are mostly egg still say "no eggs".
            central = own.main_food and other.attributes[token].main_food
            shared[token] = max(shared.get(token, 0), 1.0 if central else rarity(own.share))
    telling = [token for token in shared if shared[token] > 0]
    if not telling:
        return {}
    rarest = min(telling, key=lambda token: (rejection.attributes[token].share, token))
    others = sorted(set(telling) - {rarest}, key=lambda t: (-shared[t], t))[:_OTHERS_COUNTED]
    scale = _OTHERS_TOGETHER / max(1.0, sum(shared[token] for token in others))
    return {rarest: _RAREST} | {token: shared[token] * scale for token in others}


def attribute_weights(rejections: Iterable[Rejection], today: date) -> list[Weight]:
    """From rejections in the order they were made."""
    made: defaultdict[tuple[str, str], list[Rejection]] = defaultdict(list)
    earned: defaultdict[tuple[str, str, str], list[tuple[date, float]]] = defaultdict(list)
    for rejection in rejections:
        kind, slot = rejection.kind, rejection.slot
        earlier = [
            other
            for other in made[kind, slot][-_COMPARED_WITH:]
            if kind == "exclude" or (rejection.date - other.date).days <= _CHANGES_REMEMBERED_DAYS
        ]
        for token, strength in lessons(rejection, earlier).items():
            earned[kind, slot, token].append((rejection.date, -strength * SCALE[kind]))
        made[kind, slot].append(rejection)
    return decayed(earned, today)


def decayed(
    earned: Mapping[tuple[str, str, str], Sequence[tuple[date, float]]], today: date
) -> list[Weight]:
    """The weights that still hold, from when each (kind, slot, subject) was earned and how much."""
    found = []
    for key, events in earned.items():
        part, days_left = decay([day for day, _ in events], today)
        if part > 0:
            found.append(Weight(*key, part * max((size for _, size in events), key=abs), days_left))
    return found
