"""A day's targets as linear rows: the day is within them when load <= bound in every row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foodsite.accounts.health import rules
from foodsite.accounts.health.targets import Target, Targets
from foodsite.foods.vocabulary import NUTRIENTS
from planner.plan import PlannedMeal, covered_share
from planner.solver.dishes import KCAL, Diner

MARGIN = 0.002  # so that rounded figures still add up to within the limit

_AIM_WEIGHT = 0.5
# Soft rows that stop a day from meeting its limits on oil or protein powder.
_BALANCE_WEIGHT = 1.2
_MOST_FAT_SHARE, _MOST_FAT_SHARE_IF_CARB_LIMITED = 0.37, 0.41
_MOST_PROTEIN_SHARE, _MOST_PROTEIN_SHARE_IF_CARB_LIMITED = 0.22, 0.24
_MOST_IN_A_DAY = {"fibre_g": 50, "calcium_mg": 2000}
_NEAR_TARGET = 0.03
_MOST_SNACK_SHARE = 0.22


class Row(NamedTuple):
    name: str
    weights: dict[str, float]
    bound: float
    scale: float
    softness: float = 0  # 0 for a limit; else the cost of missing it by a whole scale


class DayLimits:
    """All the eaters' rows side by side, each scaled so that 1 is about a day's budget."""

    def __init__(
        self,
        diners: Sequence[Diner],
        meals: dict[str, PlannedMeal],
        eaten_in_week: Mapping[int, np.ndarray],
    ) -> None:
        self.diners = diners
        owned = [
            (at, row)
            for at, diner in enumerate(diners)
            if diner.targets and (share := covered_share(meals, diner.id))
            for row in _rows(diner.targets, diner.kcal, share, eaten_in_week.get(diner.id))
        ]
        self.names = [(at, row.name) for at, row in owned]
        self.diner = np.array([at for at, _ in owned], int)
        self.matrix = np.zeros((len(NUTRIENTS), len(owned)), np.float32)
        for column, (_, row) in enumerate(owned):
            for nutrient, weight in row.weights.items():
                self.matrix[NUTRIENTS.index(nutrient), column] = weight / row.scale
        softness = np.array([row.softness for _, row in owned], np.float32)
        self.hard = softness == 0
        self.softness = softness / max(1, len(set(self.diner)))
        bound = np.array([row.bound / row.scale for _, row in owned], np.float32)
        self.bound = bound - np.float32(MARGIN) * (self.hard & (bound != 0))
        self.is_energy = (self.matrix != 0).sum(axis=0) == (self.matrix[KCAL] != 0)
        self.kcal = np.array([diner.kcal for diner in diners], np.float32)

    def meal_bounds(self, slot: str, nutrient: str) -> tuple[np.ndarray, np.ndarray]:
        """The least and most of a nutrient that each diner may have in this one meal."""
        bounds = [_meal_bounds(diner.targets, slot, nutrient) for diner in self.diners]
        low, high = np.array(bounds, np.float32).T
        return low * (1 + MARGIN), high * (1 - MARGIN)

    def meal_nutrients(self, slot: str) -> set[str]:
        scope = "snack" if slot == "snack" else "meal"
        figures = (figure for d in self.diners if d.targets for figure in d.targets.figures)
        return {"kcal"} | {figure.nutrient for figure in figures if figure.scope == scope}


def _meal_bounds(targets: Targets | None, slot: str, nutrient: str) -> tuple[float, float]:
    if targets is None:
        return 0, np.inf
    if nutrient == "kcal":
        if slot == "snack":
            return 0, _MOST_SNACK_SHARE * targets.kcal
        # Within the shares both of the target and of whatever the day comes to.
        least, most = rules.MAIN_MEAL_SHARE
        return least * targets.kcal_high, most * targets.kcal_low
    scope = "snack" if slot == "snack" else "meal"
    own = {f.bound: f.amount for f in targets.figures if (f.scope, f.nutrient) == (scope, nutrient)}
    return own.get("min", 0), own.get("max", np.inf)


def _rows(targets: Targets, kcal: float, share: float, week: np.ndarray | None) -> Iterator[Row]:
    energy = kcal * share
    yield Row("kcal:max", {"kcal": 1}, targets.kcal_high * share, energy)
    yield Row("kcal:min", {"kcal": -1}, -targets.kcal_low * share, energy)
    yield Row("near:max", {"kcal": 1}, energy * (1 + _NEAR_TARGET), energy, _BALANCE_WEIGHT)
    yield Row("near:min", {"kcal": -1}, -energy * (1 - _NEAR_TARGET), energy, _BALANCE_WEIGHT)
    for figure in targets.figures:
        if figure.scope == "day":
            yield from _day_rows(figure, share)
        elif figure.scope == "week" and figure.bound == "max":
            used = 0 if week is None else float(week[NUTRIENTS.index(figure.nutrient)])
            left = max(0, figure.amount - used)
            yield Row(figure.key, {figure.nutrient: 1}, left, max(figure.amount, 1))
    yield from _balance_rows(targets, energy)


def _day_rows(figure: Target, share: float) -> Iterator[Row]:
    sign, amount = (1 if figure.bound == "max" else -1), figure.amount * share
    softness, scale = _AIM_WEIGHT if figure.aim else 0, max(amount, 1)
    if figure.per_kcal is None or not figure.aim:
        yield Row(figure.key, {figure.nutrient: sign}, sign * amount, scale, softness)
    if figure.per_kcal is not None:
        weights = {figure.nutrient: sign, "kcal": -sign * figure.per_kcal * (1 - sign * MARGIN)}
        yield Row(f"{figure.key}:share", weights, 0, scale, softness)


def _balance_rows(targets: Targets, energy: float) -> Iterator[Row]:
    scopes = {f.scope for f in targets.figures if (f.nutrient, f.bound) == ("carb_g", "max")}
    shares = {"protein_g": _MOST_PROTEIN_SHARE_IF_CARB_LIMITED if scopes else _MOST_PROTEIN_SHARE}
    if "day" not in scopes:  # a low-carb day has to get its energy from fat
        shares["fat_g"] = _MOST_FAT_SHARE_IF_CARB_LIMITED if scopes else _MOST_FAT_SHARE
    for nutrient, most in shares.items():
        per_kcal = most / rules.KCAL_PER_GRAM[nutrient]
        weights = {nutrient: 1, "kcal": -per_kcal}
        yield Row(f"{nutrient}:balance", weights, 0, per_kcal * energy, _BALANCE_WEIGHT)
    for nutrient, most in _MOST_IN_A_DAY.items():
        yield Row(f"{nutrient}:balance", {nutrient: 1}, most, most, _BALANCE_WEIGHT)
