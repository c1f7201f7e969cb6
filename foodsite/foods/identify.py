"""Which foods a line names, and which of its words are in doubt."""

from dataclasses import dataclass, field

from foodsite.foods.alternatives import complete_alternatives
from foodsite.foods.food import Food
from foodsite.foods.gaps import gaps
from foodsite.foods.lexicon import Kind, describes, family_set, word_set, word_sets
from foodsite.foods.meanings import other_meanings, unsaid_foods
from foodsite.foods.names import Name, Names, Term
from foodsite.foods.phrases import Phrase, Sentence
from foodsite.foods.qualifiers import CLAIMS, qualify
from foodsite.foods.states import states_of

# "Raspberry vinegar" is its two foods and no more. "Tuna salad" and "ginger nuts" are not.
_TAKES_A_FLAVOUR = frozenset({
    "vinegar", "oil", "jam", "juice", "syrup", "yogurt", "ice_cream", "bread", "pasta", "noodle",
    "stock", "sausage", "coffee_tea", "spirit", "cheese", "flavouring", "salt", "sugar", "cracker",
    "cake", "dressing", "soup", "sauce", "soft_drink", "cereal", "chocolate", "sweet", "pickle",
    "cured_meat", "wine", "beer",
})  # fmt: skip
_INEDIBLE_PARTS = frozenset({"bone", "shell", "liquid", "neck"})
# "Chicken-flavored rice" and "crab-stuffed sole" hold more than their two foods.
_COMES_WITH = {"staple": "seasoning", "meat": "marinade", "seafood": "marinade"}
_DISH_WORDS = word_set("after_food", "dish")
_SOLD_IN_SHAPES = family_set("after_food", "harmless")
_CUTS = {
    family: word_set("after_food", "cuts") | word_sets("shapes").get(family, frozenset())
    for family in family_set("after_food", "cut_up")
}
_NEVER_SLICED = family_set("after_food", "never_sliced")
_MADE = word_set("prose", "made") | word_set("prose", "made_or_served")
_LINKS = word_set("link", "link")
_APART = frozenset({"of", "packed", "by", "at", "over", "the", "a", "is", "are", "sott", "use"})
_CUISINES = word_set("after_food", "cuisines")
_CHANGED_BY_CUISINE = family_set("after_food", "changed_by_cuisine")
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
    for at, phrase in enumerate(phrases):
        for place, term in phrase.others:
            if (
                sentence.words[place] in _DISH_WORDS
                or term.kind is Kind.SHAPE
                or term.value == "slice"
            ):
                _check_shape(sentence, phrase, place, result)
            if term.kind is not Kind.PLAIN:
                _read_word(sentence, at, place, term, names, result)
    result.doubts += gaps(sentence, {head.phrase: head.food for head in result.heads})
    if len(phrases) > 1:
        for head in result.heads:
            result.foods += unsaid_foods(sentence, head.phrase, head.food, names)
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
        listed = term.kind is Kind.PLAIN and phrase.joiner in ("or", "and", "with")
        plural = listed and sentence.raw[place].endswith("s")
        last = place + term.length == phrase.end
        if term.name and (spice or plural or not named) and (last or term.kind is not Kind.PLAIN):
            named = True
            phrase.names.append((place, term.name))
            phrase.others.remove((place, term))
            for measure in phrase.measures:
                if measure.end > place >= measure.number_end:
                    measure.unit, measure.end = None, measure.number_end


def _main_name(sentence: Sentence, phrase: Phrase, result: Identified) -> tuple[Name, list[Name]]:
    """Of the names in one phrase, the one that it is about, and the others."""
    place, head = phrase.names[0]
    flavours, doubt = list(phrase.also), False
    end = place + len(head.words)
    for next_place, name in phrase.names[1:]:
        between, end = sentence.words[end:next_place], next_place + len(name.words)
        if len(name.words) == 1 and _only_describes(name.words[0], head.food):
            continue
        linked = not _ITALIAN_LINKS.isdisjoint(between)
        flavoured = not _LINKS.isdisjoint(between)
        apart = not _APART.isdisjoint(between) or any(not word.isalpha() for word in between)
        if name.food.family == head.food.family or apart:
            flavours.append(name)
            continue
        head, flavour = (head, name) if linked else (name, head)
        expected = head.food.family in _TAKES_A_FLAVOUR or flavour.food.key in head.food.made_of
        doubt = not (expected or flavoured)
        flavours.append(flavour)
    if doubt:
        result.doubts.append(" ".join(sentence.raw[place:end]))
    return head, flavours


def _only_describes(word: str, food: Food) -> bool:
    """ "Hoisin sauce" is hoisin, but "mustard sauce" is more than mustard."""
    if word in ("sauce", "seasoning") and not any(word in name for name in food.names):
        return False
    return describes(word, food)


