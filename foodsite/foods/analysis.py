"""Recipes in, analyses out: lines, nutrients, litres, allergens, diets and taste."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from foodsite.foods.flags import diets, recipe_flags
from foodsite.foods.food import Food
from foodsite.foods.foodtable import FoodTable, load_table
from foodsite.foods.lines import MAX_LINE_LENGTH, Reading, read_line
from foodsite.foods.mentions import MentionFinder
from foodsite.foods.nutrition import add_up
from foodsite.foods.prose import Prose, read_prose
from foodsite.foods.results import AllergenSource, Analysis, Line, RecipeText
from foodsite.foods.servings import Serving, one_serving
from foodsite.foods.strangers import strangers
from foodsite.foods.taste import recipe_tastes
from foodsite.foods.vocabulary import NUTRIENTS
from foodsite.foods.words import Memo

MAX_LINES = 300

_BATCH = 1000
_NONE: frozenset[str] = frozenset()


def analyze(recipe: RecipeText, table: FoodTable | None = None) -> Analysis:
    return analyze_many([recipe], table)[0]


def analyze_many(recipes: Iterable[RecipeText], table: FoodTable | None = None) -> list[Analysis]:
    """One analysis for each recipe, in order. Far quicker per recipe than `analyze`."""
    analyser, waiting = _analyser(table or load_table()), iter(recipes)
    analyses = []
    while batch := list(islice(waiting, _BATCH)):
        analyses += analyser.analyze(batch)
    return analyses


def cached_reading(text: str, table: FoodTable | None = None) -> Reading:
    return _analyser(table or load_table()).read(text)


@dataclass(slots=True)
class _Hazards:
    sources: list[AllergenSource]
    mentioned: list[AllergenSource]
    traces: frozenset[str]


class _Analyser:
    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self.mentions = MentionFinder(table.names)
        self.readings: Memo[str, Reading] = Memo(lambda text: read_line(text, table), size=20_000)
        self.hazards = Memo(self._hazards)

    def read(self, text: str) -> Reading:
        return self.readings[text] if len(text) <= MAX_LINE_LENGTH else read_line(text, self.table)

    def _read_all(self, lines: Sequence[str]) -> list[Reading]:
        readings = list(map(self.read, lines[:MAX_LINES]))
        doubt = f"Only the first {MAX_LINES} lines of a recipe are read."
        return readings + [Reading(Line(text, doubt=doubt)) for text in lines[MAX_LINES:]]

    def analyze(self, recipes: Sequence[RecipeText]) -> list[Analysis]:
        readings = [self._read_all(recipe.lines) for recipe in recipes]
        proses = list(map(_prose, recipes, readings, strict=True))
        servings = list(map(one_serving, recipes, readings, proses, strict=True))
        published = [_usable(recipe.published) for recipe in recipes]
        totals = add_up(servings, published, self.table)
        words = [prose.title + prose.steps for prose in proses]
        tastes = recipe_tastes(totals.grams, words, self.table).round(2).tolist()
        values, guessed = totals.values.round(3).tolist(), totals.guessed.tolist()
        lacking, grams = totals.lacking.tolist(), iter(totals.grams.data.round(3).tolist())
        analyses = []
        for at, serving in enumerate(servings):
            lines = [reading.line for reading in readings[at]]
            whole = bool(serving.foods) and all(line.recognised for line in lines)
            unknown = strangers(proses[at], readings[at], self.table.names)
            checked = whole and not unknown
            per_serving, provenance = _figures(
                serving, whole, values[at], guessed[at], lacking[at], published[at]
            )
            food_grams: dict[str, float] = {}
            for food, weight in zip(serving.foods, grams, strict=False):
                food_grams[food.key] = food_grams.get(food.key, 0) + weight
            sources, food_flags, traces = self._contents(readings[at], proses[at])
            sugar = per_serving["free_sugar_g"]
            analyses.append(
                Analysis(
                    lines=lines,
                    per_serving=per_serving,
                    provenance=provenance,
                    checked=checked,
                    has_amounts=serving.has_amounts,
                    allergens=frozenset(source.allergen for source in sources),
                    allergen_sources=sources,
                    diets=diets(food_flags, per_serving, provenance) if checked else _NONE,
                    flags=recipe_flags(
                        food_flags, readings[at], proses[at], recipes[at].course, sugar
                    ),
                    food_grams=food_grams,
                    traces=traces,
                    taste=tuple(tastes[at]),
                    servings=serving.count,
                    unknown_in_steps=unknown,
                )
            )
        return analyses

    def _contents(
        self, readings: list[Reading], prose: Prose
    ) -> tuple[list[AllergenSource], frozenset[str], frozenset[str]]:
        """The allergens, food flags and traces of all that a recipe lists or mentions."""
        listed = dict.fromkeys(food for reading in readings for food in reading.foods)
        guesses = dict.fromkeys(food for reading in readings for food in reading.guesses)
        mentioned = self.mentions.unlisted(prose, readings)
        hazards = self.hazards
        sources = [source for food in listed for source in hazards[food].sources]
        sources += [source for food in mentioned for source in hazards[food].mentioned]
        for food in guesses.keys() - listed.keys():
            sources += [AllergenSource(name, food.key, "may_contain") for name in food.contains]
        foods = [*listed, *mentioned]
        flags = _NONE.union(*[food.flags for food in foods])
        foods += [food for reading in readings for food in reading.flavours]
        return sources, flags, _NONE.union(*[hazards[food].traces for food in foods])

    def _hazards(self, food: Food) -> _Hazards:
        sources = [AllergenSource(name, food.key, "contains") for name in sorted(food.contains)]
        sources += [AllergenSource(a, food.key, "may_contain") for a in sorted(food.may_contain)]
        mentioned = [AllergenSource(source.allergen, food.key, "mentioned") for source in sources]
        return _Hazards(sources, mentioned, self.table.traces(food.key))


@lru_cache(maxsize=2)
def _analyser(table: FoodTable) -> _Analyser:
    return _Analyser(table)


def _prose(recipe: RecipeText, readings: list[Reading]) -> Prose:
    headings = [reading.prose for reading in readings if reading.prose]
    if readings and readings[-1].line.heading and headings:
        headings[-1] = headings[-1].rstrip(":") + " too"  # nothing below it makes what it names
    return read_prose(recipe, headings)


def _usable(published: Mapping[str, float]) -> dict[str, float]:
    return {
        name: value
        for name, value in published.items()
        if name in NUTRIENTS and value is not None and 0 <= value < math.inf
    }


def _figures(
    serving: Serving,
    recognised: bool,
    values: list[float],
    guessed: list[bool],
    lacking: list[bool],
    published: Mapping[str, float],
) -> tuple[dict[str, float | None], dict[str, str]]:
    per_serving: dict[str, float | None] = dict(zip(NUTRIENTS, values, strict=True))
    if not serving.foods:
        per_serving, provenance = dict.fromkeys(NUTRIENTS), dict.fromkeys(NUTRIENTS, "unknown")
    elif not recognised:
        provenance = dict.fromkeys(NUTRIENTS, "partial")
    elif serving.count_guessed or not serving.has_amounts:
        provenance = dict.fromkeys(NUTRIENTS, "estimated")
    else:
        kinds = ["estimated" if guess else "computed" for guess in guessed]
        provenance = dict(zip(NUTRIENTS, kinds, strict=True))
    if True in lacking:
        provenance |= {name: "partial" for name, gap in zip(NUTRIENTS, lacking, strict=True) if gap}
    if not recognised or True in lacking:
        for name in NUTRIENTS:
            if provenance[name] == "partial" and not per_serving[name]:
                per_serving[name], provenance[name] = None, "unknown"
    if published:
        _prefer_published(per_serving, published)
        provenance |= dict.fromkeys(published, "published")
    return per_serving, provenance


def _prefer_published(per_serving: dict[str, float | None], published: Mapping[str, float]) -> None:
    """Published figures win, and a part that we computed never exceeds its published whole."""
    per_serving.update(published)
    for part, whole in _PARTS:
        amount, most = per_serving[part], per_serving[whole]
        if part not in published and amount is not None and most is not None and amount > most:
            per_serving[part] = most


_PARTS = (
    ("sat_fat_g", "fat_g"), ("sugar_g", "carb_g"), ("free_sugar_g", "sugar_g"),
    ("fibre_g", "carb_g"),
)  # fmt: skip
