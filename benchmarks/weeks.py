"""How many planned days are within every limit, as judged by the independent checker.

`python -m benchmarks.weeks [limits|taste]` runs on the site in FOODSITE_HOME and stores nothing.
Where the site has imported raters, each week is planned for the taste of one of them.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations, cycle, product
from random import Random
from typing import Any

import numpy as np
from django.db.models import Count

import benchmarks.on_site  # noqa: F401
from benchmarks import taste_bound
from foodsite.accounts.health.bars import bars_for
from foodsite.accounts.health.profile import CONDITIONS
from foodsite.accounts.models import Eater
from foodsite.catalogue.taste import Taste
from foodsite.datasets.preparation import prepare_site
from foodsite.foods.vocabulary import ALLERGENS, SLOTS
from foodsite.recipes.models import Person
from planner.assessment import day_measures, unmet, week_measures
from planner.models import Routine
from planner.plan import dishes_of, meals_on
from planner.ranking import Rankings
from planner.trial import trial_week
from tests.planner import checker, checker_limits
from tests.planner.checker_rows import Book

ENERGIES = (1500, 2000, 2800)
ROUTINES = {"something new": False, "cook less": True}
PAPER = "paper"
_ME = 1
_LEAST_RATINGS = 10

Profile = dict[str, Any]
SINGLES: list[Profile] = [{"conditions": [name]} for name in CONDITIONS]
ROWS: dict[str, list[Profile]] = {
    "No condition": [{}],
    "One condition": SINGLES,
    "Two conditions": [{"conditions": list(two)} for two in combinations(CONDITIONS, 2)],
    "One, vegetarian": [one | {"diets": ["vegetarian"]} for one in SINGLES],
    "One, vegan": [one | {"diets": ["vegan"]} for one in SINGLES],
    "One, an allergen": [one | {"allergens": [name]} for one in SINGLES for name in ALLERGENS],
    "No condition, an allergen": [{"allergens": [name]} for name in ALLERGENS],
}
_MAIN_ROWS = ("No condition", "One condition")


@dataclass
class Results:
    days: Counter[tuple[str, str]] = field(default_factory=Counter)  # by row and method
    within: Counter[tuple[str, str]] = field(default_factory=Counter)
    repeating: Counter[str] = field(default_factory=Counter)  # weeks of "something new", by row
    missed: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    spreads: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: list[str] = field(default_factory=list)


def tastes() -> Iterator[Taste]:
    raters = Person.objects.exclude(dataset=None).annotate(ratings=Count("interactions"))
    ids = list(
        raters.filter(ratings__gte=_LEAST_RATINGS).order_by("pk").values_list("pk", flat=True)
    )
    Random(0).shuffle(ids)
    return (Taste(pk) for pk in cycle(ids or [None]))


def rankings_for(profile: Profile, taste: Taste) -> Rankings:
    health = Eater(**profile).profile
    return Rankings(taste, bars_for([health]), [health])


def our_week(
    profile: Profile, cook_less: bool, taste: Taste, seed: int, book: Book
) -> tuple[dict[Any, Any], dict[date, list[str]]]:
    """In the checker's shapes, with what the planner says that each day misses."""
    eater = Eater(pk=_ME, **profile)
    assert eater.targets
    plan, recipes = trial_week([eater], Routine(cook_less=cook_less), taste, seed=seed)
    book.read(dish.recipe_id for _, dish in dishes_of(plan))
    said = {
        day: unmet(day_measures(meals_on(plan, day), _ME, eater.targets, recipes))
        for day in {key.date for key in plan}
    }
    said[max(said)] += unmet(week_measures(list(plan.values()), _ME, eater.targets, recipes))
    return {
        key: checker.Meal(
            [checker.Dish(book[d.recipe_id], d.portions, d.side, d.leftover_of) for d in m.dishes]
        )
        for key, m in plan.items()
    }, said


def papers_week(profile: Profile, taste: Taste, book: Book) -> dict[Any, Any]:
    """One serving of each slot's top-ranked recipe that the week has not had yet."""
    rankings, chosen = rankings_for(profile, taste), {}
    for slot in SLOTS:
        ranked = taste.shelf.column("id")[rankings.for_slot(slot).positions].tolist()
        used = set(chosen.values())
        for at, pk in zip(range(7), cycle([pk for pk in ranked if pk not in used])):
            chosen[date.min + timedelta(days=at), slot] = pk
    book.read(chosen.values())
    return {key: checker.Meal([checker.Dish(book[pk], {_ME: 1})]) for key, pk in chosen.items()}


def misses_by_day(plan: dict[Any, Any], eater: checker_limits.Eater) -> dict[date, list[Any]]:
    misses = {day: checker.misses_on(plan, day, _ME, eater) for day in {day for day, _ in plan}}
    misses[max(misses)] += checker.misses_in_week(plan, _ME, eater)
    return misses


