"""Allergens missed, and false alarms."""

from foodsite.foods.analysis import analyze_many
from foodsite.foods.evaluation.sources import LABELS, Measures, Sample, read_source
from foodsite.foods.results import Analysis, RecipeText

FREE_TAGS = {
    "Peanut Free": "peanuts", "Tree Nut Free": "tree_nuts", "Soy Free": "soy",
    "Wheat/Gluten-Free": "gluten", "Dairy Free": "milk",
}  # fmt: skip


def run_tricky(samples: list[Sample] | None = None) -> list[tuple[Sample, Analysis]]:
    samples = samples or read_source(LABELS / "tricky_lines.tsv")[1]
    analyses = analyze_many(RecipeText(sample.lines, 1) for sample in samples)
    return list(zip(samples, analyses, strict=True))


def missed(sample: Sample, analysis: Analysis) -> set[str]:
    return set(sample.row["has"].split()) - analysis.allergens if analysis.checked else set()


def tricky_lines(samples: list[Sample] | None) -> Measures:
    runs = run_tricky(samples)
    return {
        "tricky_lines_with_a_missed_allergen": (
            sum(bool(missed(*run)) for run in runs) / len(runs),
            len(runs),
        ),
        "tricky_lines_checked": (
            sum(analysis.checked for _, analysis in runs) / len(runs),
            len(runs),
        ),
    }


def disagreements(samples: list[Sample]) -> tuple[list[tuple[Sample, str, Analysis]], int]:
    """Each "free" tag that we contradict, and how many such tags there are in all."""
    analyses = analyze_many(RecipeText(s.lines, title=s.row["title"]) for s in samples)
    claims = [
        (sample, FREE_TAGS[tag], analysis)
        for sample, analysis in zip(samples, analyses, strict=True)
        for tag in sample.row["tags"]
        if tag in FREE_TAGS
    ]
    return [claim for claim in claims if claim[1] in claim[2].allergens], len(claims)


def false_alarms(samples: list[Sample]) -> Measures:
    """How often we contradict a "free" tag, and how much of that is a "may contain" alone."""
    alarms, claims = disagreements(samples)
    if not claims:
        return {}
    cautions = sum(
        all(s.how == "may_contain" for s in analysis.allergen_sources if s.allergen == allergen)
        for _, allergen, analysis in alarms
    )
    return {
        "free_tags_contradicted": (len(alarms) / claims, claims),
        "free_tags_contradicted_by_may_contain_alone": (cautions / claims, claims),
    }
