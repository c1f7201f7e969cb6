"""Which foods a line names, and which of its words are in doubt."""

from dataclasses import dataclass, field

from foodsite.foods.alternatives import complete_alternatives
from foodsite.foods.food import Food
from foodsite.foods.lexicon import CLASS_WORDS, Kind
from foodsite.foods.names import Name, Names, Term
from foodsite.foods.phrases import Phrase, Sentence
from foodsite.foods.qualifiers import CLAIMS, qualify

# "Raspberry vinegar" is its two foods and no more. "Tuna salad" and "ginger nuts" are not.
_TAKES_A_FLAVOUR = frozenset({
    "vinegar", "oil", "jam", "juice", "syrup", "yogurt", "ice_cream", "bread", "pasta", "noodle",
    "stock", "sausage", "coffee_tea", "spirit", "cheese", "flavouring", "salt", "sugar", "cracker",
    "cake", "dressing", "soup", "sauce", "soft_drink", "cereal", "chocolate", "sweet", "pickle",
    "cured_meat", "wine", "beer",
})  # fmt: skip
_FOLLOWS_ITS_FOOD = frozenset({"canned", "low_sodium", "unsalted", "dried", "fresh", "ground"})
_INEDIBLE_PARTS = frozenset({"bone", "shell", "liquid", "neck"})
_ITALIAN_LINKS = frozenset({"di", "d", "al", "alla", "allo", "all", "ai", "agli", "alle"})


@dataclass(slots=True)
class Found:
    """The food that a phrase is about."""

    food: Food
    name: Name
    phrase: int
    place: int
    states: frozenset[str]  # all that the line gives it
    unmet: frozenset[str]  # those that the table has no food for


@dataclass(slots=True)
class Identified:
    heads: list[Found] = field(default_factory=list)
    foods: list[Food] = field(default_factory=list)  # every food named or implied
    doubts: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # the words behind some of those doubts
    notes: set[str] = field(default_factory=set)


def identify(sentence: Sentence, names: Names) -> Identified:
    phrases = sentence.phrases
    _promote_weak_words(sentence)
    if len(phrases) > 1:
        complete_alternatives(sentence, names)
    result = Identified()
    for at, phrase in enumerate(phrases):
        if phrase.names:
            _read_names(sentence, at, names, result)
        for place, term in phrase.others:
            if term.kind is not Kind.PLAIN:
                _read_word(sentence, at, place, term, names, result)
    return result


def _promote_weak_words(sentence: Sentence) -> None:
    """Make foods of words such as "cloves" and "greens" where nothing else can be meant."""
    named = any(phrase.names for phrase in sentence.phrases)
    for phrase in sentence.phrases:
        weak = [(place, term) for place, term in phrase.others if term.name]
        if not weak or phrase.names:
            continue
        place, term = weak[-1]
        spice = term.value == "clove" and "garlic" not in sentence.words
        last = place + term.length == phrase.end
        if term.name and (spice or not named) and (last or term.kind is not Kind.PLAIN):
            named = True
            phrase.names.append((place, term.name))
            phrase.others.remove((place, term))
            for measure in phrase.measures:
                if measure.end > place >= measure.number_end:
                    measure.unit, measure.end = None, measure.number_end


def _read_names(sentence: Sentence, at: int, names: Names, result: Identified) -> None:
    phrase = sentence.phrases[at]
    place, head = phrase.names[0]
    flavours = list(phrase.also)
    end = place + len(head.words)
    for next_place, name in phrase.names[1:]:
        adjacent, end = next_place == end, next_place + len(name.words)
        if len(name.words) == 1 and head.food.family in CLASS_WORDS.get(name.words[0], ()):
            continue
        linked = sentence.words[next_place - 1] in _ITALIAN_LINKS
        if name.food.family == head.food.family or not (adjacent or linked):
            flavours.append(name)
            continue
        whole, flavour = (head, name) if linked else (name, head)
        if whole.food.family not in _TAKES_A_FLAVOUR and flavour.food.key not in whole.food.made_of:
            result.doubts.append(" ".join(sentence.raw[place:end]))
        flavours.append(flavour)
        head = whole
    states = _states(sentence, at, place)
    food, unmet = qualify(head, states, names) if states else (head.food, states)
    if unmet & CLAIMS:
        result.doubts.append(" ".join(sentence.raw[phrase.start : phrase.end]))
    if result.heads and len(head.words) == 1 and _is_a_part(sentence, at, head.words[0], result):
        return
    result.heads.append(Found(food, head, at, place, states | head.states, unmet))
    result.foods.append(food)
    result.foods += [name.food for name in flavours]
    if head.states & CLAIMS and phrase.joiner == "not":
        result.foods.append(head.base)


