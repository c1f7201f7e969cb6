"""Which of a line's words such as "dried" and "gluten-free" belong to which food."""

from foodsite.foods.lexicon import Kind
from foodsite.foods.phrases import Phrase, Sentence
from foodsite.foods.qualifiers import CLAIMS

_FOLLOWS_ITS_FOOD = frozenset(
    {"canned", "low_fat", "fat_free", "low_sodium", "unsalted", "dried", "fresh", "ground"}
)
_OF_FRESH_HERBS = frozenset({"cup", "bunch", "sprig", "handful", "leaf"})


def states_of(sentence: Sentence, at: int, place: int) -> frozenset[str]:
    """The states of the food at this place. A claim counts only directly before its food."""
    phrases = sentence.phrases
    phrase = phrases[at]
    states = {
        term.value
        for where, term in phrase.others
        if term.kind is Kind.STATE
        and (where < place or term.value not in CLAIMS or sentence.words[where] == "senza")
    }
    if phrase.joiner == "not":
        states -= CLAIMS
    units = _units(phrase)
    before = at
    while before and not phrases[before - 1].names and phrases[before].joiner != "or":
        before -= 1
        earlier = phrases[before]
        states |= {term.value for _, term in earlier.others if term.kind is Kind.STATE} - CLAIMS
        units += _units(earlier)
    for after in phrases[at + 1 : at + 3]:
        if after.names or after.joiner not in (",", "(", "aside"):
            break
        if len(after.others) == 1 and after.others[0][1].value in _FOLLOWS_ITS_FOOD:
            states.add(after.others[0][1].value)
    if "can" in units:
        states.add("canned")
    name = phrase.names[-1][1]
    if name.food.family == "herb" and "dried" not in states | name.states:
        states.update("fresh" for unit in units if unit in _OF_FRESH_HERBS)
    return frozenset(states)


def _units(phrase: Phrase) -> list[str | None]:
    loose = [term.value for _, term in phrase.others if term.kind is Kind.UNIT]
    return [*loose, *(measure.unit for measure in phrase.measures)]
