"""Lines that the food table does not understand: their names, and likely corrections."""

import re
from functools import lru_cache

from rapidfuzz import fuzz, process

from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.lexicon import MEANINGS, Kind
from foodsite.foods.lines import read_line
from foodsite.foods.suggest import suggest_foods
from foodsite.foods.words import FRACTIONS, tokens

FIXES_OFFERED = 3
_NEAR = 80  # likeness of spelling, out of 100

_QUANTITY = re.compile(rf"(?:[\d{FRACTIONS}/⁄.,\s–-]|to(?= \d)|\([^()]{{0,30}}\))*")
_WORD = re.compile(r"([^\W\d]+)\.? +(?:of +)?(?=\S)")


def split_amount(line: str) -> tuple[str, str]:
    """ "2 cups of urad dal" gives "2 cups of " and "urad dal"."""
    end = match.end() if (match := _QUANTITY.match(line)) else 0
    if end and (word := _WORD.match(line, end)):
        meaning = MEANINGS.get(tokens(word[1]))
        end = word.end() if meaning and meaning[0] is Kind.UNIT else end
    return line[:end], line[end:]


def name_in(line: str) -> str:
    return (split_amount(line)[1] or line).casefold()


def allergens_named(line: str, table: FoodTable) -> set[str]:
    return {allergen for food in read_line(line, table).foods for allergen in food.allergens}


def likely_foods(name: str, table: FoodTable, most: int) -> list[Food]:
    """Only near misses: a far-fetched guess is one tap from being believed."""
    return [
        food
        for food in suggest_foods(name, table, most)
        if any(fuzz.token_set_ratio(name.casefold(), known) >= _NEAR for known in food.names)
    ]


@lru_cache(maxsize=2)
def _words_in_names(table: FoodTable) -> list[str]:
    names = (name for food in table.foods.values() for name in (food.key, food.uk, *food.aliases))
    return sorted({word for name in names for word in name.split()})


def fixes(line: str, table: FoodTable) -> list[str]:
    """Rewordings that are wholly understood, and drop no allergen that the line names."""
    (amount, name), known = split_amount(line), _words_in_names(table)
    doubts = re.findall("“(.+?)”", read_line(line, table).line.doubt)
    tries = [
        re.sub(re.escape(doubt), word, line, count=1, flags=re.IGNORECASE)
        for doubt in doubts[:1]
        for word, _, _ in process.extract(
            doubt.casefold(), known, scorer=fuzz.ratio, score_cutoff=_NEAR
        )
    ]
    tries += [amount + food.key for food in likely_foods(name, table, FIXES_OFFERED)]
    named, by_food = allergens_named(line, table), dict[str | None, str]()
    for text in tries:
        read = read_line(text, table).line
        if read.recognised and read.food and named <= allergens_named(text, table):
            by_food.setdefault(read.food, text)
    return list(by_food.values())[:FIXES_OFFERED]
