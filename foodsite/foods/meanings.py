"""What else a line allows besides the food it names. All of it counts for allergens and diets."""

from collections.abc import Iterator

from foodsite.foods.food import Food
from foodsite.foods.lexicon import MEANINGS, Kind, entries, is_of, word_set
from foodsite.foods.names import Name, Names
from foodsite.foods.phrases import Sentence
from foodsite.foods.qualifiers import CLAIMS

_SUBSTITUTES = frozenset(
    {"plant_milk", "grain", "oat", "noodle", "pasta", "bread", "tree_nut", "meat_substitute"}
)
_HEDGES = word_set("alternatives", "hedges")
_ORDINARY = word_set("alternatives", "ordinary")
_OPEN = word_set("alternatives", "open")
_MARINATED = frozenset({"beef", "pork", "lamb", "chicken", "oily_fish", "crustacean", "soy"})
_COATED = frozenset({"spicy", "sticky", "tangy", "crisp", "southern"})
_UNSAID = dict(entries("unsaid"))
_STANDS_FOR_A_FOOD = frozenset().union(*(entry["words"] for entry in _UNSAID.values()))
_MEASURED_AS = {word: (key, e["of"]) for key, e in entries("measured_as") for word in e["words"]}
_ANY_OF_ITS_KIND = {"seed": "mixed seeds", "tree_nut": "mixed nuts", "peanut": "mixed nuts"}
_SPICE_CUISINES = word_set("after_food", "spice_cuisines")
_MIXES = frozenset({"mix", "blend", "spice", "rub"})
_OF_A_CURRY = frozenset({"leftover", "green", "red", "cooked", "homemade", "prepared", "ready"})
_NOUNS = {"starch": "flour"}
_BY_THE_POT = frozenset({"cup", "pint", "quart", "lb", "oz"})
_PACKETS = frozenset({"package", "envelope", "cube"})
_DESCRIBING = (Kind.PLAIN, Kind.STATE, Kind.SIZE, Kind.NOTE)


def other_meanings(
    sentence: Sentence, at: int, name: Name, food: Food, states: frozenset[str], names: Names
) -> list[Food]:
    """`food` is what `name`, in the phrase `at`, means in these states."""
    states |= name.states
    found = [names.find(other) for other in _second_senses(sentence, at, name, states)]
    found.append(_overlapped(sentence, at, name, names))
    found.append(_as_one_word(sentence, at, names))
    found.append(_ordinary_kind(sentence, at, name, food, states, names))
    if sentence.phrases[at].joiner in ("or", "/") and not sentence.phrases[at].measures:
        found += _with_shared_noun(sentence, at, name, names)
    if at + 1 < len(sentence.phrases) and sentence.phrases[at + 1].joiner == "or":
        found.append(_of_the_same_noun(sentence, at + 1, name, names))
    return list(filter(None, found))


def unsaid_foods(sentence: Sentence, at: int, food: Food, names: Names) -> Iterator[Food]:
    """The butter of "oil or softened unsalted": a phrase beside a food that leaves its own out."""
    phrases = sentence.phrases
    beside = [phrase for phrase in phrases[at + 1 : at + 3] if phrase.start < phrase.end][:1]
    beside = [phrase for phrase in beside if phrase.joiner in ("or", "/", "and", "plus", "with")]
    if at and phrases[at].joiner in ("or", "/"):
        beside.append(phrases[at - 1])
    for phrase in beside:
        word = sentence.raw[phrase.end - 1].lower()
        if word not in _STANDS_FOR_A_FOOD or any(place < phrase.end for place, _ in phrase.names):
            continue
        for key, entry in _UNSAID.items():
            fits = word in entry["words"] and (
                "beside" not in entry or is_of(food, entry["beside"])
            )
            if fits and not is_of(food, entry.get("not_beside", frozenset())):
                yield from filter(None, [names.find(key)])


