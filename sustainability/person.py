"""One person's place among the labels, as of this request."""

from functools import cached_property

import numpy as np

from foodsite.catalogue.columns import bits
from foodsite.catalogue.shelf import PersonalShelf
from foodsite.catalogue.taste import Taste
from foodsite.foods.vocabulary import DIETS
from foodsite.recommend.data import Events
from sustainability.labelling import STEP, litres_of
from sustainability.water.classes import Classifier, Ratings, ratings_of
from sustainability.water.labels import label
from sustainability.water.steering import Dishes


def dishes_on(shelf: PersonalShelf) -> Dishes:
    built, course = shelf.built.step(STEP), shelf.column("course")
    litres, labels = built["litres"], built["labels"]
    if shelf.extra:
        newer = np.array([litres_of(recipe) for recipe in shelf.extra], np.float32)
        litres = np.concatenate([litres, newer])
        labels = np.concatenate([labels, label(newer, built["cuts"][course[shelf.base.size :]])])
    meatless = shelf.column("diets") & bits(["vegetarian"], DIETS) != 0
    return Dishes(litres, labels, course, meatless, built["cuts"])


class WaterProfile:
    """The build found the clusters; the person's newest dishes place them among those at once."""

    def __init__(self, taste: Taste) -> None:
        self.taste, self.dishes = taste, dishes_on(taste.shelf)
        built = taste.shelf.built.step(STEP)
        self.classifier = Classifier(built["weights"], built["centres"], built["centre_classes"])

    @cached_property
    def events(self) -> Events:
        return self.taste.history.as_events(self.taste.shelf.base.size)

    @cached_property
    def ratings(self) -> Ratings:
        return ratings_of(self.events)

    @cached_property
    def person_class(self) -> int:
        return int(self.classifier.classes(self.ratings, self.dishes.labels, 1)[0])
