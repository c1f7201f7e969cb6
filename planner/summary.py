"""The week as a whole: charts against targets, litres, scarcity, and what was checked for whom."""

from dataclasses import dataclass
from datetime import date

from foodsite.accounts.models import Eater
from foodsite.recipes.wording import listed, spoken
from planner.assessment import Measure, as_ranges, day_measures, intake, week_measures
from planner.plan import PLURALS, meals_on
from planner.weeks import Week

_SCARCE_BELOW = {"breakfast": 7, "lunch": 10, "snack": 7, "dinner": 10}


@dataclass
class Chart:
    days: list[tuple[date, Measure]]

    @property
    def typical(self) -> Measure:
        """The fullest day's measure, for the chart's name and goal."""
        return max((m for _, m in self.days), key=lambda m: m.high or m.low or 0)

    @property
    def days_met(self) -> int:
        return sum(measure.met for _, measure in self.days)


def charts(week: Week, eater: Eater) -> list[Chart]:
    if eater.targets is None:
        return []
    series: dict[tuple[str, bool], dict[date, Measure]] = {}
    for day in week.days:
        measures = day_measures(meals_on(week.plan, day), eater.pk, eater.targets, week.recipes)
        for measure in as_ranges([m for m in measures if not m.slot]):
            series.setdefault((measure.nutrient, measure.aim), {})[day] = measure
    ordered = sorted(series.items(), key=lambda item: item[0][1])
    return [Chart(list(by_day.items())) for _, by_day in ordered]


def weekly_measures(week: Week, eater: Eater) -> list[Measure]:
    meals = list(week.plan.values())
    found = week_measures(meals, eater.pk, eater.targets, week.recipes) if eater.targets else []
    if "osteoporosis" in eater.conditions:  # shown, with no target
        found.append(
            Measure(
                "vitamin_d_ug", intake(meals, eater.pk, "vitamin_d_ug", week.recipes), None, None
            )
        )
    return found


def litres(week: Week) -> float:
    meals = list(week.plan.values())
    return sum(intake(meals, e.pk, "water_l", week.recipes).total for e in week.account.household)


def scarcity_warnings(week: Week) -> list[str]:
    warnings = []
    for slot in week.routine.slots:
        if week.rankings.eligible(slot).sum() >= _SCARCE_BELOW[slot]:
            continue
        found = week.rankings.scarcity(slot)
        if found.left:
            count = f"1 {slot} is" if found.left == 1 else f"{found.left} {PLURALS[slot]} are"
            warnings.append(
                f"Only {count} left, mostly because of {found.rule}, so dishes may repeat."
            )
        else:
            warnings.append(f"No {slot} is left, because of {found.rule}.")
    return warnings


def checked_for(eater: Eater) -> str:
    """Says "checked for", never "safe"."""
    bars = eater.account.bars([eater])
    parts = []
    if foods := list(dict.fromkeys(map(spoken, [*eater.allergens, *eater.avoided]))):
        parts.append(f"checked for {listed(foods)}")
    if bars.diets:
        parts.append(listed([spoken(diet) for diet in sorted(bars.diets)]))
    parts += [f"no {spoken(flag)}" for flag in sorted(bars.flags - {"potassium_salt"})]
    if eater.targets is None:
        parts.append("a child’s share of each dish")
    else:
        names = [name[0].lower() + name[1:] for name in eater.condition_names]
        parts.append(f"limits for {listed(names)}" if names else "general daily limits")
    return "; ".join(parts)
