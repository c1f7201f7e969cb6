"""The food table: every food by key and by name, with administrators' edits on top."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from foodsite.foods.entries import FIGURES, Entry, entry_problems, read_entries, table_files
from foodsite.foods.food import Food, make_food
from foodsite.foods.names import Names

__all__ = ["Food", "FoodTable", "load_table"]

# Raise this when a change to the code alters results, so that stored recipes are derived again.
ENGINE_REVISION = 6

# A food made of one of these families, with no member named, may hold any member.
_ANY_MEMBER = frozenset({
    "allium", "apple_pear", "berry", "citrus", "dried_fruit", "lentil", "melon", "seed",
    "stone_fruit", "tree_nut", "tropical_fruit", "grape", "olive", "coconut", "corn", "pepper",
    "chilli", "potato", "eggplant", "mushroom", "chickpea",
})  # fmt: skip


class FoodTable:
    def __init__(
        self, entries: Mapping[str, Entry], version: str, aliases: Mapping[str, str] | None = None
    ) -> None:
        self.entries = entries
        self.version = version
        self.aliases = dict(aliases or {})
        self.foods = {key: make_food(key, entry) for key, entry in entries.items()}
        self._traces: dict[str, frozenset[str]] = {}

    @cached_property
    def names(self) -> Names:
        return Names(self.foods, self.aliases)

    @cached_property
    def families(self) -> dict[str, list[Food]]:
        families: dict[str, list[Food]] = {}
        for food in self.foods.values():
            families.setdefault(food.family, []).append(food)
        return dict(sorted(families.items()))

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each food's row in arrays over the table."""
        return {key: row for row, key in enumerate(self.foods)}

    def find(self, name: str) -> Food | None:
        """The food with exactly this name or alias, whatever its case, accents or plural."""
        return self.foods.get(name) or self.names.find(name)

    def traces(self, key: str) -> frozenset[str]:
        """A food, all that it is made of, and their families as "family:<name>"."""
        if key not in self._traces:
            found: set[str] = set()
            waiting = [key]
            while waiting:
                part = waiting.pop()
                if part not in found and (food := self.foods.get(part)):
                    waiting += [f"family:{food.family}", *food.made_of, *self._unnamed(food)]
                found.add(part)
            self._traces[key] = frozenset(found)
        return self._traces[key]

    def _unnamed(self, food: Food) -> list[str]:
        """The strawberry that mixed jam may be made of."""
        named = {self.foods[part].family for part in food.made_of if part in self.foods}
        families = {part.removeprefix("family:") for part in food.made_of if ":" in part}
        return [
            member.key
            for family in (families & _ANY_MEMBER) - named - {food.family}
            for member in self.families.get(family, ())
            if not member.made_of
        ]

    def with_edits(
        self, foods: Mapping[str, dict[str, Any]], aliases: Mapping[str, str]
    ) -> FoodTable:
        """A new table with foods added, or their fields replaced, and with more names.

        An alias may be a whole line. Raises ValueError, naming the fault, for an unsound edit.
        """
        if not foods and not aliases:
            return self
        entries = dict(self.entries)
        for key, entry in foods.items():
            if problem := next(entry_problems(entry), None):
                raise ValueError(f"{key}: {problem}")
            entries[key] = {**entries.get(key, {}), **entry}
        for alias, key in aliases.items():
            if key not in entries:
                raise ValueError(f"{alias}: there is no food called {key!r}")
        edits = json.dumps([self.version, dict(foods), dict(aliases)], sort_keys=True, default=list)
        return FoodTable(entries, _short_hash(edits.encode()), {**self.aliases, **aliases})


@cache
def load_table() -> FoodTable:
    files = [*table_files(), *sorted(FIGURES.glob("*.csv")), Path(__file__).parent / "lexicon.toml"]
    content = b"".join(path.read_bytes() for path in files)
    return FoodTable(read_entries()[0], _short_hash(b"%d" % ENGINE_REVISION + content))


def _short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
