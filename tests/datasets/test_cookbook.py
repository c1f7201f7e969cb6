import re
from collections import Counter
from dataclasses import replace
from statistics import quantiles
from typing import NamedTuple

import pytest

from foodsite.datasets.readers import recognise
from foodsite.datasets.readers.cookbook import COOKBOOK, FOLDER
from foodsite.foods.analysis import analyze_many
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import Analysis
from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.drafts import Draft

TAGS = {
    "soup", "stew", "curry", "salad", "pasta", "noodles", "stir-fry", "sandwich", "wrap", "bowl",
    "bake", "roast", "grill", "pie", "pizza", "dumplings", "porridge", "pancakes", "smoothie",
    "dip", "one-pot", "no-cook", "make-ahead", "leftovers", "kid-friendly", "spicy", "sweet",
    "daring",
}  # fmt: skip
SIDE_KINDS = {
    "rice", "grain", "bread", "potato", "salad", "vegetables", "pulses", "fruit", "yoghurt",
    "nuts", "cheese", "drink",
}  # fmt: skip
KCAL = {"breakfast": (250, 580), "main": (350, 800), "snack": (80, 300), "side": (40, 270)}
# Words of a line that a step can hold without naming the line's food.
NOT_NAMES = {
    "g", "kg", "ml", "l", "tsp", "tbsp", "can", "pinch", "slice", "sliced", "chopped", "grated",
    "small", "large", "fresh", "dried", "dry", "ground", "cooked", "frozen", "firm", "low", "in",
    "the", "no", "added", "fat", "free", "finely", "whole", "red", "green", "brown", "white",
}  # fmt: skip
POULTRY = re.compile(r"\b(chicken|turkey|duck|frog)\b")
MINCE = re.compile(r"\b(minced?|sausages?|liver|haggis)\b")
READY_TO_EAT = re.compile(r"\b(cooked|canned|smoked|dried|sauce|paste|stock|flakes)")

QUALITIES = {
    "low salt": lambda dish: dish["sodium_mg"] < 0.7 * dish["kcal"],
    "low saturated fat": lambda dish: 9 * dish["sat_fat_g"] < 0.06 * dish["kcal"],
    "low carbohydrate": lambda dish: 4 * dish["carb_g"] < 0.35 * dish["kcal"],
    "high calcium": lambda dish: dish["calcium_mg"] >= (150 if dish.is_small else 250),
    "vegan": lambda dish: "vegan" in dish.analysis.diets,
    "gluten-free": lambda dish: "gluten" not in dish.analysis.allergens,
}
LEAST_SHARE = {
    "low salt": 0.45,
    "low saturated fat": 0.4,
    "low carbohydrate": 0.35,
    "high calcium": 0.25,
    "vegan": 0.25,
    "gluten-free": 0.55,
}


class Dish(NamedTuple):
    draft: Draft
    analysis: Analysis

    def __getitem__(self, nutrient):
        return self.analysis.per_serving[nutrient]

    @property
    def method(self):
        return " ".join(self.draft.steps)

    @property
    def is_small(self):
        return self.draft.course in ("snack", "side")

    def tagged(self, prefix):
        return [tag.removeprefix(prefix) for tag in self.draft.tags if tag.startswith(prefix)]


@pytest.fixture(scope="module")
def dishes():
    with recognise(FOLDER) as (cookbook,):
        assert cookbook.format is COOKBOOK
        drafts = [found.draft for found in cookbook.rows()]
    return list(map(Dish, drafts, analyze_many(draft.text() for draft in drafts), strict=True))


def failing(dishes, check):
    return [dish.draft.source_id for dish in dishes if not check(dish)]


def plannable(dishes, slot):
    return [
        dish
        for dish in dishes
        if slot in dish.draft.slots
        and dish.draft.course != "side"
        and "daring" not in dish.draft.tags
    ]


def stems(text):
    words = set(re.findall(r"[^\W\d]+", text.lower())) - NOT_NAMES
    return {re.sub(r"(ies|es|s|e|y|i)$", "", word) for word in words}


def safe_celsius(line):
    """The core temperature that a line's meat or fish must reach; 0 for anything else."""
    food, text = load_table().foods[line.food], line.text.partition(",")[0]
    if food.group not in ("meat", "seafood") or READY_TO_EAT.search(text):
        return 0
    if food.family == "cured_meat":
        return 0
    if POULTRY.search(text):
        return 74
    return 71 if MINCE.search(text) else 63


