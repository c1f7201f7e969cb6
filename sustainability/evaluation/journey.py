"""A class E person who orders the shop's first suggestions, week after week."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from foodsite.foods.vocabulary import COURSES
from foodsite.recommend.data import Events, History, Kind
from foodsite.recommend.model import TasteModel
from sustainability.evaluation.corpus import Corpus
from sustainability.evaluation.protocol import Case
from sustainability.suggestions import ranked
from sustainability.water.classes import Classifier, ratings_of
from sustainability.water.labels import LETTERS, letter
from sustainability.water.steering import STEP_DOWN, Steering

DINNERS_A_WEEK, MOST_WEEKS, MOST_PEOPLE = 7, 26, 30
_FIRST_DISHES = 14
_B, _E = LETTERS.index("B"), LETTERS.index("E")
_MAIN = COURSES.index("main")


def journeys(
    corpus: Corpus, model: TasteModel, classifier: Classifier, cases: Sequence[Case], today: int
) -> dict[str, Any]:
    """`cases` are real people of class E. One more is made of the thirstiest meat dishes."""
    dishes = corpus.dishes
    meat = np.flatnonzero((dishes.course == _MAIN) & (dishes.labels == _E) & ~dishes.meatless)
    first = np.random.default_rng(0).permutation(meat)[:_FIRST_DISHES]
    real = [
        journey(corpus, model, classifier, case.events, today, case.user)
        for case in cases[:MOST_PEOPLE]
    ]
    arrived = [weeks for weeks in real if weeks[-1]["class"] in "AB"]
    steps = [np.diff([LETTERS.index(week["class"]) for week in weeks]) for weeks in arrived]
    return {
        "meat_lover": journey(corpus, model, classifier, _orders(first, today), today),
        "people": len(real),
        "reached_b": len(arrived),
        "one_class_at_a_time": sum(bool(np.isin(step, (0, -1)).all()) for step in steps),
        "median_weeks": float(np.median([len(w) - 1 for w in arrived])) if arrived else None,
    }


def _orders(items: np.ndarray, day: int) -> Events:
    ones = np.ones(len(items))
    return Events(0 * ones, items, Kind.ORDERED * ones, ones, day * ones)


def journey(
    corpus: Corpus,
    model: TasteModel,
    classifier: Classifier,
    events: Events,
    today: int,
    user: int | None = None,
) -> list[dict[str, Any]]:
    """Week 0 is the mains they had before. Each later week is seven mains that are new to them."""
    dishes, weeks = corpus.dishes, list[dict[str, Any]]()
    pool, eaten = dishes.course == _MAIN, events.item[dishes.course[events.item] == _MAIN]
    while len(events):
        history = History(events.item, events.kind, events.value, events.day, today, user)
        events = history.as_events(len(pool))
        ratings = ratings_of(events)
        (person_class,) = classifier.classes(ratings, dishes.labels, 1)
        known = eaten[np.isfinite(dishes.litres[eaten])]
        weeks.append(
            {
                "class": letter(person_class),
                "litres": float(dishes.litres[known].mean()) if len(known) else None,
                "meatless": int(dishes.meatless[eaten].sum()),
                "example": corpus.items.titles[eaten[0]] if len(eaten) else "",
            }
        )
        pool[events.item] = False
        steering = Steering(dishes, STEP_DOWN, person_class, ratings)
        eaten = ranked(steering, model.score(history), pool)[:DINNERS_A_WEEK]
        if person_class <= _B or len(weeks) > MOST_WEEKS or not len(eaten):
            break
        today += 7
        both = (events, _orders(eaten, today))
        events = Events(
            *(np.concatenate([getattr(e, f.name) for e in both]) for f in fields(Events))
        )
    return weeks