def _overlapped(sentence: Sentence, at: int, name: Name, names: Names) -> Food | None:
    """The sun-dried tomato of "sun-dried tomato paste", whose last word went to another name."""
    phrase = sentence.phrases[at]
    place = phrase.names[-1][0]
    if len(name.words) < 2 or not phrase.start < place < phrase.end:
        return None
    term = names.term_ending_at(sentence.words, place)
    if not (term and term.name and term.length > 1):
        return None
    alone = names.by_words.get(name.words[:1])
    adds = term.name.food.allergens - name.food.allergens
    return term.name.food if adds - (alone.food.allergens if alone else set()) else None


def _as_one_word(sentence: Sentence, at: int, names: Names) -> Food | None:
    """The shellfish of "shell fish"."""
    phrase = sentence.phrases[at]
    place, name = phrase.names[-1]
    if name.words[1:] or not phrase.others or phrase.others[-1][0] != place - 1:
        return None
    joined = names.by_words.get((sentence.words[place - 1] + name.words[0],))
    return joined.food if joined else None


def _second_senses(
    sentence: Sentence, at: int, name: Name, states: frozenset[str]
) -> Iterator[str]:
    phrase, noun = sentence.phrases[at], name.words[-1]
    own = sentence.words[phrase.start : phrase.end]
    for word in _MEASURED_AS.keys() & own:
        if is_of(name.food, _MEASURED_AS[word][1]):
            yield _MEASURED_AS[word][0]
    if name.food.family == "spice" and not _SPICE_CUISINES.isdisjoint(own):
        mixed = name.food.made_of or not _MIXES.isdisjoint(own)
        if mixed and _SPICE_CUISINES.isdisjoint(name.words):
            yield "seasoning"
    if name.food.family in _ANY_OF_ITS_KIND and _is_left_open(sentence, at):
        yield "nut butter" if noun == "butter" else _ANY_OF_ITS_KIND[name.food.family]
    if "gluten_free" in states and "wheat_free" not in states and "wheat" in own:
        yield "wheat starch"  # washed of its gluten, and still wheat
    elif noun == "milk" and not _OPEN.isdisjoint(sentence.words):
        yield "plant milk"
    elif noun == "salsa" and "di" in own:
        yield "sauce"
    elif "seeded" in own and name.food.family in ("bread", "cracker"):
        yield "sesame seed"
    elif noun == "butter" and name.food.family == "butter" and states & {"nut_free", "peanut_free"}:
        yield from ("sunflower seed butter", "soybean")  # what stands in for peanut butter
    elif states & CLAIMS:
        return
    elif not _COATED.isdisjoint(own) and name.food.family in _MARINATED:
        yield "marinade"
    elif noun == "bourbon" and "bourbons" in map(str.lower, sentence.raw):
        yield "cookie"
    elif noun == "coffee" and "iced" in own:
        yield "milk"
    elif noun == "rice" and "style" in own:
        yield "seasoned rice mix"
    elif noun == "scampi":
        yield "bread crumb"  # as in Britain
    elif "frozen" in states and name.food.key in ("chicken tender", "chicken cutlet"):
        yield "breaded chicken"
    elif noun in ("chili", "jelly", "bean", "curry", "bitter"):
        yield from _told_by_measure(sentence, at, name)


def _is_left_open(sentence: Sentence, at: int) -> bool:
    """ "Pumpkin seeds or similar"."""
    return any(
        phrase.joiner == "or"
        and all(place == phrase.end for place, _ in phrase.names)
        and not _OPEN.isdisjoint(sentence.words[phrase.start : phrase.end])
        for phrase in sentence.phrases[at + 1 :]
    )


