"""What the shop offers, and the lighter dishes beside a recipe."""

from dataclasses import dataclass

import numpy as np

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.cards import Card, best, suggestions
from foodsite.catalogue.shelf import Shelf
from foodsite.catalogue.suitability import suitable
from foodsite.catalogue.taste import Taste
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import Kind
from foodsite.recommend.opinions import summarise
from sustainability.labelling import label_of, litres_of
from sustainability.models import Preference
from sustainability.person import WaterProfile
from sustainability.water.labels import UNKNOWN
from sustainability.water.steering import Steering

SHORTLIST = 2000
RESTING_DAYS = 7
MOST_FAMILIAR = 3
_LEAST_LIKENESS = 0.1
LIGHTER_SHOWN = 4


@dataclass
class Offer(Card):
    saved: float | None = None  # litres a serving; negative for more
    taste_rank: int = 0  # within the course, before steering; 0 for a person with no history
    like: str = ""  # the title of the nearest dish that the person likes
    in_basket: bool = False


@dataclass(frozen=True)
class Aisle:
    """One page of one course."""

    offers: list[Offer]
    usual: float
    own_usual: bool  # from the person's dishes, not the catalogue's
    more: bool
    suited: int  # dishes of the course that suit the household, whatever their label


def resting(day: np.ndarray, kind: np.ndarray, today: int) -> np.ndarray:
    """Which events are so fresh that their dish need not be offered again yet."""
    return np.isin(kind, (Kind.ORDERED, Kind.COOKED)) & (day > today - RESTING_DAYS)


def ranked(steering: Steering, scores: np.ndarray, pool: np.ndarray) -> np.ndarray:
    return steering.order(scores, best(scores, pool & steering.allowed(), SHORTLIST))


def aisle(
    profile: WaterProfile, preference: Preference, bars: Bars, course: str, page: slice
) -> Aisle:
    taste, dishes, history = profile.taste, profile.dishes, profile.taste.history
    shelf = taste.shelf
    slot = "snack" if course == "snack" else None
    pool = suitable(shelf, bars, slot) & shelf.in_course(course) & ~taste.excluded
    suited = int(np.count_nonzero(pool))
    pool[history.item[resting(history.day, history.kind, history.today)]] = False
    steering = Steering(
        dishes, preference.mode, profile.person_class, profile.ratings, preference.strength
    )
    positions = _one_of_each_title(shelf, ranked(steering, taste.scores, pool))
    # A person's own dishes score highest, and would fill the shelves. Orders has them all.
    familiar = np.isin(positions, profile.ratings.item)
    positions = positions[~familiar | (familiar.cumsum() <= MOST_FAMILIAR)]
    at = COURSES.index(course)
    own = dishes.habit(profile.ratings, dishes.litres)[at]
    usual = float(own if np.isfinite(own) else dishes.typical[at])
    offers = _offers(shelf, positions[page], bars, usual)
    _explain(offers, taste, pool)
    return Aisle(offers, usual, bool(np.isfinite(own)), len(positions) > page.stop, suited)


def _explain(offers: list[Offer], taste: Taste, pool: np.ndarray) -> None:
    """The taste model's own reasons take a pass over the catalogue each, so they are a tap away."""
    shelf, history = taste.shelf, taste.history
    liked = summarise(history.as_events(shelf.base.size)).liked().item
    if not (offers and len(liked)):
        return
    ids, rivals = [offer.recipe.pk for offer in offers], taste.scores[pool]
    items, order = np.unique(shelf.positions(ids, built=True), return_inverse=True)
    content = taste.model.content
    extra = content.describe(history.extra)
    likeness = (content.vectors(items, extra) @ content.vectors(liked, extra).T).toarray()[order]
    nearest = shelf.column("id")[liked[likeness.argmax(axis=1)]].tolist()
    titles = dict(Recipe.objects.filter(pk__in=nearest).values_list("pk", "title"))
    for offer, at, pk, row in zip(offers, shelf.positions(ids), nearest, likeness, strict=True):
        offer.taste_rank = 1 + int(np.count_nonzero(rivals > taste.scores[at]))
        offer.like = titles.get(pk, "") if row.max() >= _LEAST_LIKENESS else ""


def _one_of_each_title(shelf: Shelf, positions: np.ndarray) -> np.ndarray:
    return positions[np.sort(np.unique(shelf.column("title")[positions], return_index=True)[1])]


def _offers(shelf: Shelf, positions: np.ndarray, bars: Bars, against: float) -> list[Offer]:
    recipes = [card.recipe for card in suggestions(shelf, positions, bars)]
    savings = (against - litres_of(recipe) for recipe in recipes)
    return [
        Offer(recipe, saved=saved if np.isfinite(saved) else None)
        for recipe, saved in zip(recipes, savings, strict=True)
    ]


def lighter_dishes(profile: WaterProfile, recipe: Recipe, bars: Bars) -> list[Offer]:
    """The most similar dishes of the same course that have a better label."""
    taste, dishes, shelf = profile.taste, profile.dishes, profile.taste.shelf
    own_label = label_of(recipe, dishes.cuts)
    similarity = taste.similarity_to(recipe.pk) if own_label > 0 else None
    if similarity is None:
        return []
    pool = suitable(shelf, bars) & shelf.in_course(recipe.course) & ~taste.excluded
    pool &= (dishes.labels != UNKNOWN) & (dishes.labels < own_label) & (similarity > 0)
    positions = _one_of_each_title(shelf, best(similarity, pool, 3 * LIGHTER_SHOWN))
    return _offers(shelf, positions[:LIGHTER_SHOWN], bars, litres_of(recipe))
