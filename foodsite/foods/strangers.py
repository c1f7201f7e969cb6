"""What a step adds or serves in words that name no known food. The recipe is then not checked."""

from collections.abc import Iterator, Sequence

from foodsite.foods.lexicon import MEANINGS, entries, phrase_map, word_set, word_sets
from foodsite.foods.lines import Reading
from foodsite.foods.names import Names
from foodsite.foods.prose import STOP

_BEFORE_WITH = word_set("strangers", "before_with")
_BEFORE_IN = word_set("strangers", "before_in")
_ENDING = word_set("strangers", "ending") | {STOP}
_NO_FOOD = word_set("strangers", "no_food")
_KNOWN = _NO_FOOD.union(
    *word_sets("prose").values(),
    *(entry["words"] for _, entry in entries("makings")),
    phrase_map("prose_implies"),
)
_LONGEST = 4  # words; anything longer is a clause, not a name
_MOST = 10


def strangers(steps: list[str], readings: Sequence[Reading], names: Names) -> list[str]:
    found = [
        " ".join(item)
        for start in _openings(steps)
        for item in _items(steps, start)
        if _is_strange(item, names) and all(item[-1] not in line.words for line in readings)
    ]
    return list(dict.fromkeys(found))[:_MOST]


def _openings(steps: list[str]) -> Iterator[int]:
    """The places after "serve with", "stir in" and "add"."""
    for at in [at for at, word in enumerate(steps) if word in ("with", "in", "add")]:
        if steps[at] == "with":
            opens = not _BEFORE_WITH.isdisjoint(steps[max(0, at - 3) : at])
        else:
            opens = steps[at] == "add" or (at > 0 and steps[at - 1] in _BEFORE_IN)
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
    if last in _KNOWN or (last,) in names.by_words or (last,) in MEANINGS:
        return False
    if not last.isalpha() or last.endswith(("ly", "ed")) or not _NO_FOOD.isdisjoint(item):
        return False
    terms = (names.term_ending_at(item, at) for at in range(len(item)))
    return not any(term and term.name for term in terms)
