"""What a line asks the cook to use: each food, its amount, and how much of that is eaten."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from foodsite.foods.food import Food
from foodsite.foods.identify import Found, Identified
from foodsite.foods.lexicon import MEANINGS, Kind
from foodsite.foods.names import Names
from foodsite.foods.phrases import Measure, Phrase, Sentence
from foodsite.foods.units import CENTIMETRES, EXACT, GRAMS, LOOSE, MILLILITRES, NO_AMOUNT
from foodsite.foods.weighing import Amount, combine, one_piece, weigh

_JUICE_GRAMS = {"lemon": 45, "lime": 30, "orange": 85, "grapefruit": 190}  # from one fruit
_JUICE_SHARE, _ZEST_SHARE = 0.4, 0.04
_COOKED_PER_DRY = 2.7
_FRESH_PER_DRIED = 5.0
_FRESH_PER_DRY_NOODLE = 1.3
_BONED = frozenset({"boneless", "diced", "cubed", "cube", "strip", "minced"})
_CUT = frozenset({"chopped", "diced", "sliced", "cubed", "grated", "shredded", "minced", "mashed"})


@dataclass(slots=True)
class Item:
    food: Food  # as eaten: lemon juice
    bought: Food  # as bought: a lemon
    amount: Amount | None = None
    grams: float | None = None  # as the line states it
    eaten: float | None = None  # without peel, bone or brine
    share: float = 1  # of the amount, where several foods have one between them


def read_items(sentence: Sentence, found: Identified, names: Names) -> list[Item]:
    used = _used(sentence, found.heads)
    items: list[Item] = []
    sharing: list[Item] = []
    for at, head in enumerate(used):
        amount = _amount(sentence, head, head.phrase if at else 0, found)
        item = Item(head.food, head.food, amount)
        if amount is None and sharing and sharing[0].amount:
            item.amount = sharing[0].amount
            sharing.append(item)
            for other in sharing:
                other.share = 1 if "each" in found.notes else 1 / len(sharing)
        else:
            sharing = [item]
        items.append(item)
    for item, head in zip(items, used, strict=True):
        if item.amount and (grams := weigh(item.amount, item.food)) is not None:
            item.grams = grams * item.share
            item.eaten = item.grams * _eaten_share(sentence, item.amount, head, found)
        if item.food.family == "citrus" and found.notes & {"juice", "juiced", "zest", "zested"}:
            _take_juice_or_zest(item, found, names)
    return items


def _used(sentence: Sentence, heads: list[Found]) -> list[Found]:
    """The foods that go in the pot, as against alternatives, examples and asides."""
    phrases = sentence.phrases
    if len(heads) == 1:
        return heads
    heads = [head for head in heads if phrases[head.phrase].joiner != "not"] or heads
    by_phrase = {head.phrase: head for head in heads}
    used, listed = heads[:1], []  # `listed` waits for an "and" or an "or" to say what it is
    measured = any(phrase.measures for phrase in phrases[: heads[0].phrase + 1])
    for at in range(heads[0].phrase + 1, len(phrases)):
        phrase, head = phrases[at], by_phrase.get(at)
        if phrase.bracketed:
            continue
        if phrase.joiner in ("or", "/") and head:
            return used
        if phrase.joiner in ("aside", "not", ":"):
            break
        if not head or (not phrase.measures and any(head.food is other.food for other in used)):
            continue
        if phrase.measures and phrase.joiner in ("and", "plus", "with", ","):
            used.append(head)
        elif phrase.joiner == ",":
            listed.append(head)
        elif phrase.joiner in ("and", "plus") and (phrases[at - 1].names or not measured):
            used += [*listed, head]
            listed = []
    return used if measured else used + listed


def _amount(sentence: Sentence, head: Found, first: int, found: Identified) -> Amount | None:
    """The amount of one food, read from the phrase `first` on."""
    own = sentence.phrases[first : head.phrase + 1]
    measures = _measures(sentence, own)
    leading = [measure for measure in measures if measure.start < head.place]
    trailing = measures[len(leading) :]
    if head.phrase + 1 < len(sentence.phrases):
        trailing += _measures(sentence, _restating(sentence.phrases[head.phrase + 1 :], leading))
    unit, unit_leads, size = _loose_words(own, head)
    if not leading:
        stated = [measure for measure in trailing if measure.unit not in CENTIMETRES]
        if unit_leads:
            leading = [Measure(1, 0, 0, 0, "", unit=unit, size=size)]
        elif stated:
            leading, trailing = stated[:1], stated[1:]
        else:
            return None
    if unit in EXACT or unit in CENTIMETRES:  # as in "1 (level) tsp"
        leading[0].unit, unit = leading[0].unit or unit, None
    amount = combine(leading, trailing, unit or _unit_in_name(head), found.notes)
    amount.size = amount.size or size
    return amount


def _measures(sentence: Sentence, phrases: Iterable[Phrase]) -> list[Measure]:
    return [
        measure
        for phrase in phrases
        for measure in phrase.measures
        if measure.unit not in NO_AMOUNT and _is_a_figure(sentence, measure)
    ]


def _restating(later: list[Phrase], leading: list[Measure]) -> Iterator[Phrase]:
    """The phrases after a food whose measures are still about it, as "(about 1 lb)" is."""
    for phrase in later:
        other = phrase.names and phrase.measures and phrase.measures[0].start < phrase.names[0][0]
        if other or (leading and phrase.joiner in ("aside", "or", "with") and phrase.measures):
            return
        yield phrase


def _loose_words(phrases: list[Phrase], head: Found) -> tuple[str | None, bool, str]:
    """A unit with no number of its own, whether it comes before the food, and a size."""
    unit, leads, size = None, False, ""
    for phrase in phrases:
        for place, term in phrase.others:
            before = place < head.place
            if term.kind is Kind.SIZE and before:
                size = term.value
            elif term.kind is Kind.UNIT and unit is None and term.value not in NO_AMOUNT:
                unit = term.value if before or _counts_pieces(term.value) else None
                leads = before
    return unit, leads, size


def _is_a_figure(sentence: Sentence, measure: Measure) -> bool:
    """ "A" is an amount in "a pinch" and "a lemon", but not in "salt, a good one"."""
    if sentence.words[measure.start] not in ("a", "an"):
        return measure.quantity > 0
    return (
        measure.start == 0 or measure.unit is not None or sentence.words[measure.start - 1] == "of"
    )


def _counts_pieces(unit: str) -> bool:
    return unit not in EXACT and unit not in LOOSE and unit not in CENTIMETRES and unit != "piece"


def _unit_in_name(head: Found) -> str | None:
    kind, unit = MEANINGS.get(head.name.words[-1:], (None, ""))
    if kind is not Kind.UNIT or unit not in head.food.weights:
        return None
    one = head.food.weights[unit] == one_piece(head.food, None, "")
    return None if one and head.food.key.endswith(unit) else unit  # a bay leaf is just counted


def _eaten_share(sentence: Sentence, amount: Amount, head: Found, found: Identified) -> float:
    food, share = head.food, 1.0
    before = sentence.words[: head.place]
    unit = amount.total[0].unit if amount.total else amount.unit
    spooned = (unit in MILLILITRES or unit in LOOSE) and not amount.container
    if food.edible < 1 and not spooned and amount.unit not in ("slice", "fillet", "leaf"):
        ready = amount.unit in MILLILITRES or (unit in GRAMS and _is_ready(sentence, head))
        share *= 1 if ready else food.edible
    if food.drained < 1 and not spooned and "drained" not in before:
        packed = amount.container or "drained" in found.notes or "canned" in sentence.words
        share *= food.drained if packed and "weight" not in sentence.words else 1
    if head.unmet:
        kcal = food.nutrients.get("kcal", 0)
        if head.unmet & {"cooked", "canned"} and food.group in ("staple", "legume") and kcal > 300:
            share /= _COOKED_PER_DRY
        elif "fresh" in head.unmet and food.family in ("noodle", "pasta") and kcal > 300:
            share /= _FRESH_PER_DRY_NOODLE
        elif "dried" in head.unmet and "fruit_veg" in food.flags and kcal < 100:
            share *= _FRESH_PER_DRIED
    return share


def _is_ready(sentence: Sentence, head: Found) -> bool:
    """Whether the weight is of the food already peeled, boned or cut up."""
    phrases = sentence.phrases[: head.phrase + 1]
    prepared = any(term.value == "prepared" for phrase in phrases for _, term in phrase.others)
    prepared = prepared or (head.food.group == "meat" and not _BONED.isdisjoint(sentence.words))
    return prepared or not _CUT.isdisjoint(sentence.words[: head.place])


def _take_juice_or_zest(item: Item, found: Identified, names: Names) -> None:
    fruit = item.food
    juiced = bool(found.notes & {"juice", "juiced"})
    part = names.find(f"{fruit.key} {'juice' if juiced else 'zest'}")
    if "piece" not in fruit.weights or fruit.key.endswith(("zest", "juice", "peel")):
        return
    item.food = part or fruit
    if not item.amount or item.grams is None:
        return
    if item.amount.unit in MILLILITRES or item.amount.unit in LOOSE:
        item.bought = item.food
        item.grams = item.eaten = weigh(item.amount, item.food)
    elif juiced:
        fruits = item.grams / fruit.weights["piece"]
        one = _JUICE_GRAMS.get(fruit.key, _JUICE_SHARE * fruit.weights["piece"])
        item.eaten = fruits * one
    else:
        item.eaten = item.grams * _ZEST_SHARE
