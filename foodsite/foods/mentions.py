"""Foods that a title or step names and the ingredient list does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise

from foodsite.foods.food import Food
from foodsite.foods.hints import hinted, hinted_by_title, is_left_out
from foodsite.foods.lexicon import MEANINGS, Kind, family_set, word_set, word_sets
from foodsite.foods.lines import Reading
from foodsite.foods.listing import Listing
from foodsite.foods.names import Name, Names
from foodsite.foods.prose import STOP, Prose, clause_before, is_denied
from foodsite.foods.qualifiers import qualify

_MADE = word_set("prose", "made")
_MADE_OR_SERVED = word_set("prose", "made_or_served")
_MEATS = word_set("prose", "meats")
_SERVING = word_set("prose", "serving")
_LIKENESS = word_set("prose", "likeness")
_LIKENED = word_set("prose", "likened")
_COMPARING = word_set("prose", "comparing")
_UTENSILS = word_set("prose", "utensils")
_UTENSILS_OF = word_sets("utensils")
_BOUGHT = word_set("prose", "bought")
_OFFERING = frozenset({"or", "and", "use", "with", "any", "some", "substitute", "try"})
_ALREADY_THERE = frozenset({"juice", "vegetable", "veggy", "marinade", "dripping", "spice"})
_AFTER_A_NOUN = word_set("prose", "after_a_noun") | {STOP}
_FINISHING = frozenset({"brush", "dust", "serve", "glaze"})
_SAUCES = frozenset({"sauce", "dressing"})
_THICKENING = frozenset({"wheat", "gluten"})
_DISHES = family_set("prose", "dishes")
_BREAKS = frozenset({STOP, "with", "in", "on", "over", "for", "and"})
_NOT_COMPARED = frozenset({"range", "a", "an", "the", "one", "you"})
_ORDINARY = word_set("alternatives", "ordinary")
_SWAPPED = frozenset({"milk", "cream", "flour", "yogurt"})
_BEFORE_A_VERB = frozenset({STOP, "and", "then", "to", "bowl", "mixer", "lightly"})

_EARLY_WORDS = 500  # water this early in the steps is where a stock comes from

Spans = Iterator[tuple[int, int, Name]]


class MentionFinder:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.endings = frozenset(words[-1] for words in names.by_words)

    def unlisted(self, prose: Prose, readings: Sequence[Reading]) -> list[Food]:
        listing = Listing(readings)
        found: list[Food] = []
        dish_words: set[str] = set()
        for title in (prose.title, *prose.headings):
            found += self._in_title(title, listing, dish_words)
            found += hinted_by_title(title, listing, self.names)
        steps = prose.steps
        for start, end, name in self._names(steps, listing):
            short_for_dish = name.words[-1] in dish_words and dish_words.issuperset(name.words)
            if not short_for_dish and _adds_a_food(steps, start, end, name, listing):
                food = self._qualified(steps, start, name)
                found.append(_for_certain(food) if listing.could_make(name) else food)
        for words in (prose.title, steps, *prose.headings):
            found += hinted(words, listing, self.names)
        return list(dict.fromkeys(found))

    def _in_title(self, title: list[str], listing: Listing, dish_words: set[str]) -> list[Food]:
        found = []
        for start, end, name in self._names(title, listing):
            if _is_the_dish(title, end, name) and not listing.lacks_the_base(name.food):
                dish_words.update(name.words, title)
                # Starch thickens as well as flour, so a gravy with no wheat lacks nothing.
                known_for = name.food.family in _SAUCES and name.food.contains - _THICKENING
                if known_for and is_left_out(name.food, title, listing):
                    found.append(_for_certain(name.food))
                found += self._in_title([*title[start : end - 1], "x"], listing, dish_words)
            elif _adds_a_food(title, start, end, name, listing):
                food = self._qualified(title, start, name)
                # A sauce or cake that a title names is most likely made from the listed foods.
                made = food.family in _DISHES or any(f.family == food.family for f in listing.foods)
                found.append(_for_certain(food) if made else food)
        return found

    def _names(self, words: list[str], listing: Listing) -> Spans:
        endings, term_ending_at, listed = self.endings, self.names.term_ending_at, listing.foods
        start = len(words)
        for last in reversed([at for at, word in enumerate(words) if word in endings]):
            if last < start and (term := term_ending_at(words, last)):
                start = last + 1 - term.length
                name = term.name
                if name and name.food not in listed and term.kind in (Kind.FOOD, Kind.PART):
                    yield start, last + 1, name

    def _qualified(self, words: list[str], start: int, name: Name) -> Food:
        for length in (2, 1):
            kind, state = MEANINGS.get(tuple(words[max(0, start - length) : start]), (None, ""))
            if kind is Kind.STATE and "or" not in words[max(0, start - 3) : start]:
                return qualify(name, frozenset({state}), self.names)[0]
        return name.food


@lru_cache(maxsize=4096)
def _for_certain(food: Food) -> Food:
    return replace(food, may_contain=frozenset())


def _is_the_dish(title: list[str], end: int, name: Name) -> bool:
    """Whether the name is what the recipe makes, rather than something put into it."""
    first = 2 if title[:2] == ["for", "the"] else 0
    ends_title = end == len(title) or title[end] in _BREAKS or title[end] == "recipe"
    return (
        ends_title and name.food.family in _DISHES and _BREAKS.isdisjoint(islice(title, first, end))
    )


def _adds_a_food(words: list[str], start: int, end: int, name: Name, listing: Listing) -> bool:
    word = words[start] if end - start == 1 else ""
    clause = clause_before(words, start)
    previous = clause[-1] if clause else STOP
    following = words[end] if end < len(words) else STOP
    if word in _MADE:
        bought = _is_from_outside(clause, words, end) and not listing.covers(name, False)
        meant = previous == "with" or (word == "meat" and "brown" in clause)
        return bought or (word in _MEATS and meant and not listing.has_meat())
    if is_denied(clause) or _is_a_likeness(clause, words, end):
        return False
    if following in _UTENSILS and _names_a_utensil(word, following, name.food):
        return False
    if word in ("stock", "broth") and previous == "the" and "water" in words[:_EARLY_WORDS]:
        return False
    if word == "cream" and previous in _BEFORE_A_VERB and _is_creaming(words, end):
        return not listing.has_fat() and not listing.covers(name, False)
    if word in _SWAPPED and word in clause[-3:-1] and {"and", "with", "or"} & set(clause[-2:]):
        return True  # "coconut milk and milk"
    if _is_from_outside(clause, words, end):
        return True
    if word in _MADE_OR_SERVED:
        served = not _SERVING.isdisjoint(clause) and previous != "the"
        served = served or previous in ("crushed", "crumbled") or clause[-2:] == ["slice", "of"]
        verb = previous in _BEFORE_A_VERB and following not in (STOP, "or", "and")
        if verb or not (served or listing.lacks_the_base(name.food)):
            return False
    if word in _SWAPPED and previous == "with" and not _FINISHING.isdisjoint(clause):
        return not listing.claims_for(word)  # "dust with flour" need not mean the rice flour
    if previous == "or" and word and name.food.family != "stock" and not listing.names_a(word):
        return True  # "tortilla chips or crackers"
    definite = previous == "the" and not (word == "butter" and _has_another_butter(words, listing))
    return previous in _ORDINARY or not listing.covers(name, definite)


def _is_from_outside(clause: list[str], words: list[str], end: int) -> bool:
    """Whether the cook is to find it: "bottled dressing", "other nuts", "bread of your choice"."""
    if words[end : end + 1] == ["of"] and "choice" in words[end + 1 : end + 3]:
        return True
    if clause[-1:] == ["other"] or clause[-1:] == ["any"]:
        return words[end - 1] not in _ALREADY_THERE and _OFFERING.issuperset(clause[-2:-1])
    return not _BOUGHT.isdisjoint(clause[-1:])


def _is_a_likeness(clause: list[str], words: list[str], end: int) -> bool:
    """ "The size of a walnut" and "walnut-sized" are; "a walnut-size knob of butter" is butter."""
    if not _LIKENESS.isdisjoint(clause[-3:]):
        return True
    if not _LIKENED.isdisjoint(clause):
        lead = [word for word in clause[-4:] if word not in ("a", "an", "the")]
        if any(a in _LIKENED and b in ("of", "like") for a, b in pairwise(lead[-3:])):
            return True
    following, beyond = [*words[end : end + 2], STOP, STOP][:2]
    if following in ("like", "less"):
        return beyond in _LIKENED
    return following in _COMPARING and beyond not in _NOT_COMPARED


def _names_a_utensil(word: str, following: str, food: Food) -> bool:
    """ "A butter knife" does, and "butter pan" does not."""
    if word in _UTENSILS_OF:
        return following in _UTENSILS_OF[word]
    return food.family in _DISHES or not food.contains


def _has_another_butter(words: list[str], listing: Listing) -> bool:
    """Steps that say "peanut butter" in one place mean the dairy kind by "the butter"."""
    kinds = {name[-2] for r in listing.readings for name in r.names if name[1:][-1:] == ("butter",)}
    return any(first in kinds and second == "butter" for first, second in pairwise(words))


def _is_creaming(words: list[str], end: int) -> bool:
    """ "Cream the margarine" has an object or an adverb; "milk and cream into the pan" has not."""
    return end < len(words) and words[end] not in _AFTER_A_NOUN