def added_allergens(analysis):
    listed = {source.allergen for source in analysis.allergen_sources if source.how != "mentioned"}
    return analysis.allergens - listed


def test_every_line_is_recognised_and_weighed(dishes):
    lines = [line for dish in dishes for line in dish.analysis.lines]
    assert [line.text for line in lines if not (line.recognised and line.grams)] == []
    assert failing(dishes, lambda dish: dish.analysis.checked) == []


def test_energy_suits_the_course(dishes):
    def suits(dish):
        least, most = KCAL[dish.draft.course]
        return least <= dish["kcal"] <= most

    assert failing(dishes, suits) == []


def test_no_serving_is_very_salty(dishes):
    assert failing(dishes, lambda dish: dish["sodium_mg"] <= (700 if dish.is_small else 1000)) == []


def test_every_ingredient_is_named_in_the_steps(dishes):
    unused = [
        (dish.draft.source_id, line)
        for dish in dishes
        for line in dish.draft.lines
        if not stems(line.partition(",")[0].replace("no-salt", "")) & stems(dish.method)
    ]
    assert unused == []


def test_steps_bring_in_no_allergen_that_the_ingredients_lack(dishes):
    untitled = analyze_many(replace(dish.draft.text(), title="") for dish in dishes)
    checked = map(Dish, (dish.draft for dish in dishes), untitled, strict=True)
    assert failing(checked, lambda dish: not added_allergens(dish.analysis)) == []


def test_few_titles_suggest_an_allergen_that_the_dish_lacks(dishes):
    assert len(failing(dishes, lambda dish: not added_allergens(dish.analysis))) < len(dishes) / 40


def test_meat_poultry_and_fish_are_cooked_to_a_safe_temperature(dishes):
    def is_safe(dish):
        stated = [int(degrees) for degrees in re.findall(r"\b(\d\d) °C", dish.method)]
        return max(stated, default=0) >= max(map(safe_celsius, dish.analysis.lines))

    assert sum(any(map(safe_celsius, dish.analysis.lines)) for dish in dishes) > 150
    assert failing(dishes, is_safe) == ["ceviche-limeno"]


def test_raw_fish_is_flagged_and_never_planned_unasked(dishes):
    (ceviche,) = (dish for dish in dishes if dish.draft.source_id == "ceviche-limeno")
    assert "raw_animal" in ceviche.analysis.flags
    assert "daring" in ceviche.draft.tags


def test_every_temperature_is_given_in_both_scales(dishes):
    def agree(dish):
        pairs = re.findall(r"(\d+) °C \((\d+) °F\)", dish.method)
        return len(pairs) == dish.method.count("°C") and all(
            abs(int(celsius) * 1.8 + 32 - int(fahrenheit)) <= (1 if int(celsius) < 100 else 20)
            for celsius, fahrenheit in pairs
        )

    assert failing(dishes, agree) == []


def test_no_step_outlasts_its_recipe(dishes):
    def fits(dish):
        waits = [int(minutes) for minutes in re.findall(r"(\d+) minutes", dish.method)]
        if "make-ahead" not in dish.draft.tags:
            waits += [60 * int(hours) for hours in re.findall(r"(\d+) hours?", dish.method)]
        return max(waits, default=0) < dish.draft.minutes

    assert failing(dishes, fits) == []


def test_no_cook_dishes_use_no_heat(dishes):
    heat = re.compile(r"\b(boil|simmer|fry|bake|roast|grill|toast|steam|heat)\b|°C", re.IGNORECASE)
    cold = [dish for dish in dishes if "no-cook" in dish.draft.tags]
    assert cold
    assert failing(cold, lambda dish: not heat.search(dish.method)) == []


@pytest.mark.parametrize("field", ["source_id", "title", "about", "lines", "steps"])
def test_no_two_recipes_share(dishes, field):
    counts = Counter(str(getattr(dish.draft, field)).lower() for dish in dishes)
    assert [value for value, count in counts.items() if count > 1] == []