def _read_names(sentence: Sentence, at: int, names: Names, result: Identified) -> None:
    phrase = sentence.phrases[at]
    place = phrase.names[0][0]
    head, flavours = _main_name(sentence, phrase, result)
    if head.words == ("pepper",) and _is_the_vegetable(sentence, phrase):
        head = names.by_words.get(("bell", "pepper"), head)
    states = states_of(sentence, at, place)
    food, unmet = qualify(head, states, names) if states else (head.food, states)
    if unmet & CLAIMS or _is_another_food(sentence, phrase, place, food):
        result.doubts.append(" ".join(sentence.raw[phrase.start : phrase.end]))
    if result.heads and len(head.words) == 1 and _is_a_part(sentence, at, head.words[0], result):
        return
    result.heads.append(Found(food, head, at, place, states | head.states, unmet))
    result.foods.append(food)
    result.foods += [name.food for name in flavours]
    result.foods += other_meanings(sentence, at, head, food, states, names)


def _is_another_food(sentence: Sentence, phrase: Phrase, place: int, food: Food) -> bool:
    """Whether a harmless word is not so here: "Thai dressing", "white pasta sauce"."""
    before = sentence.words[phrase.start : place]
    if "white" in before or "pink" in before:
        return food.family == "sauce" and "tomato" in food.made_of
    kind = (
        food.key if food.family in ("pickle", "vinegar", "spice", "sauce", "oil") else food.family
    )
    return kind.replace(" ", "-") in _CHANGED_BY_CUISINE and not _CUISINES.isdisjoint(before)


def _is_the_vegetable(sentence: Sentence, phrase: Phrase) -> bool:
    """ "Pepper" is the spice, but "peppers", "1 pepper" and "2 cups pepper" are not."""
    if sentence.raw[phrase.names[-1][0]].lower() == "peppers":
        return True
    if not phrase.measures or "twist" in sentence.words:
        return False
    measure = phrase.measures[0]
    return measure.unit in ("cup", "lb") or (measure.unit is None and measure.quantity <= 3)


def _is_a_part(sentence: Sentence, at: int, word: str, result: Identified) -> bool:
    """Whether a lone word is no further food: "legs removed", or "plus more for the sauce"."""
    phrase = sentence.phrases[at]
    if len(phrase.names) > 1:
        return False
    if word in _MADE and sentence.words[phrase.start - 1] == "for" and not phrase.measures:
        return True
    first = result.heads[0]
    food = phrase.names[0][1].food
    again = word in first.name.words or word in first.food.key.split() or food.key in first.food.key
    vaguer = again and food.family == first.food.family and food.contains <= first.food.allergens
    if vaguer and not phrase.measures and (phrase.joiner != "or" or word not in first.name.words):
        return True
    return describes(word, first.food) and _is_removed(sentence.phrases, at)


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
    elif kind is Kind.LINK:
        explained = _after(sentence, place) in ("with", "in") or _follows_a_food(phrase, place)
        if not explained:
            result.doubts.append(sentence.raw[place])
        for where, name in phrase.names:
            if where > place and name.food.group in _COMES_WITH:
                result.foods += filter(None, [names.find(_COMES_WITH[name.food.group])])


def _check_shape(sentence: Sentence, phrase: Phrase, place: int, result: Identified) -> None:
    food = _follows_a_food(phrase, place)
    word = sentence.words[place]
    if not food or word in food.weights:
        return
    if word in ("slice", "rasher", "fetta", "fette"):
        harmless = food.family not in _NEVER_SLICED
    elif food.family in _CUTS:
        harmless = word in _CUTS[food.family] or place + 1 < phrase.end
    else:
        harmless = food.family in _SOLD_IN_SHAPES
    if not harmless:
        result.doubts.append(" ".join(sentence.raw[place - 1 : place + 1]))


def _after(sentence: Sentence, place: int) -> str:
    return sentence.words[place + 1] if place + 1 < len(sentence.words) else ""


def _follows_a_food(phrase: Phrase, place: int) -> Food | None:
    return next((name.food for at, name in phrase.names if at + len(name.words) == place), None)


def _describes_its_food(
    sentence: Sentence, at: int, place: int, kind: Kind, result: Identified
) -> bool:
    if not result.heads:
        return False
    word, phrase = sentence.words[place], sentence.phrases[at]
    earlier = [head for head in result.heads if head.phrase <= at]
    owner = earlier[-1] if earlier else result.heads[0]
    if not earlier and kind is Kind.PART and _after(sentence, place) not in ("from", "of"):
        return word == "fat" and "%" in sentence.words
    if describes(word, owner.food):
        return kind is Kind.UNKNOWN or owner.phrase == at or phrase.joiner not in ("or", "and")
    if not earlier:
        return word == "bone"
    return kind is Kind.PART and (
        word in _INEDIBLE_PARTS
        or phrase.joiner == "not"
        or (word == "crust" and owner.food.family == "bread")
        or (word == "yolk" and owner.food.family == "egg")
        or (word == "fat" and (owner.food.group in ("meat", "dairy") or "%" in sentence.words))
        or _is_removed(sentence.phrases, at)
    )
