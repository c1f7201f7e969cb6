"""A week's days and meals as the page shows them."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.urls import reverse

from foodsite.accounts.models import Eater
from foodsite.catalogue.suitability import describe
from foodsite.catalogue.templatetags.ui import fraction
from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import listed
from planner.assessment import Measure, as_ranges, day_measures, unmet
from planner.plan import MealKey, PlannedDish, PlannedMeal, covered_share, dishes_of, meals_on
from planner.weeks import Week

_MOST_BARS = 6
_SPARE_SERVINGS = 3  # with this many over, say what to do with them
_BAKED_WHOLE = frozenset(("bake", "pie", "roast", "pizza"))


@dataclass
class DishCard:
    recipe: Recipe
    url: str
    portions: str
    warnings: list[str]
    cooking: str = ""
    leftover: bool = False


@dataclass
class MealCard:
    key: MealKey
    meal: PlannedMeal
    url: str
    dishes: list[DishCard] = field(default_factory=list)
    carbohydrate: Measure | None = None

    @property
    def id(self) -> str:
        return f"{self.key.slot}-{self.key.date}"

    @property
    def what(self) -> str:
        return str(self.key)


@dataclass
class DayCard:
    date: date
    url: str
    is_today: bool
    is_yesterday: bool
    is_past: bool
    meals: list[MealCard]
    bars: list[Measure]
    unmet: list[str]
    partial: bool
    estimated: bool

    @property
    def weekday(self) -> str:
        return f"{self.date:%A}"

    @property
    def kept(self) -> bool:
        return all(card.meal.kept for card in self.meals if card.dishes)

    @property
    def stamp(self) -> str:
        return ".".join(card.meal.stamp for card in self.meals)


def shown_eater(household: list[Eater], wanted: str | None) -> Eater:
    """Whose bars the page draws: the one asked for, or else the first adult."""
    adults = [eater for eater in household if eater.targets] or household
    return next((eater for eater in adults if str(eater.pk) == wanted), adults[0])


def portions_text(dish: PlannedDish, household: list[Eater]) -> str:
    if len(household) > 1:
        eating = (eater for eater in household if eater.pk in dish.portions)
        return " · ".join(f"{eater.name} {fraction(dish.portions[eater.pk])}" for eater in eating)
    servings = sum(dish.portions.values())
    return f"{fraction(servings)} serving{'s' if servings > 1 else ''}"


def complaints(week: Week, meals: dict[str, PlannedMeal]) -> list[str]:
    """Every limit that anyone misses with these meals."""
    household = week.account.household
    missed = [
        f"{eater.name}: {complaint}" if len(household) > 1 else complaint
        for eater in household
        if eater.targets
        for complaint in unmet(day_measures(meals, eater.pk, eater.targets, week.recipes))
    ]
    if missed and not any(meal.dishes for meal in meals.values()):
        return ["No recipe fits any meal of this day. Loosen a rule, or add recipes of your own."]
    return missed


def headline_measures(measures: list[Measure]) -> list[Measure]:
    """Energy and each nutrient with a daily limit."""
    return as_ranges([m for m in measures if not m.slot and not m.aim])[:_MOST_BARS]


class WeekPresenter:
    def __init__(self, week: Week, eater: Eater) -> None:
        self.week, self.eater = week, eater
        self.later_meals: defaultdict[MealKey, list[tuple[MealKey, PlannedDish]]] = defaultdict(
            list
        )
        for key, dish in dishes_of(week.plan):
            if dish.leftover_of:
                self.later_meals[dish.leftover_of].append((key, dish))

    def days(self, dates: set[date] | None = None) -> list[DayCard]:
        keys = [key for key in self.week.plan if dates is None or key.date in dates]
        self.conflicts = self.week.conflicts(keys)
        return [self._day(day) for day in sorted({key.date for key in keys})]

    def _day(self, day: date) -> DayCard:
        week, eater, meals = self.week, self.eater, meals_on(self.week.plan, day)
        url = reverse("week", args=[day])
        measures = (
            day_measures(meals, eater.pk, eater.targets, week.recipes) if eater.targets else []
        )
        carbohydrate = {
            m.slot: m for m in measures if m.nutrient == "carb_g" and m.high is not None
        }
        cards = []
        for slot, meal in meals.items():
            key = MealKey(day, slot)
            dishes = [self._dish(key, dish) for dish in meal.dishes]
            cards.append(MealCard(key, meal, f"{url}{slot}/", dishes, carbohydrate.get(slot)))
        return DayCard(
            day,
            f"{url}day/",
            is_today=day == week.today,
            is_yesterday=(week.today - day).days == 1,
            is_past=day < week.today,
            meals=cards,
            bars=headline_measures(measures),
            unmet=complaints(week, meals) if day >= week.today else [],
            partial=covered_share(meals, eater.pk) < 1,
            estimated=any(m.intake.estimated for m in measures if not m.aim),
        )

    def _dish(self, key: MealKey, dish: PlannedDish) -> DishCard:
        recipe = self.week.recipes[dish.recipe_id]
        pot = key if dish.side else dish.leftover_of or key
        later = [] if dish.side else self.later_meals[pot]
        source = self.week.plan[pot].main if dish.leftover_of and pot in self.week.plan else dish
        cooked = sum(sum(d.portions.values()) for d in [source or dish, *(d for _, d in later)])
        url = recipe.get_absolute_url() + (
            f"?servings={cooked:g}" if recipe.servings and cooked else ""
        )
        warnings = [describe(bar, recipe) for bar in self.conflicts[key, recipe.pk]]
        card = DishCard(recipe, url, portions_text(dish, self.week.account.household), warnings)
        if dish.leftover_of:
            card.leftover, card.cooking = True, f"Leftovers from {pot.date:%A}"
        elif not dish.side:
            card.cooking = _cooking_note(recipe, cooked, [key for key, _ in later])
        return card


def _cooking_note(recipe: Recipe, cooked: float, later: list[MealKey]) -> str:
    notes = []
    if later:
        meals = listed([f"{key.date:%a} {key.slot}" for key in later])
        notes.append(f"Cook {fraction(cooked)} servings, to cover {meals} too.")
    if not recipe.has_amounts:
        notes.append("No amounts here; freeze what the original makes extra.")
    elif (spare := (recipe.servings or 0) - cooked) >= _SPARE_SERVINGS:
        makes = f"The recipe makes {recipe.servings:g}"
        whole = not _BAKED_WHOLE.isdisjoint(recipe.tags) or spare > 2 * _SPARE_SERVINGS
        notes.append(
            f"{makes}; we scale it down"
            + (f", or freeze the other {fraction(spare)}." if whole else ".")
        )
    return " ".join(notes)
