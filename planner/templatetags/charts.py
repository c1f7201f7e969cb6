"""Inline SVG for intakes against their targets. The figures stand beside them as text."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from foodsite.recipes.wording import amount
from planner.assessment import Measure, as_ranges
from planner.summary import Chart

register = template.Library()

_HEADROOM = 1.15
_COLUMN, _GAP, _HEIGHT = 22, 8, 64


def _bounds(measure: Measure) -> list[float]:
    return [bound for bound in (measure.low, measure.high) if bound is not None]


def _reach(measure: Measure) -> float:
    return max(measure.intake.total, *(bound * _HEADROOM for bound in _bounds(measure)), 1e-9)


def _state(measure: Measure) -> str:
    return "" if measure.met else "aim" if measure.aim else "missed"


@register.filter
def by_name(measures: list[Measure]) -> list[list[Measure]]:
    """A row for each nutrient: its limit, then its aim."""
    rows: dict[str, list[Measure]] = {}
    for measure in as_ranges(measures):
        rows.setdefault(measure.name, []).append(measure)
    return [sorted(row, key=lambda measure: measure.aim) for row in rows.values()]


@register.simple_tag
def bar(measure: Measure) -> SafeString:
    reach = _reach(measure)
    marks = "".join(
        f'<line class="mark" x1="{at:.0%}" x2="{at:.0%}" y2="100%"/>'
        for at in (bound / reach for bound in _bounds(measure))
    )
    return SafeString(
        '<svg class="bar" aria-hidden="true">'
        '<rect class="track" y="2" width="100%" height="6" rx="3"/>'
        f'<rect class="fill {_state(measure)}" y="2" width="{measure.intake.total / reach:.0%}" '
        f'height="6" rx="3"/>{marks}</svg>'
    )


@register.simple_tag
def columns(chart: Chart) -> SafeString:
    scale = _HEIGHT / max(_reach(measure) for _, measure in chart.days)
    shapes = []
    for at, (day, measure) in enumerate(chart.days):
        left, height = at * (_COLUMN + _GAP) + _GAP // 2, measure.intake.total * scale
        shapes.append(
            f'<rect class="fill {_state(measure)}" x="{left}" y="{_HEIGHT - height:.1f}" '
            f'width="{_COLUMN}" height="{height:.1f}" rx="3"/>'
            f'<text x="{left + _COLUMN // 2}" y="{_HEIGHT + 13}">{day:%a}</text>'
        )
        for bound in _bounds(measure):
            start = f"{left - _GAP // 2} {_HEIGHT - bound * scale:.1f}"
            shapes.append(f'<path class="mark" d="M{start}h{_COLUMN + _GAP}"/>')
    figures = ((f"{day:%A}", amount(m.nutrient, m.intake.total)) for day, m in chart.days)
    return format_html(
        '<svg class="bar columns-chart" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>',
        7 * (_COLUMN + _GAP),
        _HEIGHT + 16,
        format_html_join(", ", "{} {}", figures),
        SafeString("".join(shapes)),
    )
