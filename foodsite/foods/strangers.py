"""What a step adds or serves in words that name no known food. The recipe is then not checked."""

from collections.abc import Iterator, Sequence

from foodsite.foods.lexicon import MEANINGS, entries, phrase_map, word_set, word_sets
from foodsite.foods.lines import Reading
from foodsite.foods.names import Names
from foodsite.foods.prose import STOP, Prose

_BEFORE_WITH = word_set("strangers", "before_with")
_DIRECTLY_BEFORE = {word: word_set("strangers", f"before_{word}") for word in ("in", "over", "on")}
_ADDING = word_set("strangers", "adding")
_OPENERS = frozenset({"with", *_DIRECTLY_BEFORE, *_ADDING})
_ENDING = word_set("strangers", "ending") | {STOP}
_NO_FOOD = word_set("strangers", "no_food")
_STAND_INS = word_set("strangers", "stand_ins")
_KNOWN = _NO_FOOD.union(
    *word_sets("prose").values(),
    *(entry["words"] for _, entry in entries("makings")),
    phrase_map("prose_implies"),
)
_AFTER_LATIN = "\u0370"  # Greek is the first other script
_VIETNAMESE = range(0x1E00, 0x1F00)
_LONGEST = 4  # words; anything longer is a clause, not a name
_MOST = 10


def strangers(prose: Prose, readings: Sequence[Reading], names: Names) -> list[str]:
    steps = prose.steps
    found = [
        " ".join(item)
        for start in _openings(steps)
        for item in _items(steps, start)
        if _is_strange(item, names) and all(item[-1] not in line.words for line in readings)
    ]
    if not "".join(steps).isascii():
        found += [word for word in steps if _is_another_script(word) and word not in prose.title]
    return list(dict.fromkeys(found))[:_MOST]


def _is_another_script(word: str) -> bool:
    return len(word) > 1 and any(
        letter >= _AFTER_LATIN and letter.isalpha() and ord(letter) not in _VIETNAMESE
        for letter in word
    )


def _openings(steps: list[str]) -> Iterator[int]:
    """The places after "serve with", "stir in" and "add"."""
    for at in [at for at, word in enumerate(steps) if word in _OPENERS]:
        if steps[at] == "with":
            opens = not _BEFORE_WITH.isdisjoint(steps[max(0, at - 3) : at])
        else:
            opens = steps[at] in _ADDING or (
                at > 0 and steps[at - 1] in _DIRECTLY_BEFORE[steps[at]]
            )
        if opens:
            yield at + 1


def _items(steps: list[str], start: int) -> Iterator[list[str]]:
    """Each of "X and Y or Z". After "and" comes a verb as often as a food, unless it is served."""
    served = "serve" in steps[max(0, start - 4) : start]
    item: list[str] = []
    joiner = ""
    for word in [*steps[start : start + 4 * _LONGEST], STOP]:
        if word not in _ENDING:
            item.append(word)
            continue
        if 0 < len(item) <= _LONGEST and (joiner != "and" or served or item[0] in ("a", "some")):
            yield item
        if word not in ("and", "or"):
            return
        item, joiner = [], word


def _is_strange(item: list[str], names: Names) -> bool:
    last = item[-1]
    if last in _STAND_INS and item[0] in ("a", "some", "one", "all", "your", "any"):
        return not _names_a_food(item[:-1], names)
    if last in _KNOWN or (last,) in names.by_words or (last,) in MEANINGS:
        return False
    if not last.isalpha() or last.endswith(("ly", "ed")) or not _NO_FOOD.isdisjoint(item):
        return False
    return not _names_a_food(item, names)


def _names_a_food(words: list[str], names: Names) -> bool:
    terms = (names.term_ending_at(words, at) for at in range(len(words)))
    return any(term and term.name for term in terms)
