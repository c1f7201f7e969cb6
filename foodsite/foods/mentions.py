"""Foods that a title or step names and the ingredient list does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from foodsite.foods.food import Food
from foodsite.foods.lexicon import MEANINGS, Kind, describes, family_set, word_map, word_set
from foodsite.foods.lines import Reading
from foodsite.foods.names import Name, Names
from foodsite.foods.prose import STOP, Prose
from foodsite.foods.qualifiers import CLAIMS, qualify

_MADE = word_set("prose", "made")
_MADE_OR_SERVED = word_set("prose", "made_or_served")
_MEATS = word_set("prose", "meats")
_SERVING = word_set("prose", "serving")
_NEGATING = word_set("prose", "negating")
_LIKENESS = word_set("prose", "likeness")
_LIKENED = word_set("prose", "likened")
_COMPARING = word_set("prose", "comparing")
_UTENSILS = word_set("prose", "utensils")
_WITH_A_UTENSIL = word_set("prose", "with_a_utensil")
_IMPLIED = word_map("prose_implies")
_TREATED = word_set("prose", "heating") | {"seasoned"}
_DISHES = family_set("prose", "dishes")
_BREAKS = frozenset({STOP, "with", "in", "on", "over", "for", "and"})
_BASES = frozenset({"bread", "pastry", "cake", "cracker", "cereal", "starch"})
_NOT_COMPARED = frozenset({"range", "a", "an", "the", "one", "you"})
_ORDINARY = word_set("alternatives", "ordinary")
_MARKS = frozenset({"meat", "alcohol"})
_ONLY_THEMSELVES = frozenset({"beef", "lamb", "pork", "chicken", "duck", "wine"})
_SWAPPED = frozenset({"milk", "cream", "flour", "yogurt"})
_BEFORE_A_VERB = frozenset({STOP, "and", "then", "to", "bowl", "mixer", "lightly"})

_EARLY_WORDS = 500  # water this early in the steps is where a stock comes from

Spans = Iterator[tuple[int, int, Name]]


class MentionFinder:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.endings = frozenset(words[-1] for words in names.by_words)

    def unlisted(self, prose: Prose, readings: Sequence[Reading]) -> list[Food]:
        listing = _Listing(readings)
        found: list[Food] = []
        dish_words: set[str] = set()
        for title in (prose.title, *prose.headings):
            found += self._in_title(title, listing, dish_words)
        steps = prose.steps
        for start, end, name in self._names(steps, listing):
            short_for_dish = name.words[-1] in dish_words and dish_words.issuperset(name.words)
            if not short_for_dish and _adds_a_food(steps, start, end, name, listing):
                food = self._qualified(steps, start, name)
                found.append(_for_certain(food) if listing.could_make(name) else food)
        for words in (prose.title, steps, *prose.headings):
            if not _IMPLIED.keys().isdisjoint(words):
                found += self._implied(words, listing)
        return list(dict.fromkeys(found))

    def _implied(self, words: list[str], listing: "_Listing") -> Iterator[Food]:
        """The butter of "a buttered dish", unless the list has some kind of it already."""
        for at, word in enumerate(words):
            if word not in _IMPLIED or words[at + 1 : at + 2] == ["free"]:
                continue
            name = self.names.by_words[tuple(_IMPLIED[word].split())]
            listed = any(name.food.contains & food.contains for food in listing.foods)
            if not (listed or listing.covers(name, False) or listing.says(word)):
                yield name.food

    def _in_title(self, title: list[str], listing: "_Listing", dish_words: set[str]) -> list[Food]:
        found = []
        for start, end, name in self._names(title, listing):
            if _is_the_dish(title, end, name) and not listing.lacks_the_base(name.food):
                dish_words.update(name.words, title)
                found += self._in_title([*title[start : end - 1], "x"], listing, dish_words)
            elif _adds_a_food(title, start, end, name, listing):
                food = self._qualified(title, start, name)
                # A sauce or cake that a title names is most likely made from the listed foods.
                made = food.family in _DISHES or any(f.family == food.family for f in listing.foods)
                found.append(_for_certain(food) if made else food)
        return found

    def _names(self, words: list[str], listing: "_Listing") -> Spans:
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


class _Listing:
    """What the ingredient list already accounts for."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = readings
        self.foods = {food for reading in readings for food in reading.foods}
        self._covered: dict[tuple[Name, bool], bool] = {}

    def covers(self, name: Name, definite: bool) -> bool:
        """Whether the name is short for something listed, as "the noodles" is."""
        if (name, definite) not in self._covered:
            self._covered[name, definite] = self._covers(name, definite)
        return self._covered[name, definite]

    def _covers(self, name: Name, definite: bool) -> bool:
        wanted = name.words[name.state_words :] or name.words
        if len(wanted) == 2 and wanted[0] in _TREATED:
            wanted = wanted[1:]
        head = wanted[-1]
        lines = [reading for reading in self.readings if head in reading.words]
        if len(wanted) > 1:
            return any(reading.line.recognised and _holds(reading, name) for reading in lines)
        if head == "butter":
            # Beside peanut butter, a bare "butter" is the dairy kind unless it is "the butter".
            return any(
                line.states & CLAIMS or (definite and _ends_in(line, head)) for line in lines
            )
        if any(_ends_in(reading, head) or _holds(reading, name) for reading in lines):
            return True
        return any(describes(head, food) or food.key.endswith(f" {head}") for food in self.foods)

    def has_meat(self) -> bool:
        return any(
            f.group in ("meat", "seafood") or f.family == "meat_substitute" for f in self.foods
        )

    def has_fat(self) -> bool:
        return any(f.group in ("oil", "dairy", "nut") or f.family == "butter" for f in self.foods)

    def says(self, word: str) -> bool:
        return any(word in reading.words for reading in self.readings)

    def could_make(self, name: Name) -> bool:
        """Whether this is a "cheese sauce" in a recipe that lists cheese."""
        *parts, head = name.words
        return head in _MADE and bool(parts) and all(map(self._has, parts))

    def lacks_the_base(self, food: Food) -> bool:
        """Whether this is a bread or crust that the listed foods could not make."""
        return food.family in ("bread", "pastry") and not any(
            other.family in _BASES or other.group in ("staple", "nut") or "flour" in other.key
            for other in self.foods
            if food.family == "bread" or other.family not in ("rice", "pasta", "noodle")
        )

    def _has(self, word: str) -> bool:
        return any(word in food.key or describes(word, food) for food in self.foods)


