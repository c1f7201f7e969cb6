"""The dishes of one place, ranked for one person."""

from dataclasses import dataclass, field

import numpy as np

from foodsite.catalogue.cards import Card, best, marked_cards, suggestions
from foodsite.catalogue.columns import code
from foodsite.catalogue.criteria import free_text
from foodsite.catalogue.shelf import Shelf
from foodsite.catalogue.suitability import suitable
from foodsite.datasets.readers import cookbook
from foodsite.foods.vocabulary import COURSES
from travel.figure import Figure, draw
from travel.maths.balance import NEW_INGREDIENTS, Comparison, newness
from travel.maths.novelty import DEFAULT_METHOD
from travel.palate import Palate
from travel.places import Place
from travel.portraits import Portrait, portraits

PAGE_SIZE = 12
# Of a large catalogue, only a place's most cooked dishes are scored.
MOST_SCORED = 1000
# The paper's methods cost a PCA for each dish, and MDS also every distance within the history.
MOST_SCORED_IN_PLANES, MOST_HISTORY_IN_PLANES = 200, 100
_MOST_LEFT_OUT = 6
_IS_DISH = np.array([course not in ("sauce", "drink", "other") for course in COURSES])


@dataclass(frozen=True)
class Wish:
    mood: str = NEW_INGREDIENTS
    daring: str = "balanced"
    method: str = DEFAULT_METHOD
    course: str = ""
    q: str = ""
    home_style: bool = False
    page: int = 1


@dataclass
class Menu:
    dishes: list[Portrait] = field(default_factory=list)
    figure: Figure | None = None
    first: int = 1  # the rank of the first dish
    has_next: bool = False
    has_home_style: bool = False
    ranked: int = 0
    unscored: int = 0
    barred: int = 0
    eaten: int = 0
    # A search also shows what is not suggested: on a menu, that is the answer that matters most.
    left_out: list[tuple[Card, str]] = field(default_factory=list)


def public_dishes(shelf: Shelf) -> np.ndarray:
    return shelf.available & (shelf.column("dataset") != 0) & _IS_DISH[shelf.column("course")]


def from_place(shelf: Shelf, place: Place) -> np.ndarray:
    mask = np.zeros(shelf.size, bool)
    for cuisine in place.cuisines:
        mask |= shelf.column("cuisine") == code(cuisine)
    return mask


def classics(shelf: Shelf) -> np.ndarray:
    """The cookbook has dishes as menus name them; other collections have home cooks' versions."""
    return shelf.in_datasets(d for d in shelf.datasets if d.key == cookbook.SOURCE.key)


def best_known(palate: Palate, mask: np.ndarray, count: int) -> np.ndarray:
    positions = palate.with_foods(np.flatnonzero(mask))
    cooks = palate.values("cooks", positions)
    fame = cooks + classics(palate.shelf)[positions] * (cooks.max(initial=0) + 1)
    return positions[best(fame, np.ones(len(fame), bool), count)]


def menu_for(palate: Palate, place: Place, wish: Wish) -> Menu:
    shelf, bars = palate.shelf, palate.account.bars()
    here = public_dishes(shelf) & from_place(shelf, place)
    named = here & classics(shelf)
    menu = Menu(has_home_style=bool(named.any() and (here & ~named).any()))
    if wish.course:
        here &= shelf.in_course(wish.course)
    if wish.q:
        here &= free_text(shelf, wish.q)
    if not wish.home_style and (here & named).any():
        here &= named
    fits = suitable(shelf, bars) & ~palate.taste.excluded
    offered = here & fits & ~palate.eaten
    menu.barred, menu.eaten = int((here & ~fits).sum()), int((here & fits & palate.eaten).sum())
    if wish.q:
        positions = best_known(palate, here & ~offered, _MOST_LEFT_OUT)
        ids, was_eaten = shelf.column("id")[positions], palate.eaten[positions]
        eaten = set(ids[was_eaten].tolist())
        menu.left_out = [
            (card, "You have eaten this" if card.recipe.pk in eaten else "You excluded this")
            for card in marked_cards(shelf.recipes(positions), bars, shelf)
        ]
    most = MOST_SCORED if wish.method == DEFAULT_METHOD else MOST_SCORED_IN_PLANES
    positions = best_known(palate, offered, most)
    menu.ranked = len(positions)
    if menu.ranked == most:
        menu.unscored = int(offered.sum()) - most
    if menu.ranked:
        _rank(menu, palate, positions, wish)
    return menu


def _rank(menu: Menu, palate: Palate, positions: np.ndarray, wish: Wish) -> None:
    usual = palate.usual
    if wish.method != DEFAULT_METHOD:
        usual = usual.distinct()
        usual = usual.take(np.arange(min(len(usual), MOST_HISTORY_IN_PLANES)))
    comparison = Comparison.of(usual, palate.dishes(positions), wish.method)
    order = np.argsort(-comparison.balance(wish.mood, wish.daring), kind="stable")
    points = np.column_stack([newness(comparison.taste), newness(comparison.ingredients)])[order]
    start = min(wish.page - 1, (len(order) - 1) // PAGE_SIZE) * PAGE_SIZE
    shown = positions[order[start : start + PAGE_SIZE]]
    cards = suggestions(palate.shelf, shown, palate.account.bars())
    ids = palate.shelf.column("id")[shown].tolist()
    rows = [start + ids.index(card.recipe.pk) for card in cards]
    menu.dishes = portraits(palate, cards, points[rows])
    menu.first, menu.has_next = start + 1, start + PAGE_SIZE < len(order)
    menu.figure = draw(menu.dishes, menu.first, np.delete(points, rows, axis=0))