def test_every_recipe_is_complete(dishes):
    def is_complete(dish):
        draft = dish.draft
        return (
            re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", draft.source_id)
            and 0 < len(draft.title) < 50
            and all([draft.servings, draft.minutes, draft.emoji, draft.about, draft.steps])
            and (draft.local_name or draft.cuisine in ("", "american", "british"))
        )

    assert failing(dishes, is_complete) == []


def test_slots_suit_the_course(dishes):
    allowed = {
        "breakfast": {"breakfast", "lunch"},
        "main": {"lunch", "dinner"},
        "snack": {"snack"},
        "side": set(SLOTS),
    }

    def suit(dish):
        return dish.draft.slots and set(dish.draft.slots) <= allowed[dish.draft.course]

    assert failing(dishes, suit) == []


def test_tags_and_pairings_are_known(dishes):
    def are_known(dish):
        partners, kinds = dish.tagged("with:"), dish.tagged("side:")
        return (
            {tag for tag in dish.draft.tags if ":" not in tag} <= TAGS
            and {*partners, *kinds} <= SIDE_KINDS
            and len(kinds) == (dish.draft.course == "side")
            and (not partners if dish.is_small else 2 <= len(partners) <= 5)
        )

    assert failing(dishes, are_known) == []


def test_every_meal_has_a_side_to_go_with_it_in_each_of_its_slots(dishes):
    on_offer = {
        (kind, slot)
        for dish in dishes
        for kind in dish.tagged("side:")
        for slot in dish.draft.slots
    }

    def has_sides(dish):
        partners = dish.tagged("with:")
        return all(any((kind, slot) in on_offer for kind in partners) for slot in dish.draft.slots)

    assert {kind for kind, slot in on_offer} == SIDE_KINDS
    assert failing([dish for dish in dishes if not dish.is_small], has_sides) == []


def test_there_are_enough_dishes_of_each_course(dishes):
    counts = Counter(dish.draft.course for dish in dishes)
    assert counts >= Counter(breakfast=70, snack=60, side=40, main=300)
    assert counts.total() >= 500


def test_most_mains_suit_a_weeknight(dishes):
    minutes = [dish.draft.minutes for dish in dishes if dish.draft.course == "main"]
    assert sum(time <= 40 for time in minutes) > 0.6 * len(minutes)


def test_twenty_cuisines_have_a_dozen_dishes(dishes):
    counts = Counter(dish.draft.cuisine for dish in dishes if dish.draft.cuisine)
    well_stocked = {cuisine for cuisine, count in counts.items() if count >= 12}
    assert len(well_stocked) >= 20
    assert well_stocked >= {"japanese", "chinese", "thai", "vietnamese", "italian", "french"}


@pytest.mark.parametrize("food", ["natto", "stinky tofu", "frog legs", "century egg", "haggis"])
def test_acquired_tastes_are_present_and_marked_daring(dishes, food):
    made_with = [dish for dish in dishes if food in " ".join(dish.draft.lines)]
    assert made_with
    assert failing(made_with, lambda dish: "daring" in dish.draft.tags) == []


@pytest.mark.parametrize("slot", SLOTS)
@pytest.mark.parametrize("quality", QUALITIES)
def test_every_slot_has_its_share_for_strict_limits(dishes, slot, quality):
    choices = plannable(dishes, slot)
    assert sum(map(QUALITIES[quality], choices)) >= LEAST_SHARE[quality] * len(choices)


@pytest.mark.parametrize("slot", SLOTS)
@pytest.mark.parametrize("diet", ["vegan", "gluten-free"])
@pytest.mark.parametrize("limit", ["low salt", "low carbohydrate", "high calcium"])
def test_a_diet_and_a_limit_together_still_fill_a_week(dishes, slot, diet, limit):
    suited = filter(QUALITIES[diet], plannable(dishes, slot))
    assert sum(map(QUALITIES[limit], suited)) >= 7


def test_mains_range_from_light_to_heavy_in_water(dishes):
    litres = [dish["water_l"] for dish in dishes if dish.draft.course == "main"]
    lightest_tenth, *_, heaviest_tenth = quantiles(litres, n=10)
    assert heaviest_tenth > 3 * lightest_tenth
    bands = Counter(min(int(amount // 500), 4) for amount in litres)
    assert min(bands[band] for band in range(5)) >= 10