def _states(sentence: Sentence, at: int, place: int) -> frozenset[str]:
    """The states of the food at this place. A claim counts only directly before its food."""
    phrases = sentence.phrases
    phrase = phrases[at]
    states = {
        term.value
        for where, term in phrase.others
        if term.kind is Kind.STATE
        and (where < place or term.value not in CLAIMS or sentence.words[where] == "senza")
    }
    if any(measure.unit == "can" for measure in phrase.measures) or any(
        term.value == "can" for _, term in phrase.others
    ):
        states.add("canned")
    if phrase.joiner == "not":
        states -= CLAIMS
    if len(phrases) == 1:
        return frozenset(states)
    before = at
    while before and not phrases[before - 1].names and phrases[before].joiner != "or":
        before -= 1
        values = {term.value for _, term in phrases[before].others if term.kind is Kind.STATE}
        states |= values - CLAIMS
        if any(term.value == "can" for _, term in phrases[before].others) or any(
            measure.unit == "can" for measure in phrases[before].measures
        ):
            states.add("canned")
    for after in phrases[at + 1 : at + 3]:
        if after.names or after.joiner not in (",", "(", "aside"):
            break
        if len(after.others) == 1 and after.others[0][1].value in _FOLLOWS_ITS_FOOD:
            states.add(after.others[0][1].value)
    return frozenset(states)


def _is_a_part(sentence: Sentence, at: int, word: str, result: Identified) -> bool:
    """Whether "legs" in "1 chicken, legs removed" is only a part of the food before it."""
    fits = result.heads[0].food.family in CLASS_WORDS.get(word, ())
    return fits and _is_removed(sentence.phrases, at)


def _is_removed(phrases: list[Phrase], at: int) -> bool:
    for phrase in phrases[at:]:
        if phrase is not phrases[at] and (phrase.joiner not in ("and", ",") or phrase.measures):
            break
        if any(term.value == "removed" for _, term in phrase.others):
            return True
    return False


def _read_word(
    sentence: Sentence, at: int, place: int, term: Term, names: Names, result: Identified
) -> None:
    kind, phrase = term.kind, sentence.phrases[at]
    if kind is Kind.NOTE:
        result.notes.add(term.value)
    elif kind is Kind.IMPLIES:
        result.foods += filter(None, [names.find(term.value)])
    elif kind is Kind.PART and term.value != "inner":
        result.notes.add(term.value)
    elif kind in (Kind.PART, Kind.UNKNOWN):
        if _describes_its_food(sentence, at, place, kind, result):
            return
        if term.name:
            result.foods.append(term.name.food)
        if not term.name or _follows_a_food(phrase, place):
            result.doubts.append(sentence.raw[place])
            result.unknown.append(sentence.words[place])
    elif (kind is Kind.SHAPE or term.value == "stick") and (food := _follows_a_food(phrase, place)):
        if food.group in ("meat", "seafood") or (kind is Kind.SHAPE and food.group != "fruit"):
            result.doubts.append(" ".join(sentence.raw[place - 1 : place + 1]))


def _follows_a_food(phrase: Phrase, place: int) -> Food | None:
    return next((name.food for at, name in phrase.names if at + len(name.words) == place), None)


def _describes_its_food(
    sentence: Sentence, at: int, place: int, kind: Kind, result: Identified
) -> bool:
    if not result.heads:
        return False
    word, phrase = sentence.words[place], sentence.phrases[at]
    owner = result.heads[-1]
    if owner.food.family in CLASS_WORDS.get(word, ()):
        return kind is Kind.UNKNOWN or owner.phrase == at or phrase.joiner not in ("or", "and")
    return kind is Kind.PART and (
        word in _INEDIBLE_PARTS
        or phrase.joiner == "not"
        or (word == "yolk" and owner.food.family == "egg")
        or (word == "fat" and (owner.food.group in ("meat", "dairy") or "%" in sentence.words))
        or _is_removed(sentence.phrases, at)
    )
