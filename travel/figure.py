"""The paper's Figure 1: where each dish goes on the map, in SVG units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from travel.portraits import Portrait

# These match templates/travel/map.html. The quadrants' names take the top and bottom edges.
_CENTRE = np.array([186, 168])
_REACH = np.array([146, -120])
_PIN_WIDTH = 25
_SPOTS = np.mgrid[-147:148:6, -117:118:6].reshape(2, -1).T
_MOST_DOTS = 150


@dataclass(frozen=True)
class Figure:
    pins: list[tuple[int, Portrait, int, int]]  # rank, dish, x, y
    dots: str  # a path through the dishes that are not listed


def draw(dishes: Sequence[Portrait], first: int, others: np.ndarray) -> Figure:
    points = np.array([dish.point for dish in dishes]).reshape(-1, 2)
    pins = (_CENTRE + spread(points) * np.sign(_REACH)).tolist()
    dots = (_CENTRE + others[:: len(others) // _MOST_DOTS + 1] * _REACH).round().astype(int)
    return Figure(
        [(first + at, dishes[at], x, y) for at, (x, y) in enumerate(pins)],
        "".join(f"M{x} {y}h0" for x, y in dots.tolist()),
    )


def spread(points: np.ndarray) -> np.ndarray:
    """Offsets from the centre. In rank order, each takes the nearest free spot in its quadrant."""
    free = np.ones(len(_SPOTS), bool)
    places = np.empty((len(points), 2), int)
    for at, point in enumerate(points):
        allowed = _SPOTS[free & (np.sign(_SPOTS) @ np.where(point > 0, 1, -1) == 2)]
        places[at] = allowed[np.hypot(*(allowed - point * np.abs(_REACH)).T).argmin()]
        free &= np.hypot(*(_SPOTS - places[at]).T) >= _PIN_WIDTH
    return places
