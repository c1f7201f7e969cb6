"""Text to tokens: numbers, punctuation that matters, and words without case, accent or plural."""

import html
import re
import unicodedata
from collections.abc import Callable

FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_FRACTION = rf"(?:[{FRACTIONS}]|[0-9]{{1,2}} ?[/⁄] ?(?:1[026]|[2-8])(?![0-9]|[.,][0-9]))"
TOKEN = re.compile(
    rf"""[^\W0-9_{FRACTIONS}]+(?:['’][sS]\b)?
    | (?:[0-9]+(?:\ and\ |\ ?&\ ?|\ +|-|(?=[{FRACTIONS}])))?{_FRACTION.replace(" ", "[ ]")}
    | [0-9]+(?:[.,][0-9]+)* | (?<![^\s(])\.[0-9]+
    | [-–—](?=\ ?[0-9{FRACTIONS}]) | (?<=\ )[-–](?=\ ) | (?<=[^\W0-9]{{5}})\.(?=\ )
    | [^\s!#$'*.<=>?@\\^_`{{}}~\-‐‑–‘’“®™©°•·▢□…]""",
    re.VERBOSE,
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe0f\ufeff]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_SPELLINGS = {
    "&": "and", "+": "plus", "[": "(", "]": ")", ";": ",", ".": ",", "|": ",", "\n": ",",
    "–": "-", "—": "-", "×": "x", "”": '"', "″": '"', "⁄": "/",
    "leaves": "leaf", "halves": "half", "loaves": "loaf", "calves": "calf", "knives": "knife",
    "chile": "chili", "chilli": "chili", "chilly": "chili", "chily": "chili",
    "yoghurt": "yogurt", "filet": "fillet", "flavour": "flavor", "flavoured": "flavored",
    "flavouring": "flavoring", "colour": "color", "colouring": "coloring", "tinned": "canned",
    "molasses": "molasses", "peaches": "peach", "quiches": "quiche", "brioches": "brioche",
    "ganaches": "ganache", "mousses": "mousse", "aloes": "aloe", "sloes": "sloe", "roes": "roe",
    "pates": "pate", "lbs": "lb", "ozs": "oz", "kgs": "kg", "mls": "ml", "gms": "gm",
    "leave": "leaf", "pies": "pie", "ties": "tie",
}  # fmt: skip


class Memo[Key, Value](dict[Key, Value]):
    """A bounded cache that costs one dictionary look-up, for the innermost loops."""

    def __init__(self, compute: Callable[[Key], Value], size: int = 50_000) -> None:
        self.compute, self.size = compute, size

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.size:
            self.clear()
        self[key] = value = self.compute(key)
        return value


def clean(text: str) -> str:
    """Text as it reads on screen: no entities, invisible marks or odd spaces."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity.group()), text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.replace("\n", " ; ").split()).strip("; ")


def _stem(token: str) -> str:
    if not token[0].isalpha():
        return _SPELLINGS.get(token, token)
    letters = unicodedata.normalize("NFKD", token.casefold())
    word = "".join(letter for letter in letters if letter.isalpha()) or token
    if word not in _SPELLINGS and len(word) > 3:
        if word.endswith("ies"):
            word = word[:-3] + "y"
        elif word.endswith("ie"):  # so that "cookie" meets "cookies"
            word = word[:-2] + "y"
        elif word.endswith(("oes", "ches", "shes", "sses", "xes")):
            word = word[:-2]
        elif word.endswith("s") and not word.endswith(("ss", "us")):
            word = word[:-1]
    return _SPELLINGS.get(word, word)


stem = Memo(_stem).__getitem__


def tokens(text: str) -> tuple[str, ...]:
    return tuple(map(stem, TOKEN.findall(text)))


def _number(token: str) -> float | None:
    if not (token[0] in "0123456789." or token[0] in FRACTIONS) or len(token) > 24:
        return None
    parts = [int(part) for part in re.findall("[0-9]+", token)]
    if token[-1] in FRACTIONS:
        return sum(parts) + unicodedata.numeric(token[-1])
    if "/" in token or "⁄" in token:
        *whole, above, below = parts
        if not whole and above > 10 and above % 10 < below < above:  # "11/2" lost its space
            whole, above = [above // 10], above % 10
        return sum(whole) + above / below
    if re.fullmatch("[1-9][0-9]{0,2}(,[0-9]{3})+", token):
        return float(token.replace(",", ""))
    return float(token.replace(",", ".")) if len(parts) <= 2 else None


number = Memo(_number).__getitem__
