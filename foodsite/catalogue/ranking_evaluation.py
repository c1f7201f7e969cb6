"""`foodsite evaluate ranking`: on a ratings file and its recipes, or on the site's interactions."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
from django.utils import timezone

from foodsite.catalogue.columns import UNREAD_FIELDS
from foodsite.catalogue.training import ItemCollector, site_events
from foodsite.recipes.models import Recipe
from foodsite.recommend import evaluation
from foodsite.recommend.data import Training, day_number
from foodsite.recommend.evaluation import render
from foodsite.recommend.evaluation.files import training_from_files

__all__ = ["evaluate", "render"]


def site_training() -> Training:
    collector, ids = ItemCollector(), []
    for recipe in Recipe.objects.public().defer(*UNREAD_FIELDS).order_by("pk").iterator():
        collector.add(recipe)
        ids.append(recipe.pk)
    events, people = site_events(np.array(ids, np.int64))
    return Training(events, len(people), collector.items(), day_number(timezone.localdate()))


def evaluate(files: Sequence[Path], dates: list[date] | None = None) -> dict[str, Any]:
    if len(files) > 2:
        raise ValueError("Give a ratings file, and optionally one recipes file after it.")
    return evaluation.evaluate(training_from_files(*files) if files else site_training(), dates)
