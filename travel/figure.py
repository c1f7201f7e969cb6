"""The paper's Figure 1: where each dish goes on the map, in SVG units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from travel.portraits import Portrait

# These match templates/travel/map.html. The quadrants' names take the top and bottom edges.
_CENTRE = np.array([186, 168])
_REACH = np.array([146, -120])
_RADIUS = 12.5
_NUDGES = 30
_MOST_DOTS = 150


@dataclass(frozen=True)
class Figure:
    pins: list[tuple[int, Portrait, int, int]]  # rank, dish, x, y
    dots: str  # a path through the dishes that are not listed


def draw(dishes: Sequence[Portrait], first: int, others: np.ndarray) -> Figure:
    points = np.array([dish.point for dish in dishes]).reshape(-1, 2)
    pins = (_CENTRE + spread(points) * np.sign(_REACH)).round().astype(int).tolist()
    dots = (_CENTRE + others[:: len(others) // _MOST_DOTS + 1] * _REACH).round().astype(int)
    return Figure(
        [(first + at, dish, *pins[at]) for at, dish in enumerate(dishes)],
        "".join(f"M{x} {y}h0" for x, y in dots.tolist()),
    )


def spread(points: np.ndarray) -> np.ndarray:
    """Offsets from the centre, nudged so that pins can be tapped, and never across an axis."""
    side, reach = np.where(points > 0, 1, -1), np.abs(_REACH)
    turn = np.arange(len(points))
    # Dishes on the very same spot need some direction to part in.
    places = points * reach + 0.5 * np.column_stack([np.cos(turn), np.sin(turn)])
    for _ in range(_NUDGES):
        gaps = places[:, None] - places
        distances = np.maximum(np.hypot(gaps[..., 0], gaps[..., 1]), 1e-6)[..., None]
        places = places + 0.6 * (gaps * np.maximum(2.1 * _RADIUS / distances - 1, 0)).sum(axis=1)
        places = side * (side * places).clip(_RADIUS / 2, reach)
    return places
