"""What each mode costs in hits and saves in litres, at an unchanged mix of courses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from foodsite.catalogue.cards import best
from foodsite.recommend.evaluation.metrics import TOP
from sustainability.evaluation.corpus import Corpus
from sustainability.evaluation.protocol import Case, untied
from sustainability.evaluation.tables import Scorer
from sustainability.suggestions import SHORTLIST
from sustainability.water.classes import ratings_of
from sustainability.water.steering import HOLD, SLIDER, STEP_DOWN, Steering, standing

STRENGTHS = range(0, 101, 5)
_WAYS = [*((SLIDER, strength) for strength in STRENGTHS), (HOLD, 0), (STEP_DOWN, 0)]
_HIT, _CATALOGUE_HIT, _LITRES, _KCAL, _UNCHANGED = range(5)
_RESAMPLES = 500


def trade_off(
    corpus: Corpus, cases: Sequence[Case], scorer: Scorer, classes: np.ndarray
) -> dict[str, Any]:
    random = np.random.default_rng(0)
    measured = np.array(
        [_one(corpus, case, untied(scorer(case), random), classes[case.user]) for case in cases]
    )
    means, curve = measured.mean(axis=0), slice(len(STRENGTHS))
    rows = [_row(*way, row, means[0]) for way, row in zip(_WAYS, means, strict=True)]
    draws = random.multinomial(len(cases), np.full(len(cases), 1 / len(cases)), _RESAMPLES)
    resampled = np.tensordot(draws, measured[:, curve], 1)
    return {
        "curve": rows[curve],
        "filters": rows[len(STRENGTHS) :],
        "at_half_litres": _at_half(means[curve], resampled, _HIT),
        "at_half_litres_whole_catalogue": _at_half(means[curve], resampled, _CATALOGUE_HIT),
    }


def _one(corpus: Corpus, case: Case, scores: np.ndarray, person_class: int) -> np.ndarray:
    """For each way of steering, the figures of one person."""
    dishes, ascending = corpus.dishes, np.sort(scores)
    pool = case.unseen(len(scores)) & np.isfinite(dishes.litres)
    by_taste = best(scores, pool, TOP)
    mix = np.unique(dishes.course[by_taste], return_counts=True)
    person = Steering(dishes, SLIDER, person_class, ratings_of(case.events))
    rivalry = standing(scores[case.candidates], ascending)
    figures, mode = [], ""
    for way in _WAYS:
        steering = replace(person, mode=way[0], strength=way[1])
        if steering.mode != mode:
            mode, allowed = steering.mode, steering.allowed()
            in_courses = (pool & allowed & (dishes.course == course) for course in mix[0])
            shortlists = [best(scores, members, SHORTLIST) for members in in_courses]
            standings = [standing(scores[shortlist], ascending) for shortlist in shortlists]
        top: list[int] = []
        for course, count, shortlist, place in zip(*mix, shortlists, standings, strict=True):
            chosen = shortlist[np.argsort(steering.penalty(shortlist) - place)[:count]].tolist()
            # A course that the filter empties keeps its old dishes, so the mix cannot shift.
            old = [at for at in by_taste if dishes.course[at] == course and at not in chosen]
            top += [*chosen, *old][:count]
        utility = rivalry - steering.penalty(case.candidates)
        figures.append(
            (
                case.is_hit(utility, allowed[case.held_out]),
                case.held_out in top,
                dishes.litres[top].sum(),
                np.nansum(corpus.items.nutrients[top, 0]),
                len(set(top).intersection(by_taste.tolist())) / TOP,
            )
        )
    return np.array(figures)


def _row(mode: str, strength: int, row: np.ndarray, off: np.ndarray) -> dict[str, Any]:
    kept = [float(a / b) if b else None for a, b in zip(row, off, strict=True)]
    return {
        "mode": mode,
        "strength": strength,
        "hit_ratio": float(row[_HIT]),
        "hit_ratio_kept": kept[_HIT],
        "catalogue_hit_ratio": float(row[_CATALOGUE_HIT]),
        "litres": float(row[_LITRES]),
        "litres_kept": kept[_LITRES],
        "kcal_kept": kept[_KCAL],
        "top_unchanged": float(row[_UNCHANGED]),
    }


def kept_at_half(litres: np.ndarray, hits: np.ndarray) -> float | None:
    """Of the first point's hits, read off where the curve first comes down to half its litres."""
    below = np.flatnonzero(litres <= litres[0] / 2)
    if not (len(below) and hits[0] and litres[0]):
        return None
    either_side = [below[0], below[0] - 1]
    return float(np.interp(litres[0] / 2, litres[either_side], hits[either_side]) / hits[0])


def _at_half(means: np.ndarray, resampled: np.ndarray, hit: int) -> dict[str, Any]:
    again = [kept_at_half(curve[:, _LITRES], curve[:, hit]) for curve in resampled]
    found = [value for value in again if value is not None]
    return {
        "kept": kept_at_half(means[:, _LITRES], means[:, hit]),
        "interval": np.quantile(found, [0.025, 0.975]).tolist() if found else None,
    }
