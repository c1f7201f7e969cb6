"""Foods that a title or step means without naming them: "a buttered dish", "carbonara"."""

from collections.abc import Iterator

from foodsite.foods.food import Food
from foodsite.foods.lexicon import Words, entries, phrase_map, word_set
from foodsite.foods.listing import Listing
from foodsite.foods.names import Names
from foodsite.foods.prose import clause_before, is_denied

_ANYWHERE = phrase_map("prose_implies")
_IN_A_TITLE = phrase_map("title_implies")
_MAKINGS = {
    word: (key, entry["made_from"]) for key, entry in entries("makings") for word in entry["words"]
}
_CLAIMING = word_set("prose", "claiming")
_PLACING = word_set("prose", "placing")
_SHAPING = word_set("prose", "shaping")
_BEFORE_A_NOUN = word_set("prose", "before_a_noun")
_STAND_INS = frozenset({"soy", "plant_milk", "meat_substitute", "coconut"})
_UTENSILS = word_set("prose", "utensils") | {"bag", "cup", "stick", "veg"}
_SIGNS = frozenset({*_ANYWHERE, *_MAKINGS})


def hinted(words: list[str], listing: Listing, names: Names) -> Iterator[Food]:
    for word in sorted(_SIGNS.intersection(words)):
        if word in _MAKINGS and not (
            listing.has_any(_MAKINGS[word][1]) or listing.explains((word,))
        ):
            served = any(_is_served(words, at, names) for at in _places(words, word))
            if served and (food := names.find(_MAKINGS[word][0])):
                yield food
        for phrase, key in _ANYWHERE.get(word, ()):
            said = all(part in words for part in phrase) and _says(words, phrase, names)
            if said and not listing.explains(phrase):
                name = names.by_words[key]
                if not (listing.covers(name, False) or listing.has_a_kind_of(name.food)):
                    yield name.food


def hinted_by_title(title: list[str], listing: Listing, names: Names) -> Iterator[Food]:
    """What a dish is known for, where the list has nothing of the kind."""
    for word in title:
        for phrase, key in _IN_A_TITLE.get(word, ()):
            food = names.by_words[key].food
            if _says(title, phrase, names) and is_left_out(food, title, listing):
                yield food


def is_left_out(food: Food, title: list[str], listing: Listing) -> bool:
    """Whether the list has none of a dish's usual allergens, and nothing says that is meant."""
    usual = food.contains
    if not usual or any(usual & other.allergens for other in listing.foods):
        return False
    if "meat" in food.flags or ("animal" in food.flags and listing.has_any(_STAND_INS)):
        return False
    return _CLAIMING.isdisjoint(title) and not listing.has_a_claim()


def _places(words: list[str], word: str) -> Iterator[int]:
    return (at for at, other in enumerate(words) if other == word)


def _says(words: list[str], phrase: Words, names: Names) -> bool:
    """Whether the phrase stands by itself, as "soy" does not in "soy milk" or "soy-free"."""
    for at in _places(words, phrase[-1]):
        start, after = at + 1 - len(phrase), words[at + 1 : at + 4]
        free = after[:1] == ["free"] or after[::2] == ["and", "free"]  # "gluten and sugar free"
        if tuple(words[start : at + 1]) != phrase or free:
            continue
        longer = [(*phrase, *after[:length]) for length in (1, 2) if len(after) >= length]
        longer += [(words[start - 1], *phrase)] if start else []
        named = any(other in names.by_words for other in longer)
        if not named and not is_denied(clause_before(words, start)):
            return True
    return False


def _is_served(words: list[str], at: int, names: Names) -> bool:
    """ "Pile into buns" is, but not "shape into burgers" or "with roast potatoes"."""
    following = tuple(words[at + 1 : at + 2])
    if following in names.by_words or not _UTENSILS.isdisjoint(following):
        return False
    clause = [word for word in clause_before(words, at) if word not in _BEFORE_A_NOUN]
    if words[at] == "crumb" and tuple(clause[-1:]) in names.by_words:
        return True  # "anchovy crumbs"
    leading = clause if clause[-1:] in (["and"], ["or"]) and "serve" in clause else clause[-1:]
    placed = not _PLACING.isdisjoint(leading) or clause[-2:] == ["on", "to"]
    return placed and _SHAPING.isdisjoint(clause)
