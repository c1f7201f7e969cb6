"""Near spellings. They may add an allergen or offer a fix; they never clear a line."""

from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.lexicon import MEANINGS, Kind
from foodsite.foods.words import clean, tokens

_LONGEST_QUERY = 200


@lru_cache(maxsize=4)
def _spellings(table: FoodTable) -> dict[str, Food]:
    return {" ".join(words): name.food for words, name in table.names.by_words.items()}


@lru_cache(maxsize=4)
def _allergen_words(table: FoodTable) -> list[str]:
    spellings = _spellings(table).items()
    return [word for word, food in spellings if food.contains and " " not in word and len(word) > 2]


@lru_cache(maxsize=4096)
def foods_spelled_like(word: str, table: FoodTable) -> tuple[Food, ...]:
    """Allergenic foods that are a slip of the finger away from an unknown word."""
    if len(word) < 4:
        return ()
    slips = 1 if len(word) < 9 else 2
    near = process.extract(word, _allergen_words(table), scorer=OSA.distance, score_cutoff=slips)
    return tuple(_spellings(table)[spelling] for spelling, _, _ in near)


def suggest_foods(text: str, table: FoodTable, n: int = 5) -> list[Food]:
    """The foods that a doubtful line most likely means, best first."""
    words = [
        word
        for word in tokens(clean(text[:_LONGEST_QUERY]))
        if word.isalpha() and MEANINGS.get((word,), (Kind.STATE,))[0] in (Kind.STATE, Kind.PART)
    ]
    if not words:
        return []
    query, spellings = " ".join(words), _spellings(table)
    near = process.extract(query, list(spellings), scorer=fuzz.WRatio, limit=200, score_cutoff=55)
    near.sort(key=lambda match: -match[1] - fuzz.token_sort_ratio(query, match[0]))
    return list(dict.fromkeys(spellings[spelling] for spelling, _, _ in near))[:n]