def measure(
    results: Results, row: str, profile: Profile, taste: Taste, seed: int, book: Book
) -> None:
    eater = checker_limits.Eater(**profile)
    weeks = {name: our_week(profile, less, taste, seed, book) for name, less in ROUTINES.items()}
    for method, (plan, said) in (weeks | {PAPER: (papers_week(profile, taste, book), {})}).items():
        misses = misses_by_day(plan, eater)
        results.days[row, method] += len(misses)
        results.within[row, method] += sum(not found for found in misses.values())
        if method == PAPER:
            continue
        faults = [
            *checker.plate_faults(plan, {_ME: eater}),
            *checker.leftover_faults(plan, date.min),
        ]
        for (_, slot), dish in checker.dishes(plan):
            faults += checker.bar_faults(dish.recipe, slot, {_ME: eater})
        for day, found in misses.items():
            faults += checker.unnamed(found, said[day])
            if found:
                limits = {f"{miss.limit.nutrient} {miss.limit.bound}" for miss in found}
                results.missed[f"{profile}, {method}"][", ".join(sorted(limits))] += 1
        results.faults += [f"{profile}, {method}, seed {seed}: {fault}" for fault in faults]
        _note_spreads(results, plan, "diabetes" in eater.conditions)
    results.repeating[row] += bool(checker.repeats(weeks["something new"][0]))


def _note_spreads(results: Results, plan: dict[Any, Any], limits_carbohydrate: bool) -> None:
    who = "with diabetes" if limits_carbohydrate else "without diabetes"
    for day in {day for day, _ in plan}:
        plates = [plate for slot in SLOTS for plate in plan[day, slot].plates(_ME)]
        kcal = checker_limits.total(plates, "kcal")
        for name, nutrient in (("Fat", "fat_g"), ("Protein", "protein_g")):
            energy = checker_limits.total(plates, nutrient) * checker_limits.KCAL_PER_GRAM[nutrient]
            results.spreads[f"{name}, % of energy, {who}"].append(100 * energy / kcal)
        results.spreads["Sides a day"].append(len(plates) - len(SLOTS))
    for _, dish in checker.dishes(plan):
        results.spreads[f"Servings of a {'side' if dish.side else 'main'}"].append(
            dish.portions[_ME]
        )


def show_limits(rows: list[str], weeks: int) -> None:
    results, book, taste = Results(), Book(), tastes()
    methods = [*ROUTINES, PAPER]
    print("| Profiles | Days each |", " | ".join(methods), "| weeks with a repeat |")
    for row in rows:
        seeds = range(weeks if row in _MAIN_ROWS else 1)
        for seed, (profile, kcal, _) in enumerate(product(ROWS[row], ENERGIES, seeds)):
            measure(results, row, profile | {"own_kcal": kcal}, next(taste), seed, book)
        days = results.days[row, PAPER]
        shares = " | ".join(f"{results.within[row, method] / days:.1%}" for method in methods)
        print(
            f"| {row} | {days:,} | {shares} | {results.repeating[row]} of {days // 7} |", flush=True
        )
    print("\n| | least | 5% | median | 95% | most |")
    for name, values in sorted(results.spreads.items()):
        points = np.percentile(values, [0, 5, 50, 95, 100], method="nearest")
        print(f"| {name} |", " | ".join(f"{point:.3g}" for point in points), "|")
    print("\nDays that miss a limit:")
    for profile, counts in results.missed.items():
        print(f"  {profile}: {dict(counts)}")
    print(f"\n{len(results.faults)} faults", *results.faults, sep="\n  ")


def show_taste(weeks: int) -> None:
    """With "something new", as the bound allows no repeats."""
    book, ratios = Book(), defaultdict(list)
    profiles = cycle(product(ENERGIES, [{}, *SINGLES]))
    for seed, taste, (kcal, conditions) in zip(range(weeks), tastes(), profiles, strict=False):
        profile = conditions | {"own_kcal": kcal}
        plan, _ = our_week(profile, False, taste, seed, book)
        rankings = rankings_for(profile, taste)
        scale = taste_bound.slot_tastes(rankings)
        bound = taste_bound.best_taste(rankings, checker_limits.Eater(**profile), scale)
        ours = usual = 0.0
        for (_, slot), meal in plan.items():
            pool, worth = scale[slot]
            ours += worth[pool == taste.shelf.positions([meal.recipes[0].id])].item()
            usual += worth.mean()
        ratios["the slot's worst recipe"].append(ours / bound)
        ratios["the slot's mean recipe"].append((ours - usual) / (bound - usual))
    print(f"Taste as a share of the bound, {weeks} weeks\n| Zero is | mean | least | most |")
    for zero, values in ratios.items():
        print(f"| {zero} | {np.mean(values):.1%} | {min(values):.1%} | {max(values):.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["limits", "taste"], default="limits")
    parser.add_argument("--weeks", type=int, default=5, help="for each profile and energy")
    parser.add_argument("--rows", type=int, default=len(ROWS), help="only the first few")
    options = parser.parse_args()
    prepare_site()
    if options.what == "taste":
        show_taste(options.weeks * len(ENERGIES) * (len(SINGLES) + 1))
    else:
        show_limits(list(ROWS)[: options.rows], options.weeks)


if __name__ == "__main__":
    main()
