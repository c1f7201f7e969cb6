"""Finding the foods and other known words in a run of tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from foodsite.foods.food import Food
from foodsite.foods.lexicon import MEANINGS, Kind, Words
from foodsite.foods.words import clean, number, tokens

_PUNCTUATION = frozenset(',():-/"')
_PIECES = frozenset({"slice", "piece", "loaf", "cube", "wedge", "chunk", "strip", "sprig"})
_PLANTS = frozenset({"vegetable", "fruit", "mushroom"})
_AS_GROWN = _PLANTS | {"legume", "nut", "meat", "seafood"}
_TERM = ""  # the key under which a node of the tree holds its term


@dataclass(slots=True, eq=False)
class Name:
    words: Words
    food: Food
    states: frozenset[str]  # "dried", "gluten_free": those that the name itself holds
    base: Food  # what the name means without its states
    state_words: int  # how many of its first words those take up


@dataclass(slots=True)
class Term:
    kind: Kind
    value: str = ""
    name: Name | None = None  # also set on a word, such as "clove", that may be a food
    length: int = 1


_UNKNOWN, _NUMBER = Term(Kind.UNKNOWN), Term(Kind.NUMBER)


class Names:
    """Every name, in a tree read from the last word back, since English ends on the head noun.

    So "fresh coconut milk" is coconut milk, even though "fresh coconut" is also a name.
    """

    def __init__(self, foods: Mapping[str, Food], aliases: Mapping[str, str]) -> None:
        self.clashes: list[str] = []
        spellings = self._spellings(foods)
        for alias, key in aliases.items():
            if words := _without_amount(tokens(clean(alias))):
                spellings[words] = foods[key]
        self.by_words = {words: _name(words, spellings) for words in spellings}
        self.variants: dict[str, list[Name]] = {}
        self.tree: dict[str, Any] = {}
        for words, (kind, value) in MEANINGS.items():
            self._plant(words, Term(kind, value, self.by_words.get(words), len(words)))
        for words, name in self.by_words.items():
            if name.states:
                self.variants.setdefault(name.base.key, []).append(name)
            if _wins_over_lexicon(name) and not _only_adds_a_measure(name, spellings):
                self._plant(words, Term(Kind.FOOD, name=name, length=len(words)))

    def find(self, text: str) -> Food | None:
        name = self.by_words.get(tokens(clean(text)))
        return name.food if name else None

    def flavours(self, name: Name) -> list[Food]:
        """The plants within the name of a made food: the strawberry of "strawberry jelly"."""
        if name.food.group in _AS_GROWN or name.food.family == "herb":
            return []
        inner = filter(None, (self.by_words.get((word,)) for word in name.words))
        return [part.food for part in inner if part.food.group in _PLANTS]

    def term_ending_at(self, words: Sequence[str], last: int) -> Term | None:
        """The longest known run of words that ends at this one."""
        node, term = self.tree, None
        while last >= 0 and (node := node.get(words[last])):  # type: ignore[assignment]
            term = node.get(_TERM, term)
            last -= 1
        return term

    def terms(self, words: Sequence[str]) -> list[tuple[int, Term]]:
        """All the words as terms, in reading order, each with the place of its first word."""
        found = []
        end = len(words)
        while end:
            term = self.term_ending_at(words, end - 1)
            if term is None:
                term = _UNKNOWN if number(words[end - 1]) is None else _NUMBER
            end -= term.length
            found.append((end, term))
        found.reverse()
        return found

    def _plant(self, words: Words, term: Term) -> None:
        node = self.tree
        for word in reversed(words):
            node = node.setdefault(word, {})
        node[_TERM] = term

    def _spellings(self, foods: Mapping[str, Food]) -> dict[Words, Food]:
        """Keys outrank aliases, which outrank translations, since two foods may share one."""
        spellings: dict[Words, Food] = {}
        named = [(food.key, food) for food in foods.values()]
        named += [(alias, food) for food in foods.values() for alias in food.aliases]
        for text, food in named:
            owner = spellings.setdefault(tokens(text), food)
            if owner is not food:
                self.clashes.append(f"{food.key}: {text!r} already names {owner.key}")
        for food in foods.values():
            spellings.setdefault(tokens(food.uk), food)
            spellings.setdefault(tokens(food.it), food)
        for words, food in list(spellings.items()):
            if not _PUNCTUATION.isdisjoint(words):
                spellings.setdefault(tuple(w for w in words if w not in _PUNCTUATION), food)
        spellings.pop((), None)
        return spellings


def _kind(*words: str) -> Kind | None:
    return MEANINGS[words][0] if words in MEANINGS else None


def _without_amount(words: Words) -> Words:
    """An alias made from a whole line should hold for any amount of it."""
    start = 0
    while start < len(words) - 1 and (
        number(words[start]) is not None or (start and _kind(words[start]) is Kind.UNIT)
    ):
        start += 1
    return words[start:]


def _name(words: Words, spellings: Mapping[Words, Food]) -> Name:
    states, rest = set(), words
    while span := next((n for n in (3, 2, 1) if _kind(*rest[:n]) is Kind.STATE), 0):
        states.add(MEANINGS[rest[:span]][1])
        rest = rest[span:]
    food = spellings[words]
    return Name(words, food, frozenset(states), spellings.get(rest, food), len(words) - len(rest))


def _wins_over_lexicon(name: Name) -> bool:
    """A word such as "wrap" is always the food, if passing over it could hide something."""
    kind = _kind(*name.words)
    hazardous = name.food.contains or name.food.flags & {"meat", "seafood", "animal", "alcohol"}
    return kind is None or bool(hazardous and kind in (Kind.PLAIN, Kind.SHAPE))


def _only_adds_a_measure(name: Name, spellings: Mapping[Words, Food]) -> bool:
    """Read as one name, "large egg" would lose its size, and "rye bread slices" their rye."""
    words = name.words
    if len(words) < 2:
        return False
    if _kind(words[0]) in (Kind.UNIT, Kind.SIZE):
        rest = words[2:] if words[1] in ("of", "di", "d") else words[1:]
        return spellings.get(rest) is name.food
    return words[-1] in _PIECES and not name.states and spellings.get(words[:-1]) is name.food
