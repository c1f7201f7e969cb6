"""Turn the rules into one eater's figures."""

from dataclasses import dataclass, replace
from typing import cast

from foodsite.accounts.health import rules
from foodsite.accounts.health.profile import DEFAULT_KCAL, HealthProfile
from foodsite.accounts.health.rules import Bound, Rule, Scope


@dataclass(frozen=True)
class Target:
    nutrient: str
    bound: Bound
    amount: float  # at the energy target
    source: str
    who: str = "everyone"
    scope: Scope = "day"
    aim: bool = False
    # Set where the rule is a share of energy: it is then judged on the energy actually eaten.
    per_kcal: float | None = None

    @property
    def key(self) -> str:
        """The name under which a person's own figure replaces this one."""
        suffix = "" if self.scope == "day" else f":{self.scope}"
        return f"{self.nutrient}:{self.bound}{suffix}"

    @property
    def percent_energy(self) -> float | None:
        if self.per_kcal is None:
            return None
        return 100 * self.per_kcal * rules.KCAL_PER_GRAM[self.nutrient]

    def at(self, kcal: float) -> float:
        return self.amount if self.per_kcal is None else self.per_kcal * kcal


@dataclass(frozen=True)
class Targets:
    kcal: float
    kcal_low: float
    kcal_high: float
    kcal_source: str
    figures: tuple[Target, ...]
    notes: tuple[str, ...]
    even_carbohydrate: bool


def targets_for(profile: HealthProfile) -> Targets | None:
    """Children have none: they share the household's dishes."""
    if profile.child:
        return None
    situation = profile.situation | ({"no_fish"} if "fish" in profile.allergens else set())
    kcal, source = _energy(profile)
    presets = [
        _figure(rule, profile, kcal)
        for rule in rules.RULES
        if rule.who in situation and situation.isdisjoint(rule.unless)
    ]
    return Targets(
        kcal=kcal,
        kcal_low=_least_kcal(profile, kcal),
        kcal_high=kcal * (1 + rules.ENERGY_TOLERANCE),
        kcal_source=source,
        figures=tuple(_with_own(_strictest(presets), profile)),
        notes=tuple(_notes(profile)),
        even_carbohydrate="diabetes" in situation,
    )


def _energy(profile: HealthProfile) -> tuple[float, str]:
    if profile.own_kcal:
        return max(profile.own_kcal, rules.LOWEST_DAY_KCAL), rules.YOURS
    situation = profile.situation
    kcal, source = float(DEFAULT_KCAL), "A typical adult, as age, height or weight is not given"
    if profile.maintenance_kcal:
        kcal, source = profile.maintenance_kcal, rules.MIFFLIN
    if "obesity" in situation and situation.isdisjoint(rules.NO_DEFICIT):
        kcal = max(kcal - rules.DEFICIT_KCAL, rules.LOWEST_DEFICIT_KCAL[profile.sex])
        source = f"{rules.DEFICIT_KCAL} kcal under maintenance: {rules.AHA_OBESITY}"
    if "cancer" in situation and kcal < rules.CANCER_KCAL_PER_KG * profile.reference_kg:
        kcal, source = rules.CANCER_KCAL_PER_KG * profile.reference_kg, rules.ESPEN
    return max(kcal, rules.LOWEST_DAY_KCAL), source


def _least_kcal(profile: HealthProfile, kcal: float) -> float:
    situation = profile.situation
    floors = [kcal * (1 - rules.ENERGY_TOLERANCE), rules.LOWEST_DAY_KCAL]
    if "cancer" in situation:
        by_weight = rules.CANCER_KCAL_PER_KG * profile.reference_kg
        # An own figure that is too low to allow it replaces this floor.
        floors += [kcal, by_weight if by_weight <= kcal * (1 + rules.ENERGY_TOLERANCE / 2) else 0]
    elif "obesity" in situation and not profile.own_kcal:
        floors.append(min(kcal, rules.LOWEST_DEFICIT_KCAL[profile.sex]))
    return max(floors)


def _figure(rule: Rule, profile: HealthProfile, kcal: float) -> Target:
    amount, per_kcal = float(rule.figure), None
    match rule.basis:
        case "percent_energy":
            per_kcal = rule.figure / 100 / rules.KCAL_PER_GRAM[rule.nutrient]
            amount = per_kcal * kcal
        case "per_kg":
            amount *= profile.reference_kg
        case "per_1000_kcal":
            amount *= kcal / 1000
        case "scaled_above_2000":
            amount *= max(1, kcal / 2000)
        case "bone":
            if profile.age and profile.age <= rules.YOUNGER_BONE_AGE.get(profile.sex, 50):
                amount = rules.YOUNGER_BONE_CALCIUM_MG
    if rule.nutrient == "calcium_mg":
        amount = max(0, amount - profile.calcium_supplement_mg)
    return Target(
        rule.nutrient, rule.bound, amount, rule.source, rule.who, rule.scope, rule.aim, per_kcal
    )


def _tightness(target: Target) -> float:
    return target.amount if target.bound == "min" else -target.amount


def _strictest(figures: list[Target]) -> list[Target]:
    """One limit for each key, and an aim beside it only where the aim asks for more."""
    best: dict[tuple[str, bool], Target] = {}
    for figure in figures:
        held = best.setdefault((figure.key, figure.aim), figure)
        best[figure.key, figure.aim] = max(held, figure, key=_tightness)
    return [
        figure
        for (key, aim), figure in best.items()
        if not (aim and (key, False) in best and _tightness(best[key, False]) >= _tightness(figure))
    ]


def _with_own(presets: list[Target], profile: HealthProfile) -> list[Target]:
    own = []
    for key, amount in profile.own_figures.items():
        nutrient, bound, scope = [*key.split(":"), "day"][:3]
        figure = Target(nutrient, cast(Bound, bound), amount, rules.YOURS, "you")
        own.append(replace(figure, scope=cast(Scope, scope)))
    return [preset for preset in presets if not any(_yields(preset, o) for o in own)] + own


def _yields(preset: Target, own: Target) -> bool:
    """A preset gives way to an own figure of the same kind, or to one that it contradicts."""
    if preset.nutrient != own.nutrient:
        return False
    if preset.scope == "meal" and own.scope == "day" and preset.bound == "min":
        return own.bound == "max" and own.amount < 3 * preset.amount
    if preset.scope != own.scope:
        return False
    if preset.bound == own.bound:
        return True
    return own.amount <= preset.amount if own.bound == "max" else own.amount >= preset.amount


def _notes(profile: HealthProfile) -> list[str]:
    situation, notes = profile.situation, []
    if "kidney_disease" in situation:
        notes.append(
            "With kidney disease we set no protein or calcium floor. Please enter your "
            "clinician's figures for protein, potassium and phosphorus."
        )
    if "obesity" in situation and not profile.own_kcal and situation & set(rules.NO_DEFICIT):
        notes.append(
            "We plan no calorie deficit with cancer, pregnancy, an eating disorder, a low "
            "weight or insulin, unless you enter your clinician's figure."
        )
    if {"insulin", "low_carb"} <= situation and "carb_g:max" not in profile.own_figures:
        notes.append(
            "On insulin or a sulfonylurea we plan low carb only to your clinician's figure. "
            "Enter it as your own ceiling for carbohydrate."
        )
    return notes
