"""A recipe pasted as plain text. The person checks the result before it is saved."""

import re

from foodsite.datasets.readers.base import Found
from foodsite.datasets.readers.compose import compose, ingredient_lines, lines_of
from foodsite.datasets.readers.measures import servings_from, total_minutes

_HEADINGS = {
    "lines": re.compile(r"\W*(?:ingredient[si]?|you will need|what you need)(?: \(.*\))?\W*", re.I),
    "steps": re.compile(r"\W*(?:method|instructions|directions|steps|preparation)\W*", re.I),
    "about": re.compile(r"\W*(?:notes?|tips?|nutrition)\W*", re.I),
}
_YIELD_WORD = r"\b(?:serves|servings?|yields?|makes|feeds)\b"
_YIELD = re.compile(rf"{_YIELD_WORD}[^|·•]*|^\d+ servings", re.I)
_BARE_YIELD = re.compile(rf"{_YIELD_WORD}\W*(?:about )?[\w–-]+(?: to \d+)?(?: \w+)?|^\d+ \w+", re.I)
_TIME = re.compile(
    r"\b(total|prep|cook|ready in|time)[a-z ]{0,12}:? *"
    r"(\d[\d½a-z .:-]{0,24}?(?:min\w*|h\w*(?: \d+ ?m\w*)?))",
    re.I,
)
_NUMBERED = re.compile(r"(?:step \d|\d{1,2}[.)]\s)", re.I)
_AMOUNT_FIRST = re.compile(r"[\d¼-¾⅐-⅞]")
_LONGEST_FACT = 80


def _reads_as_prose(line: str) -> bool:
    if _NUMBERED.match(line):
        return True
    words = len(line.split())
    sentence = words > 12 or (words > 2 and line.endswith((".", "!")))
    return sentence and not _AMOUNT_FIRST.match(ingredient_lines(line)[0])


def _says_more(line: str) -> bool:
    """Than a yield or a time: "Serves 4, with peanuts"."""
    rest = _TIME.sub("", _BARE_YIELD.sub("", line) if servings_from(line)[0] else line)
    return any(map(str.isalpha, rest))


def _is_a_fact(line: str, part: str) -> bool:
    """Among ingredients or steps, a line that says more may name a food, and has to stay."""
    gives_one = _YIELD.match(line) or (part != "steps" and _TIME.match(line))
    return (
        len(line) < _LONGEST_FACT and bool(gives_one) and (part == "about" or not _says_more(line))
    )


def from_text(text: str) -> Found:
    """Headings divide it. Without them, the ingredients run until the first sentence."""
    title, *rest = lines_of(text) or [""]
    listed_below = any(map(_HEADINGS["lines"].fullmatch, rest))
    if _HEADINGS["lines"].fullmatch(title) or (_AMOUNT_FIRST.match(title) and not listed_below):
        title, rest = "My recipe", [title, *rest]
    headed = {name for name, words in _HEADINGS.items() if any(map(words.fullmatch, rest))}
    parts: dict[str, list[str]] = {"about": [], "lines": [], "steps": []}
    times: dict[str, str] = {}
    part, yields = "about", ""
    for line in rest:
        if name := next((name for name, words in _HEADINGS.items() if words.fullmatch(line)), ""):
            part = name
            yields = yields or "".join(re.findall(r"\((.*)\)", line))
        elif _is_a_fact(line, part):
            yields = next(iter(_YIELD.findall(line)), yields)
            times |= {kind.casefold(): time for kind, time in _TIME.findall(line)}
            if _says_more(line):
                parts["about"].append(line)
        else:
            prose = _reads_as_prose(line)
            if part == "about" and "lines" not in headed and not parts["lines"] and not prose:
                part = "lines"
            elif part == "lines" and "steps" not in headed and prose:
                part = "steps"
            parts[part].append(line)
    if not parts["lines"]:
        raise ValueError("We found no ingredients. Put “Ingredients” on a line above them.")
    total = times.get("total") or times.get("ready in") or times.get("time")
    return compose(
        "the text",
        title=title.strip("#* "),
        lines=parts["lines"],
        steps=parts["steps"],
        about=parts["about"],
        yields=yields,
        minutes=total_minutes(total, times.get("prep"), times.get("cook")),
    )