def _ends_in(reading: Reading, word: str) -> bool:
    """ "The flour" may be almond flour, but "the egg" is never egg-free mayonnaise."""
    return any(words[-1] == word for words in reading.names)


def _holds(reading: Reading, name: Name) -> bool:
    """Whether a listed food has all the name's words: "the oyster" of oyster mushrooms does."""
    wanted = name.words[name.state_words :]
    named = any(all(word in words for word in wanted) for words in reading.names)
    if not named:
        return any(food.key == name.food.key for food in reading.foods)
    ends_alike = _ends_in(reading, name.words[-1])
    # Beef tomatoes are no "beef", and wine vinegar is no "wine".
    marks = name.food.flags & _MARKS if name.food.family in _ONLY_THEMSELVES else frozenset()
    return ends_alike or any(
        name.food.contains <= food.allergens and marks <= food.flags for food in reading.foods
    )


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


def _adds_a_food(words: list[str], start: int, end: int, name: Name, listing: _Listing) -> bool:
    word = words[start] if end - start == 1 else ""
    clause = words[max(0, start - 6) : start]
    while STOP in clause:
        clause = clause[clause.index(STOP) + 1 :]
    previous = clause[-1] if clause else STOP
    following = words[end] if end < len(words) else STOP
    if word in _MADE:
        bought = previous in ("favorite", "favourite") and not listing.covers(name, False)
        meant = previous == "with" or (word == "meat" and "brown" in clause)
        return bought or (word in _MEATS and meant and not listing.has_meat())
    if (previous in _NEGATING and clause[-2:] != ["or", "without"]) or _is_a_likeness(clause):
        return False
    if following in _COMPARING and _NOT_COMPARED.isdisjoint(words[end + 1 : end + 2]):
        return False
    if following in _UTENSILS and (word in _WITH_A_UTENSIL or _names_utensils(name.food)):
        return False
    if word in ("stock", "broth") and previous == "the" and "water" in words[:_EARLY_WORDS]:
        return False
    if word == "cream" and previous in _BEFORE_A_VERB and _is_creaming(words, end):
        return not listing.has_fat() and not listing.covers(name, False)
    if word in _SWAPPED and word in clause[-3:-1] and {"and", "with", "or"} & set(clause[-2:]):
        return True  # "coconut milk and milk"
    if word in _MADE_OR_SERVED:
        served = not _SERVING.isdisjoint(clause) and previous != "the"
        verb = previous in _BEFORE_A_VERB and following not in (STOP, "or", "and")
        if verb or not (served or listing.lacks_the_base(name.food)):
            return False
    return previous in _ORDINARY or not listing.covers(name, previous == "the")


def _is_a_likeness(clause: list[str]) -> bool:
    """ "The size of a walnut" is one; "for texture add walnuts" is not."""
    likened = not _LIKENED.isdisjoint(clause[-3:]) and not {"of", "like"}.isdisjoint(clause[-2:])
    return likened or not _LIKENESS.isdisjoint(clause[-3:])


def _names_utensils(food: Food) -> bool:
    return food.family in _DISHES or not food.contains


def _is_creaming(words: list[str], end: int) -> bool:
    """ "Cream the margarine" has an object or an adverb; "milk and cream into the pan" has not."""
    after = words[end : end + 1]
    return after not in ([], [STOP], ["and"], ["into"], ["to"], ["in"], ["over"], ["or"], ["if"])
