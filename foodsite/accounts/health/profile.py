"""What the health rules need to know about one eater."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

CONDITIONS = {
    "diabetes": "Diabetes",
    "hypertension": "High blood pressure",
    "cardiovascular": "Heart disease",
    "obesity": "Obesity",
    "osteoporosis": "Osteoporosis",
    "cancer": "Cancer",
    "dental": "Dental problems",
}

# These get no plan of their own, but change or suspend the presets.
CIRCUMSTANCES = {
    "insulin": "On insulin or a sulfonylurea",
    "cancer_treatment": "In cancer treatment, or losing weight with cancer",
    "kidney_disease": "Kidney disease",
    "pregnancy": "Pregnant",
    "eating_disorder": "An eating disorder, now or in the past",
}

ACTIVITY = {
    "sedentary": (1.2, "Mostly sitting"),
    "light": (1.375, "Lightly active"),
    "moderate": (1.55, "Active most days"),
    "very": (1.725, "Very active"),
}

ADULT_AGE = 18
DEFAULT_KCAL = 2000
DEFAULT_WEIGHT_KG = 62.5


@dataclass(frozen=True)
class HealthProfile:
    conditions: Collection[str] = ()
    circumstances: Collection[str] = ()
    allergens: Collection[str] = ()
    diets: Collection[str] = ()
    avoided: Collection[str] = ()  # food keys and "family:<name>"
    child: bool = False
    age: int | None = None
    sex: str = ""  # "female", "male" or not given
    height_cm: float | None = None
    weight_kg: float | None = None
    activity: str = "light"
    calcium_supplement_mg: float = 0
    own_kcal: float | None = None
    own_figures: Mapping[str, float] = field(default_factory=dict)  # "sodium_mg:max" -> 2000

    @property
    def situation(self) -> frozenset[str]:
        """Conditions, circumstances and diets together, with what they imply."""
        names = {"everyone", *self.conditions, *self.circumstances, *self.diets}
        if "insulin" in names:
            names.add("diabetes")
        if "cancer_treatment" in names:
            names.add("cancer")
        if self.bmi is not None and self.bmi < 18.5 and not self.child:
            names.add("underweight")
        if self.child and (self.age is None or self.age < 5):
            names.add("under_five")
        return frozenset(names)

    @property
    def bmi(self) -> float | None:
        if self.weight_kg and self.height_cm:
            return self.weight_kg / (self.height_cm / 100) ** 2
        return None

    @property
    def reference_kg(self) -> float:
        """The weight that per-kilogram figures use: at most the weight at BMI 25."""
        if not self.weight_kg:
            return DEFAULT_WEIGHT_KG
        return self.weight_kg * min(1.0, 25 / self.bmi) if self.bmi else self.weight_kg

    @property
    def maintenance_kcal(self) -> float | None:
        """Mifflin-St Jeor times activity; midway between the sexes where none is given."""
        if not (self.weight_kg and self.height_cm and self.age):
            return None
        offset = {"female": -161, "male": 5}.get(self.sex, -78)
        resting = 10 * self.weight_kg + 6.25 * self.height_cm - 5 * self.age + offset
        return resting * ACTIVITY[self.activity][0]
