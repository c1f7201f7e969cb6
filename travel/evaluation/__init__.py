"""`foodsite evaluate travel`: the given files, or else the site's survey answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from foodsite.datasets.readers.files import unpack
from travel.evaluation import cuisines, panel, survey
from travel.evaluation.answers import answered_lists
from travel.evaluation.files import JSON_SUFFIXES, KINDS, read_cuisines, read_panel
from travel.maths.balance import NEW_INGREDIENTS
from travel.maths.novelty import DEFAULT_METHOD
from travel.models import SurveyAnswer


def evaluate(files: Sequence[Path], **options: Any) -> dict[str, Any]:
    if not files:
        answers = survey.measure(list(answered_lists()))
        default = answers[NEW_INGREDIENTS]["methods"].get(DEFAULT_METHOD, {})
        return {
            "headline": {"auc": default.get("auc")},
            "survey": {"answers": SurveyAnswer.objects.count(), **answers},
        }
    ratings: dict[str, list[float]] = {}
    dishes: list[tuple[str, list[str], bool]] = []
    for path in files:
        before = len(dishes)
        with unpack(path) as bundle:
            found = [read_panel(file) for file in bundle.files if file.suffix not in JSON_SUFFIXES]
            for file in bundle.files:
                dishes += read_cuisines(file) if file.suffix in JSON_SUFFIXES else []
        if not any(found) and len(dishes) == before:
            raise ValueError(f"{path.name} has no rows that we can use. Give {KINDS}.")
        ratings |= {code: rated for table in found for code, rated in table.items()}
    result: dict[str, Any] = {"headline": {}}
    if dishes:
        result["cuisines"] = cuisines.measure(*zip(*dishes, strict=True))
        aucs = result["cuisines"]["auc"]
        result["headline"] = {"auc": aucs[DEFAULT_METHOD]} | {
            f"auc_{method}": auc for method, auc in aucs.items() if method != DEFAULT_METHOD
        }
    if ratings:
        result["panel"] = panel.measure(ratings)
        for taste, row in result["panel"]["tastes"].items():
            result["headline"][f"spearman_{taste}"] = row["spearman"]
    return result


def render(result: dict[str, Any]) -> str:
    parts = {"cuisines": cuisines.render, "panel": panel.render, "survey": survey.render}
    return "\n\n".join("\n".join(show(result[n])) for n, show in parts.items() if n in result)
