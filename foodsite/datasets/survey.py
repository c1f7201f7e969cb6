"""Count what the public datasets hold. It reads every recipe, so it is a job."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Max, QuerySet

from foodsite.datasets import jobs
from foodsite.datasets.jobs import Progress
from foodsite.datasets.models import Build, Job
from foodsite.datasets.unrecognised import likely_foods, name_in
from foodsite.foods.foodtable import FoodTable
from foodsite.foods.lines import read_line
from foodsite.recipes.derive import site_table
from foodsite.recipes.models import Dataset, FoodEdit, Ingredient, Interaction, Recipe

NAMES_KEPT = 1000

_FOODS_OFFERED = 2
_COVERAGE_NUTRIENTS = ("kcal", "water_l")


def latest() -> tuple[dict[str, Any], Job | None]:
    """The newest figures and, if the data has changed since, the job that is renewing them."""
    surveys = Job.objects.filter(kind="survey").order_by("-pk")
    build = Build.objects.latest().pk  # every change to the data ends in a build
    newest = surveys.defer("result").first()
    if newest is None or newest.arguments != {"build": build}:
        newest = jobs.enqueue("survey", build=build)
    done = surveys.filter(state=Job.State.DONE).first()
    return done.result if done else {}, None if newest.state == Job.State.DONE else newest


@jobs.job("survey")
def survey(progress: Progress, build: int) -> dict[str, Any]:
    datasets = list(Dataset.objects.filter(generation__gt=0))
    figures, unknown = {}, Counter[str]()
    for done, dataset in enumerate(datasets):
        progress(done / len(datasets), f"Counting {dataset}")
        recipes = dataset.recipes.filter(generation__lte=dataset.generation, retired=False)
        coverage, names = _coverage(recipes)
        unknown += names
        figures[dataset.key] = coverage | _ingredients(recipes, len(names)) | _people(dataset)
    progress(1, "Finding likely foods for unrecognised names")
    edited, table = last_edit(), site_table()
    common = still_unknown(unknown.most_common(NAMES_KEPT), table)
    likely = {
        name: [food.key for food in likely_foods(name, table, _FOODS_OFFERED)] for name, _ in common
    }
    return {"datasets": figures, "unrecognised": common, "likely": likely, "edited": edited}


def last_edit() -> str:
    return str(FoodEdit.objects.aggregate(last=Max("changed_at"))["last"])


def still_unknown(names: list[tuple[str, int]], table: FoodTable) -> list[tuple[str, int]]:
    """Recipes are rechecked some time after an edit to the food table."""
    return [row for row in names if not read_line(row[0], table).line.recognised]


def _spread(counts: QuerySet[Any, int]) -> dict[str, float]:
    sizes = list(counts)
    return {
        "groups": len(sizes),
        "total": sum(sizes),
        "most": max(sizes, default=0),
        "fewest": min(sizes, default=0),
        "mean": sum(sizes) / max(len(sizes), 1),
    }


def _coverage(recipes: QuerySet[Recipe]) -> tuple[dict[str, Any], Counter[str]]:
    counts, lines = Counter[str](), Counter[str]()
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    rows = recipes.values_list("recognised", "has_amounts", "provenance", "unrecognised")
    for recognised, has_amounts, provenance, unrecognised in rows.iterator(2000):
        counts.update(recipes=1, checked=recognised, with_amounts=has_amounts)
        lines.update(unrecognised)
        for how, nutrients in provenance.items():
            for nutrient in _COVERAGE_NUTRIENTS:
                sources[nutrient][how] += nutrient in nutrients
    names = Counter[str]()
    for line, count in lines.items():
        names[name_in(line)] += count
    return {**counts, "unknown_lines": lines.total(), "sources": sources}, names


def _ingredients(recipes: QuerySet[Recipe], unknown_names: int) -> dict[str, Any]:
    lines = Ingredient.objects.filter(recipe__in=recipes, heading=False).order_by()
    per_recipe = lines.values("recipe").annotate(size=Count("pk")).values_list("size", flat=True)
    foods = lines.exclude(food="").values("food").distinct().count()
    return {"lines": _spread(per_recipe), "foods": foods, "unknown_names": unknown_names}


def _people(dataset: Dataset) -> dict[str, Any]:
    """Imported people only: what this site's own accounts do is theirs."""
    rows = Interaction.objects.filter(person__dataset=dataset, generation__lte=dataset.generation)
    per_person = rows.values("person").annotate(size=Count("pk")).values_list("size", flat=True)
    return {"ratings": _spread(per_person)}
