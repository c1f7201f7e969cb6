"""The health limits, written out a second time. Nothing here imports the product."""

from dataclasses import dataclass, field

MAIN_MEALS = ("breakfast", "lunch", "dinner")
USUAL_SHARE = {"breakfast": 0.24, "lunch": 0.31, "snack": 0.1, "dinner": 0.35}
ACTIVITY = {"sedentary": 1.2, "light": 1.375, "moderate": 1.55, "very": 1.725}
KCAL_PER_GRAM = {"protein_g": 4, "carb_g": 4, "free_sugar_g": 4, "sat_fat_g": 9, "fat_g": 9}
ROUNDING = 1e-4  # stored figures have three decimals


@dataclass
class Eater:
    name: str = ""
    child: bool = False
    allergens: list = field(default_factory=list)
    diets: list = field(default_factory=list)
    avoided: list = field(default_factory=list)
    conditions: list = field(default_factory=list)
    circumstances: list = field(default_factory=list)
    age: int | None = None
    sex: str = ""
    height_cm: float | None = None
    weight_kg: float | None = None
    activity: str = "light"
    calcium_supplement_mg: float = 0
    own_kcal: float | None = None
    own_figures: dict = field(default_factory=dict)  # "sodium_mg:max" or "carb_g:max:meal"

    def has(self, name):
        return name in self.conditions or name in self.circumstances

    @property
    def has_cancer(self):
        return self.has("cancer") or self.has("cancer_treatment")

    @property
    def is_adult(self):
        return not self.child and (self.age is None or self.age >= 18)

    @property
    def is_under_five(self):
        return not self.is_adult and (self.age is None or self.age < 5)

    @property
    def reference_kg(self):
        if self.weight_kg and self.height_cm:
            return min(self.weight_kg, 25 * (self.height_cm / 100) ** 2)
        return self.weight_kg or 62.5


@dataclass(frozen=True)
class Limit:
    nutrient: str
    scope: str  # day, meal, snack or week
    bound: str  # min or max
    amount: float
    of_energy: bool = False  # `amount` is a share of the energy eaten

    def in_units(self, kcal):
        return self.amount * kcal / KCAL_PER_GRAM[self.nutrient] if self.of_energy else self.amount


@dataclass(frozen=True)
class Miss:
    limit: Limit
    slot: str | None
    eaten: float | None
    allowed: float


def energy_target(eater):
    if eater.own_kcal:
        return eater.own_kcal
    kcal = 2000
    if eater.age and eater.height_cm and eater.weight_kg:
        offset = {"male": 5, "female": -161}.get(eater.sex, -78)
        resting = 10 * eater.weight_kg + 6.25 * eater.height_cm - 5 * eater.age + offset
        kcal = resting * ACTIVITY[eater.activity]
    if eater.has_cancer:
        kcal = max(kcal, 25 * eater.reference_kg)
    elif eater.has("obesity") and not _deficit_blocked(eater):
        kcal = max(kcal - 500, 1200 if eater.sex == "female" else 1500)
    return max(kcal, 1200)


def _deficit_blocked(eater):
    measured = eater.height_cm and eater.weight_kg
    underweight = measured and eater.weight_kg / (eater.height_cm / 100) ** 2 < 18.5
    return underweight or any(map(eater.has, ("insulin", "pregnancy", "eating_disorder")))


def limits(eater):
    """Every limit that holds. Several may bound one nutrient, so that the strictest wins."""
    own = []
    for key, amount in eater.own_figures.items():
        nutrient, bound, scope, *_ = f"{key}:day".split(":")
        own.append(Limit(nutrient, scope, bound, amount))
    kcal = energy_target(eater)
    presets = _presets(eater, kcal)
    return own + [p for p in presets if not any(_replaces(o, p, kcal) for o in own)]


def _replaces(own, preset, kcal):
    if own.nutrient != preset.nutrient:
        return False
    if own.bound == preset.bound:
        return own.scope == preset.scope
    if own.bound == "min":
        return own.scope == preset.scope and own.amount >= preset.in_units(kcal)
    if (own.scope, preset.scope) == ("day", "meal"):
        return own.amount < len(MAIN_MEALS) * preset.amount
    return own.amount <= preset.in_units(kcal)  # no day can land on one exact figure


