"""Lists that share their last word: "chicken or vegetable stock", "regular or oat milk"."""

from foodsite.foods.lexicon import Kind, Words
from foodsite.foods.names import Name, Names
from foodsite.foods.phrases import Phrase, Sentence
from foodsite.foods.qualifiers import CLAIMS

_LISTING = ("or", "/", "and")
_ASKS_FOR_MORE = frozenset({"to_taste", "optional", "garnish", "serve", "removed"})


def complete_alternatives(sentence: Sentence, names: Names) -> None:
    """Give each phrase of such a list the food that it means."""
    phrases = sentence.phrases
    for at, phrase in enumerate(phrases):
        if not at or phrase.joiner not in _LISTING:
            continue
        if phrase.names and not phrase.measures:
            _lend_backwards(sentence, at, names)
        elif not phrase.names and phrase.joiner != "and":
            earlier = next((p for p in reversed(phrases[:at]) if p.names), None)
            if earlier:
                _borrow(sentence, phrase, earlier, names)


def _lend_backwards(sentence: Sentence, at: int, names: Names) -> None:
    last = sentence.phrases[at]
    for phrase in reversed(sentence.phrases[:at]):
        if phrase.start == phrase.end:
            continue
        if last.joiner == "and" and not _is_shared_cut(last):
            return
        if not _borrow(sentence, phrase, last, names) or phrase.measures:
            return
        if phrase.joiner not in (",", "(", *_LISTING):
            return


def _is_shared_cut(last: Phrase) -> bool:
    """ "Red and green peppers" share a noun; "salt and garlic powder" do not."""
    return last.names[-1][1].food.family in ("pepper", "chilli")


def _borrow(sentence: Sentence, phrase: Phrase, lender: Phrase, names: Names) -> bool:
    """Complete a phrase with the end of the lender's name. False when it needs nothing."""
    place, name = lender.names[-1]
    own = sentence.words[phrase.start : phrase.end]
    kinds = {term.kind for _, term in phrase.others}
    values = {term.value for _, term in phrase.others}
    if not phrase.names and (values & _ASKS_FOR_MORE and "regular" not in values):
        return False
    qualified = bool(name.states) or any(at == place - 1 for at, _ in lender.others)
    if phrase.names or Kind.UNKNOWN in kinds or not (qualified or Kind.STATE in kinds):
        joined = _joined(own, name.words, names, bool(phrase.names) or Kind.UNKNOWN in kinds)
        if joined and _takes_over(phrase, *joined):
            return True
    if phrase.names or not phrase.others:
        return bool(phrase.names)
    plain = name
    if name.states & CLAIMS or Kind.STATE in kinds or "regular" in values:
        plain = names.by_words.get(name.words[name.state_words :], name)
    if not qualified and values & {"regular", "low_fat", "fat_free", "lactose_free"}:
        plain = names.by_words.get(name.words[-1:], plain)
    if phrase.start > place and not (qualified or values & {"regular"} or Kind.STATE in kinds):
        return False
    phrase.names.append((phrase.end, plain))
    return True


def _joined(own: Words, lent: Words, names: Names, whole: bool) -> tuple[int, Name] | None:
    """The longest name that ends `own` with an ending of `lent`, and how much of `own` it uses."""
    for used in range(min(len(own), 3), 0, -1):
        for cut in range(len(lent)):
            name = names.by_words.get(own[-used:] + lent[cut:])
            if name and (cut or not whole or len(lent) == 1):
                return used, name
    return None


def _takes_over(phrase: Phrase, used: int, name: Name) -> bool:
    start = phrase.end - used
    if any(at < start < at + len(old.words) for at, old in phrase.names):
        return False
    # "Cream or coconut milk" must keep its cream, whatever "cream milk" might name.
    lost = [old for at, old in phrase.names if at >= start]
    kept = [(start, old) for old in lost if old.food.contains - name.food.allergens]
    phrase.names = [(at, old) for at, old in phrase.names if at < start] + [(start, name)]
    phrase.also += [old for _, old in kept]
    phrase.others = [(at, term) for at, term in phrase.others if at < start]
    return True
