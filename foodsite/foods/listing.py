"""What an ingredient list already accounts for, when a title or step speaks of a food."""

from collections.abc import Sequence

from foodsite.foods.food import Food
from foodsite.foods.lexicon import Words, describes, is_of, word_set
from foodsite.foods.lines import Reading
from foodsite.foods.names import Name
from foodsite.foods.qualifiers import CLAIMS

_MADE = word_set("prose", "made")
_TREATED = word_set("prose", "heating") | {"seasoned"}
_BASES = frozenset({"bread", "pastry", "cake", "cracker", "cereal", "starch"})
_MARKS = frozenset({"meat", "alcohol"})
_ONLY_THEMSELVES = frozenset({"beef", "lamb", "pork", "chicken", "duck", "wine"})


class Listing:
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

    def has_any(self, kinds: frozenset[str]) -> bool:
        return any(is_of(food, kinds) for food in self.foods)

    def has_a_claim(self) -> bool:
        return any(reading.states & CLAIMS for reading in self.readings)

    def has_a_kind_of(self, food: Food) -> bool:
        """Tamari is a kind of soy sauce, and tofu is not."""
        return any(f.family == food.family and f.contains & food.contains for f in self.foods)

    def explains(self, phrase: Words) -> bool:
        """Whether a line uses this word too, other than to begin a name such as "soy milk"."""
        return any(
            phrase[-1] in reading.words and all(name[0] != phrase[-1] for name in reading.names)
            for reading in self.readings
        )

    def names_a(self, word: str) -> bool:
        return any(_ends_in(reading, word) for reading in self.readings)

    def claims_for(self, word: str) -> bool:
        return any(r.states & CLAIMS and word in r.words for r in self.readings)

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
