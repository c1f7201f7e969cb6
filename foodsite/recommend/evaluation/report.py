"""The results of `evaluate` as Markdown tables, which read well in a terminal too."""

from typing import Any

from foodsite.recommend.model import SCORERS

LABELS = SCORERS | {
    "most_rated": "Most rated",
    "most_rated_lately": "Most rated lately",
    "als": "Plain implicit ALS",
    "share_histogram": "SHARE, by star histograms",
}
TITLES = {
    "sampled": "Sampled: each person's latest recipe among 99 they never had",
    "live": "Live: every known recipe, against what was liked in the next 30 days",
    "cold": "No ratings from others: five liked dishes, sampled",
    "surprise": "Surprise's algorithms after a 3-fold grid search, sampled",
}
HEADER = ("Method", "HR@10", "Blend's lead, 95%", "Even users", "NDCG@10", "RMSE", "Recipes shown")


def _row(name: str, figures: dict[str, Any]) -> tuple[str, ...]:
    def number(key: str) -> str:
        return "" if figures[key] is None else f"{figures[key]:.4f}"

    low, high = figures["blend_lead_interval"]
    shown = figures["distinct_recipes"]
    return (
        LABELS.get(name, f"Surprise {name}"),
        number("hr10"),
        "" if name == "blend" else f"{low:+.4f} to {high:+.4f}",
        *map(number, ("hr10_even_users", "ndcg10", "rmse")),
        f"{shown:,} ({figures['coverage']:.1%})" if shown else "",
    )


def _table(methods: dict[str, Any]) -> list[str]:
    rows = [HEADER, *(_row(name, figures) for name, figures in methods.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    return ["| " + " | ".join(map(str.ljust, row, widths, strict=True)) + " |" for row in rows]


def render(result: dict[str, Any]) -> str:
    lines = []
    for name, title in TITLES.items():
        lines += [title, ""]
        if not (test := result[name]):
            needs = "dated ratings" if name == "live" else "interactions"
            lines += [f"Not run: it needs more {needs}.", ""]
            continue
        lines.append(f"{test['cases']:,} cases, {test['recipes']:,} recipes.")
        if name == "live":
            lines.append(f"Dates: {', '.join(test['dates'])}.")
            lines.append(f"Best baseline: {LABELS[test['best_baseline']]}.")
        if name == "surprise":
            lines.append(f"Subset: {test['ratings']:,} ratings by {test['users']:,} people.")
        lines += ["", *_table(test["methods"]), ""]
    lines.append(
        "Even users: HR@10 without the half of Food.com's users that the blend was tuned on."
    )
    return "\n".join(lines)
