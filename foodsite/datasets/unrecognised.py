"""Lines that the food table does not understand: their names, and likely corrections."""

import re

from foodsite.foods.foodtable import FoodTable
from foodsite.foods.lexicon import MEANINGS, Kind
from foodsite.foods.lines import read_line
from foodsite.foods.suggest import suggest_foods
from foodsite.foods.words import FRACTIONS, tokens

FIXES_OFFERED = 3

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


def fixes(line: str, table: FoodTable) -> list[str]:
    """Rewordings that are wholly understood, and drop no allergen that the line names."""
    amount, name = split_amount(line)
    tries = [
        line.replace(doubt, food.key, 1)
        for doubt in re.findall("“(.+?)”", read_line(line, table).line.doubt)[:1]
        for food in suggest_foods(doubt, table, FIXES_OFFERED - 1)
    ]
    tries += [amount + food.key for food in suggest_foods(name, table, FIXES_OFFERED + 2)]
    named, by_food = allergens_named(line, table), dict[str | None, str]()
    for text in tries:
        read = read_line(text, table).line
        if read.recognised and read.food and named <= allergens_named(text, table):
            by_food.setdefault(read.food, text)
    return list(by_food.values())[:FIXES_OFFERED]