def _presets(eater, kcal):
    kg = eater.reference_kg
    in_treatment = eater.has("cancer_treatment")
    yield Limit("kcal", "day", "min", max(1200, kcal if eater.has_cancer else 0.9 * kcal))
    yield Limit("kcal", "day", "max", 1.1 * kcal)
    yield Limit("kcal", "meal", "min", 0.15 * kcal)
    yield Limit("kcal", "meal", "max", 0.45 * kcal)
    yield Limit("sodium_mg", "day", "max", 1500 if eater.has("hypertension") else 2300)
    yield Limit("protein_g", "day", "max", 0.35, of_energy=True)
    if not in_treatment:
        yield Limit("sat_fat_g", "day", "max", 0.10, of_energy=True)
    if eater.has("cardiovascular"):
        yield Limit("sat_fat_g", "day", "max", 0.06, of_energy=True)
    # An own figure that leaves this floor under half of the range has replaced it.
    if eater.has_cancer and 25 * kg <= 1.05 * kcal:
        yield Limit("kcal", "day", "min", 25 * kg)
    if eater.has("obesity") and not eater.own_kcal and not _deficit_blocked(eater):
        yield Limit("kcal", "day", "min", min(kcal, 1200 if eater.sex == "female" else 1500))
    if eater.has_cancer and not in_treatment:
        yield Limit("red_meat_g", "week", "max", 500)
    if eater.has("dental"):
        yield Limit("free_sugar_g", "day", "max", 0.05, of_energy=True)
    if eater.has("diabetes") or eater.has("insulin"):
        scale = max(1, kcal / 2000)
        yield Limit("carb_g", "meal", "max", 60 * scale)
        yield Limit("carb_g", "snack", "max", 30 * scale)
    if eater.has("insulin"):
        yield Limit("carb_g", "meal", "min", 30)
    elif "low_carb" in eater.diets:
        yield Limit("carb_g", "day", "max", 0.26, of_energy=True)
    if not eater.has("kidney_disease"):
        per_kg = 1.0 if eater.has_cancer or eater.has("osteoporosis") else 0.8
        yield Limit("protein_g", "day", "min", per_kg * kg)
        if eater.has("osteoporosis"):
            yield Limit("calcium_mg", "day", "min", _calcium(eater) - eater.calcium_supplement_mg)


def _calcium(eater):
    lower_until = 70 if eater.sex == "male" else 50
    return 1000 if eater.age is not None and eater.age <= lower_until else 1200


def total(plates, nutrient):
    """Plates are (recipe, servings). One unknown figure makes the total unknown."""
    amounts = [(recipe.nutrients.get(nutrient), servings) for recipe, servings in plates]
    if any(amount is None for amount, _ in amounts):
        return None
    return sum(amount * servings for amount, servings in amounts)


def day_misses(eater, meals):
    """`meals` maps each slot eaten at home to its plates. Other slots keep their usual share."""
    if not meals or not eater.is_adult:
        return []
    share = sum(USUAL_SHARE[slot] for slot in meals)
    everything = [plate for plates in meals.values() for plate in plates]
    misses = []
    for limit in limits(eater):
        if limit.scope == "day":
            kcal = total(everything, "kcal") or 0
            allowed = limit.in_units(kcal) if limit.of_energy else limit.amount * share
            misses += _judge(limit, None, everything, allowed)
        elif limit.scope == "meal":
            for slot in (slot for slot in MAIN_MEALS if slot in meals):
                misses += _judge(limit, slot, meals[slot], limit.amount)
        elif limit.scope == "snack" and "snack" in meals:
            misses += _judge(limit, "snack", meals["snack"], limit.amount)
    return misses


def week_misses(eater, plates):
    weekly = [limit for limit in limits(eater) if limit.scope == "week"] if eater.is_adult else []
    return [miss for limit in weekly for miss in _judge(limit, None, plates, limit.amount)]


def _judge(limit, slot, plates, allowed):
    eaten = total(plates, limit.nutrient)
    if eaten is None:
        return [Miss(limit, slot, None, allowed)]
    beyond = eaten - allowed if limit.bound == "max" else allowed - eaten
    return [Miss(limit, slot, eaten, allowed)] if beyond > ROUNDING * max(allowed, 1) else []
