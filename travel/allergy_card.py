"""A card to hand to a waiter: what one eater cannot have, in English and the local language."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foodsite.accounts.health.bars import Bars, bars_for
from foodsite.accounts.models import Eater
from foodsite.foods.foodtable import load_table
from foodsite.foods.vocabulary import ALLERGENS
from foodsite.recipes.wording import spoken

_RULED_OUT = {
    "vegetarian": ("meat", "seafood"),
    "vegan": ("meat", "seafood", "eggs", "milk", "honey"),
    "pescatarian": ("meat",),
    "no_pork": ("pork",),
    "no_alcohol": ("alcohol",),
    "alcoholic_drink": (),  # ordered by the glass, so no kitchen needs to know
}


class Phrase(NamedTuple):
    english: str
    local: str  # empty where we have no translation


@dataclass(frozen=True)
class AllergyCard:
    name: str
    sections: list[tuple[Phrase, list[Phrase]]]
    plea: Phrase
    language: str  # a BCP 47 tag; empty for a card in English alone
    language_name: str

    @property
    def has_gaps(self) -> bool:
        return any(not item.local for _, items in self.sections for item in items)


@cache
def phrasebook() -> dict[str, dict[str, str]]:
    path = Path(__file__).with_name("phrases.toml")
    languages = tomllib.loads(path.read_text(encoding="utf-8"))
    keys = languages.pop("keys")
    return {
        tag: dict(zip(keys, " ".join(text.split()).split(" | "), strict=True))
        for tag, text in languages.items()
    }


def allergy_cards(household: Sequence[Eater], language: str) -> list[AllergyCard]:
    language = "" if language == "en" else language
    cards = (_card(eater.name, bars_for([eater.profile]), language) for eater in household)
    return [card for card in cards if card.sections]


def _card(name: str, bars: Bars, language: str) -> AllergyCard:
    english, local = phrasebook()["en"], phrasebook().get(language, {})

    def phrase(key: str) -> Phrase:
        food = load_table().foods.get(key)
        words = english.get(key) or (food.uk if food else spoken(key)).capitalize()
        return Phrase(words, local.get(key, ""))

    rules = sorted((bars.diets - {"low_carb"}) | (bars.flags - Bars().flags))
    refused = dict.fromkeys(key for rule in rules for key in _RULED_OUT.get(rule, (rule,)))
    if bars.allergens >= {"peanuts", "tree_nuts"}:  # "no whole nuts" would invite ground ones
        refused.pop("whole_nuts", None)
    sections = {
        "allergic": [phrase(key) for key in ALLERGENS if key in bars.allergens],
        "cannot_eat": [phrase(key) for key in sorted(bars.avoided)],
        "do_not_eat": [phrase(key) for key in refused if key not in bars.allergens],
    }
    return AllergyCard(
        name,
        [(phrase(heading), items) for heading, items in sections.items() if items],
        phrase("plea"),
        language,
        local.get("language", ""),
    )
