"""Measures how well the scorers rank what people went on to cook."""

from foodsite.recommend.evaluation.files import training_from_files
from foodsite.recommend.evaluation.ranking import evaluate
from foodsite.recommend.evaluation.report import render

__all__ = ["evaluate", "render", "training_from_files"]
