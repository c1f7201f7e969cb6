"""What the shop precomputes: litres, cut-points, labels and the clusters of people."""

from array import array
from collections.abc import Callable

import numpy as np

from foodsite.datasets.builds import BuildContext
from foodsite.foods.vocabulary import COURSES
from foodsite.recipes.models import Dataset, Recipe
from foodsite.recommend.data import Arrays
from sustainability.labelling import litres_of
from sustainability.models import WaterSettings
from sustainability.water.classes import Classifier, ratings_of
from sustainability.water.labels import cut_points, label


def litres_reader(context: BuildContext) -> Callable[[Recipe], None]:
    litres = context.shared["litres"] = array("f")
    return lambda recipe: litres.append(litres_of(recipe))


def build_water(context: BuildContext) -> Arrays:
    context.progress(0, "Labelling recipes and classing people by water")
    catalogue, training = context.arrays["catalogue"], context.shared["training"]
    litres, course = np.array(context.shared["litres"], np.float32), catalogue["course"]
    enabled = list(Dataset.objects.filter(enabled=True).values_list("pk", flat=True))
    public = np.isin(catalogue["dataset"], enabled)
    counted = public if public.any() else ~public
    cuts = cut_points(litres[counted], course[counted], len(COURSES))
    labels = label(litres, cuts[course])
    weights = np.array(WaterSettings.load().weights)
    classifier = Classifier.fit(ratings_of(training.events), labels, training.n_users, weights)
    return {"litres": litres, "cuts": cuts, "labels": labels, **vars(classifier)}
