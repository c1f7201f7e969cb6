"""What must never be on someone's plate."""

from collections.abc import Iterable
from dataclasses import dataclass

from foodsite.accounts.health.profile import HealthProfile
from foodsite.accounts.health.rules import FOOD_RULES

_FLAGS_FOR_EVERYONE = frozenset(rule.flag for rule in FOOD_RULES if rule.who == "everyone")


@dataclass(frozen=True)
class Bars:
    allergens: frozenset[str] = frozenset()
    diets: frozenset[str] = frozenset()
    avoided: frozenset[str] = frozenset()
    flags: frozenset[str] = _FLAGS_FOR_EVERYONE
    snack_flags: frozenset[str] = frozenset()
    allow_abridged: bool = False
    need_amounts: bool = False

    @property
    def has_allergy(self) -> bool:
        return bool(self.allergens or self.avoided)

    @property
    def needs_checked(self) -> bool:
        """An unrecognised line could be anything, so any personal bar rules its recipe out."""
        return bool(self.has_allergy or self.diets or self.flags - _FLAGS_FOR_EVERYONE)


def bars_for(
    profiles: Iterable[HealthProfile], *, allow_abridged: bool = False, need_amounts: bool = False
) -> Bars:
    """The bars of everyone who shares a dish."""
    allergens: set[str] = set()
    diets: set[str] = set()
    avoided: set[str] = set()
    situation = {"everyone"}
    for profile in profiles:
        allergens.update(profile.allergens)
        avoided.update(profile.avoided)
        situation |= profile.situation | ({"child"} if profile.child else set())
        diets.update(
            set(profile.diets) - ({"low_carb"} if "insulin" in profile.situation else set())
        )
    applying = [rule for rule in FOOD_RULES if rule.who in situation]
    return Bars(
        frozenset(allergens),
        frozenset(diets),
        frozenset(avoided),
        frozenset(rule.flag for rule in applying if not rule.snacks_only),
        frozenset(rule.flag for rule in applying if rule.snacks_only),
        allow_abridged,
        need_amounts,
    )
