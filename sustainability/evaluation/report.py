"""The results, for a terminal."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

Result = dict[str, Any]


def render(result: Result) -> str:
    blocks = [f"{result['recipes']:,} recipes, {result['labelled']:.1%} with a water label."]
    if result["cases"]:
        blocks += [*_trade_off(result), *_paper(result["paper"])]
    else:
        blocks.append(
            "No hit ratio: it needs people with 5 dishes, among more than 100 dishes that 3 people "
            "chose. Give a recipes file and a ratings file."
        )
    blocks += _journey(result["journey"])
    if result.get("authors"):
        blocks += _authors(result["authors"])
    return "\n\n".join(blocks)


def _table(title: str, rows: list[dict[str, Any]]) -> str:
    return f"{title}\n{pd.DataFrame(rows).to_string(index=False)}"


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"


def _kept(found: Result) -> str:
    if found["kept"] is None or found["interval"] is None:
        return "not defined (no hits, or the litres never halve)"
    low, high = found["interval"]
    return f"{found['kept']:.1%} (95% interval {low:.1%} to {high:.1%})"


def _trade_off(result: Result) -> Iterator[str]:
    found = result["trade_off"]
    yield _table(
        f"The shop's modes, at an unchanged mix of courses ({result['cases']:,} people)",
        [
            {
                "mode": f"slider {row['strength']}" if row["mode"] == "slider" else row["mode"],
                "HR@10": f"{row['hit_ratio']:.3f}",
                "HR kept": _percent(row["hit_ratio_kept"]),
                "litres in top 10": f"{row['litres']:,.0f}",
                "litres kept": _percent(row["litres_kept"]),
                "kcal kept": _percent(row["kcal_kept"]),
                "same dishes": _percent(row["top_unchanged"]),
                "catalogue HR@10": f"{row['catalogue_hit_ratio']:.3f}",
            }
            for row in (*found["curve"][::2], *found["filters"])
        ],
    )
    yield (
        f"Hit ratio kept at half the litres: {_kept(found['at_half_litres'])}\n"
        "The same, ranking the whole catalogue instead of 100 dishes: "
        + _kept(found["at_half_litres_whole_catalogue"])
    )


def _figures(row: Result) -> str:
    return f"{row['hit_ratio']:.3f} / {row['litres']:,.0f} L"


def _paper(found: Result) -> Iterator[str]:
    yield _table(
        "Tables 6 and 7, with the paper's labels: HR@10 / litres in the top 10 "
        f"({found['cases']:,} people)",
        [
            {"algorithm": name} | {mode: _figures(row) for mode, row in modes.items()}
            for name, modes in found["algorithms"].items()
        ],
    )
    yield _table(
        "Class weights: the share of people in each class, and the step-down filter's result",
        [
            {"weights": name}
            | {letter: _percent(share) for letter, share in row["classes"].items()}
            | {"step_down": _figures(row)}
            for name, row in found["weights"].items()
        ],
    )


def _journey(found: Result) -> Iterator[str]:
    if found["meat_lover"]:
        yield _table(
            "A simulated meat lover who orders the first seven mains each week",
            [
                {"week": at} | week | {"litres": f"{week['litres'] or 0:,.0f}"}
                for at, week in enumerate(found["meat_lover"])
            ],
        )
    if found["reached_b"]:
        yield (
            f"From {found['people']} real histories of class E: {found['reached_b']} reach "
            f"B or better, in a median of {found['median_weeks']:g} weeks; "
            f"{found['one_class_at_a_time']} go one class at a time."
        )
    elif found["people"]:
        yield f"From {found['people']} real histories of class E: none reaches B."


def _authors(found: Result) -> Iterator[str]:
    yield (
        f"Against the authors' litres, on {found['recipes']} recipes: rank correlation "
        f"{found['rank_correlation']:.2f}; median ours/theirs {found['median_ratio']:.2f}; "
        f"{found['within_a_factor_of_two']:.0%} within a factor of two; same label "
        f"{found['same_label']:.0%}, within one {found['within_one_label']:.0%}."
    )
    yield "\n".join(
        f"{row['title']}: ours {row['ours']:,.0f} L, mostly {row['our_main_part']}; theirs "
        f"{row['theirs']:,.0f} L, or {row['their_litres_per_kg'] or 0:,.0f} L/kg of the whole dish"
        for row in found["disagreements"]
    )
