"""A dataset's figures as tables. The first two are Tables 1 and 2 of Gallo et al. (2022)."""

from typing import Any, NamedTuple

Rows = list[tuple[str, str]]


class Tables(NamedTuple):
    counts: dict[str, Rows]
    coverage: list[tuple[str, float]]  # with a percentage


def _spread(spread: dict[str, float], what: str) -> Rows:
    return [
        (f"Most {what}", f"{spread['most']:,}"),
        (f"Fewest {what}", f"{spread['fewest']:,}"),
        (f"Average {what}", f"{spread['mean']:.1f}"),
    ]


def tables_for(figures: dict[str, Any]) -> Tables | None:
    if not (recipes := figures.get("recipes")):
        return None
    lines, ratings, sources = figures["lines"], figures["ratings"], figures["sources"]
    counts = {
        "Recipes": [
            ("Recipes", f"{recipes:,}"),
            ("Different foods", f"{figures['foods']:,}"),
            ("Different unrecognised ingredients", f"{figures['unknown_names']:,}"),
            *_spread(lines, "ingredients in a recipe"),
        ],
        "Ratings and orders": [
            ("Ratings and orders", f"{ratings['total']:,}"),
            ("People", f"{ratings['groups']:,}"),
            *(_spread(ratings, "for a person") if ratings["total"] else []),
        ],
    }

    def share(nutrient: str, *provenances: str) -> float:
        return sum(sources[nutrient].get(how, 0) for how in provenances) / recipes

    coverage = {
        "Ingredient lines understood": 1 - figures["unknown_lines"] / max(lines["total"], 1),
        "Recipes checked for allergens": figures["checked"] / recipes,
        "Recipes with amounts": figures["with_amounts"] / recipes,
        "Energy published or computed": share("kcal", "published", "computed"),
        "Energy estimated": share("kcal", "estimated"),
        "Litres computed": share("water_l", "published", "computed"),
        "Litres estimated": share("water_l", "estimated"),
    }
    # Rounded down, so that 100% means all.
    return Tables(counts, [(name, int(part * 1000) / 10) for name, part in coverage.items()])