def _told_by_measure(sentence: Sentence, at: int, name: Name) -> Iterator[str]:
    phrase = sentence.phrases[at]
    units = {measure.unit for other in sentence.phrases[: at + 1] for measure in other.measures}
    units |= {term.value for _, term in phrase.others if term.kind is Kind.UNIT}
    if name.words == ("chili",):
        singular = not {"chili", "chilli"}.isdisjoint(map(str.lower, sentence.raw))
        if singular and not phrase.others and (units & _BY_THE_POT or len(sentence.words) == 1):
            yield "canned chili"
    elif name.words == ("curry",):
        if units & _BY_THE_POT or not _OF_A_CURRY.isdisjoint(sentence.words):
            yield "curry sauce"
    elif name.words == ("bitter",) and "bitter" in map(str.lower, sentence.raw):
        yield "beer"
    elif name.words[-1] == "jelly" and units & _PACKETS:
        yield "gelatin dessert mix"  # as in Britain
    elif name.words[-2:] == ("baked", "bean"):
        british = units & {"g", "kg"} or "heinz" in sentence.words
        if not british:
            yield "pork and beans"


def _ordinary_kind(
    sentence: Sentence, at: int, name: Name, food: Food, states: frozenset[str], names: Names
) -> Food | None:
    """The usual food, where a line asks for a substitute but allows it: "(regular works too)"."""
    claimed = states & CLAIMS
    if not claimed and (food.family not in _SUBSTITUTES or len(name.words) < 2):
        return None
    asides = [p for p in sentence.phrases if all(place == p.end for place, _ in p.names)]
    said = {word for phrase in asides for word in sentence.words[phrase.start : phrase.end]}
    allowed = not _ORDINARY.isdisjoint(said) or (
        food.family == "plant_milk" and bool(said & {"%", *_OPEN})
    )
    if claimed and not allowed:
        place = sentence.phrases[at].names[0][0]
        allowed = (
            not _HEDGES.isdisjoint(sentence.words[max(0, place - 3) : place])
            or any(term.value == "regular" for phrase in asides for _, term in phrase.others)
            or any(word == "if" for word in sentence.words[place:])
            or sentence.words[-1 - (sentence.words[-1] == ")")] == "not"
        )
    if not allowed:
        return None
    if claimed and name.base is not food:
        return name.base
    if food.family == "meat_substitute":
        return names.find("meat")
    return names.find(name.words[-1]) or names.find(food.key.split()[-1])


def _with_shared_noun(sentence: Sentence, at: int, name: Name, names: Names) -> Iterator[Food]:
    """The egg noodles of "rice noodles (or egg)", and the yogurt of "plain or soy yogurt"."""
    by_words = names.by_words
    for earlier in sentence.phrases[:at]:
        for _, lender in earlier.names:
            if lender.words[1:] and (joined := by_words.get(name.words + lender.words[-1:])):
                yield joined.food
    phrase, earlier = sentence.phrases[at], sentence.phrases[at - 1]
    before = sentence.words[earlier.start : earlier.end]
    leads = name.words[1:] and sentence.words[phrase.start : phrase.start + 1] == name.words[:1]
    if not (before and leads) or any(_is_named_within(before, other) for _, other in earlier.names):
        return
    kind_of_food = MEANINGS.get(name.words[:1], (Kind.FOOD,))[0] is Kind.IMPLIES
    if (kind_of_food or name.words[:1] in by_words) and _describes(before[-1]):
        plain = by_words.get((before[-1], name.words[-1])) or by_words.get(name.words[-1:])
        yield from [plain.food] if plain else []


def _of_the_same_noun(sentence: Sentence, at: int, name: Name, names: Names) -> Food | None:
    """The whole grain pasta of "lentil pasta or whole grain"."""
    phrase = sentence.phrases[at]
    own = tuple(word for word in sentence.words[phrase.start : phrase.end] if word.isalpha())
    noun = _NOUNS.get(name.food.family, name.words[-1])
    if not own or any(_is_named_within(own, other) for _, other in phrase.names):
        return None
    joined = names.by_words.get((*own[-2:], noun)) or names.by_words.get((own[-1], noun))
    return joined.food if joined else None


def _is_named_within(words: tuple[str, ...], name: Name) -> bool:
    return name.words[-1] in words


def _describes(word: str) -> bool:
    return MEANINGS.get((word,), (Kind.FOOD,))[0] in _DESCRIBING
