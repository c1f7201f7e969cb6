"""Add up what each eater has in a day or a week, and hold it against their targets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from foodsite.accounts.health import rules
from foodsite.accounts.health.targets import Target, Targets
from foodsite.recipes.models import Recipe
from foodsite.recipes.wording import NUTRIENT_NAMES, amount
from planner.plan import PlannedMeal, covered_share

_TOLERANCE = 1e-6


@dataclass
class Intake:
    """How much of one nutrient some meals give one eater."""

    total: float = 0
    unknown: list[str] = field(default_factory=list)  # titles whose figure is missing or partial
    estimated: bool = False
    largest: tuple[float, str] = (0, "")


@dataclass(frozen=True)
class Measure:
    nutrient: str
    intake: Intake
    low: float | None
    high: float | None
    aim: bool = False
    slot: str = ""  # set where the limit is on one meal
    who: str = "everyone"

    @property
    def over(self) -> float:
        return 0 if self.high is None else max(0, self.intake.total - self.high - _TOLERANCE)

    @property
    def under(self) -> float:
        return 0 if self.low is None else max(0, self.low - self.intake.total - _TOLERANCE)

    @property
    def met(self) -> bool:
        return not (self.over or self.under or self.intake.unknown)

    @property
    def name(self) -> str:
        return NUTRIENT_NAMES[self.nutrient][0] + (f" at {self.slot}" if self.slot else "")

    @property
    def goal(self) -> str:
        if self.low is not None and self.high is not None:
            return f"{self.low:,.0f} to {amount(self.nutrient, self.high)}"
        if self.high is not None:
            return f"at most {amount(self.nutrient, self.high)}"
        return "" if self.low is None else f"at least {amount(self.nutrient, self.low)}"

    @property
    def complaint(self) -> str:
        """The missed limit, by how much, and what would fix it."""
        if self.intake.unknown and not self.over:
            return f"{self.name} is not known for {self.intake.unknown[0]}, so it is not checked."
        if self.over:
            given, title = self.intake.largest
            return (
                f"{self.name} is {amount(self.nutrient, self.over)} over the limit ({self.goal}). "
                f"{title} gives {amount(self.nutrient, given)}: change it, or eat less of it."
            )
        noun = "food" if self.nutrient == "kcal" else NUTRIENT_NAMES[self.nutrient][0].lower()
        return (
            f"{self.name} is {amount(self.nutrient, self.under)} short ({self.goal}). "
            f"Add that much {noun} with a side or a bigger portion, or unlock a kept meal."
        )


def intake(
    meals: Sequence[PlannedMeal], eater_id: int, nutrient: str, recipes: Mapping[int, Recipe]
) -> Intake:
    found = Intake()
    for dish in (dish for meal in meals for dish in meal.dishes if eater_id in dish.portions):
        recipe = recipes[dish.recipe_id]
        value = recipe.nutrients.get(nutrient)
        if value is None or nutrient in recipe.provenance.get("partial", ()):
            found.unknown.append(recipe.title)
        found.estimated |= nutrient in recipe.provenance.get("estimated", ())
        given = (value or 0) * dish.portions[eater_id]
        found.total += given
        found.largest = max(found.largest, (given, recipe.title))
    return found


def _measure(figure: Target, eaten: Intake, limit: float, slot: str = "") -> Measure:
    low, high = (limit, None) if figure.bound == "min" else (None, limit)
    return Measure(figure.nutrient, eaten, low, high, figure.aim, slot, figure.who)


def day_measures(
    meals: dict[str, PlannedMeal], eater_id: int, targets: Targets, recipes: Mapping[int, Recipe]
) -> list[Measure]:
    """Energy first. A slot that is not planned for this eater keeps its share of each budget."""
    share, eaten = covered_share(meals, eater_id), list(meals.values())
    if not share:
        return []
    energy = intake(eaten, eater_id, "kcal", recipes)
    found = [Measure("kcal", energy, targets.kcal_low * share, targets.kcal_high * share)]
    for figure in targets.figures:
        if figure.scope == "day":
            limit = figure.amount * share if figure.per_kcal is None else figure.at(energy.total)
            found.append(_measure(figure, intake(eaten, eater_id, figure.nutrient, recipes), limit))
    for slot, meal in meals.items():
        if meal.feeds(eater_id):
            found += _meal_measures(slot, meal, eater_id, targets, recipes)
    return found


def _meal_measures(
    slot: str, meal: PlannedMeal, eater_id: int, targets: Targets, recipes: Mapping[int, Recipe]
) -> Iterator[Measure]:
    if slot != "snack":
        least, most = (share * targets.kcal for share in rules.MAIN_MEAL_SHARE)
        yield Measure("kcal", intake([meal], eater_id, "kcal", recipes), least, most, slot=slot)
    for figure in targets.figures:
        if figure.scope == ("snack" if slot == "snack" else "meal"):
            eaten = intake([meal], eater_id, figure.nutrient, recipes)
            yield _measure(figure, eaten, figure.amount, slot)


def week_measures(
    meals: Sequence[PlannedMeal], eater_id: int, targets: Targets, recipes: Mapping[int, Recipe]
) -> list[Measure]:
    return [
        _measure(figure, intake(meals, eater_id, figure.nutrient, recipes), figure.amount)
        for figure in targets.figures
        if figure.scope == "week"
    ]


def as_ranges(measures: Sequence[Measure]) -> list[Measure]:
    """A nutrient's floor and ceiling as one measure. Aims stay apart from limits."""
    merged: dict[tuple[str, bool], Measure] = {}
    for measure in measures:
        held = merged.get(key := (measure.name, measure.aim), measure)
        low = max((m.low for m in (held, measure) if m.low is not None), default=None)
        high = min((m.high for m in (held, measure) if m.high is not None), default=None)
        merged[key] = measure if held is measure else replace(held, low=low, high=high)
    return list(merged.values())


def unmet(measures: Sequence[Measure]) -> list[str]:
    return [measure.complaint for measure in measures if not measure.aim and not measure.met]
