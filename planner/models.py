from django.db import models

from foodsite.accounts.models import WEEKDAYS, Account, Eater
from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.models import Interaction, Recipe

SLOT_CHOICES = [(slot, slot.capitalize()) for slot in SLOTS]


def _all_slots() -> list[str]:
    return list(SLOTS)


def _usual_times() -> dict[str, str]:
    return {"breakfast": "07:30", "lunch": "12:30", "snack": "16:00", "dinner": "19:00"}


class Routine(models.Model):
    """How a household cooks."""

    account = models.OneToOneField(Account, models.CASCADE, related_name="routine")
    cook_less = models.BooleanField(default=True)
    cooking_nights = models.PositiveSmallIntegerField(default=4)
    slots = models.JSONField(default=_all_slots)
    weekday_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    weekend_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    use_up_perishables = models.BooleanField(default=True)
    lighter_on_water = models.BooleanField(default=False)
    usually_absent = models.JSONField(default=dict)  # "<weekday>:<slot>" -> eater ids
    meal_times = models.JSONField(default=_usual_times)
    calendar_token = models.CharField(max_length=64, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Routine {self.pk}"

    @classmethod
    def of(cls, account: Account) -> Routine:
        return cls.objects.filter(account_id=account.pk).first() or cls(account_id=account.pk)


class Pin(models.Model):
    """A weekly favourite."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="pins")
    weekday = models.PositiveSmallIntegerField(choices=list(enumerate(WEEKDAYS)))
    slot = models.CharField(max_length=10, choices=SLOT_CHOICES)
    recipe = models.ForeignKey(Recipe, models.RESTRICT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("account", "weekday", "slot", name="one_pin")]

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.slot}"


class Day(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="days")
    date = models.DateField()  # in the account's time zone

    class Meta:
        constraints = [models.UniqueConstraint("account", "date", name="one_day")]

    def __str__(self) -> str:
        return str(self.date)


class Meal(models.Model):
    day = models.ForeignKey(Day, models.CASCADE, related_name="meals")
    slot = models.CharField(max_length=10, choices=SLOT_CHOICES)
    kept = models.BooleanField(default=False)
    skipped = models.BooleanField(default=False)
    absent = models.JSONField(default=list)  # ids of eaters who eat elsewhere

    class Meta:
        constraints = [models.UniqueConstraint("day", "slot", name="one_meal")]

    def __str__(self) -> str:
        return self.slot


class Dish(models.Model):
    meal = models.ForeignKey(Meal, models.CASCADE, related_name="dishes")
    recipe = models.ForeignKey(Recipe, models.RESTRICT, related_name="+")
    side = models.BooleanField(default=False)
    # The meal at which this recipe was cooked.
    leftover_of = models.ForeignKey(Meal, models.SET_NULL, null=True, related_name="+")
    placed = models.BooleanField(default=False)  # chosen by the person, not suggested
    why = models.JSONField(default=dict)  # the numbers that chose it

    def __str__(self) -> str:
        return f"Dish {self.pk}"


class Portion(models.Model):
    dish = models.ForeignKey(Dish, models.CASCADE, related_name="portions")
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="+")
    servings = models.FloatField()

    def __str__(self) -> str:
        return f"{self.servings:g}"


class Choice(models.Model):
    """An Exclude, Change or Filter. Weights are derived from these when they are read."""

    class Kind(models.TextChoices):
        EXCLUDE = "exclude"
        CHANGE = "change"
        FILTER = "filter"

    account = models.ForeignKey(Account, models.CASCADE, related_name="choices")
    kind = models.CharField(max_length=10, choices=Kind)
    slot = models.CharField(max_length=10, choices=SLOT_CHOICES)
    date = models.DateField()
    # The rejection, which names the recipe. Taking it back takes back what it taught.
    interaction = models.ForeignKey(Interaction, models.CASCADE, null=True, related_name="+")
    attributes = models.JSONField(default=dict)  # token -> [share of the catalogue, is main food]
    criteria = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.kind} {self.slot}"


class Undo(models.Model):
    """What a button changed. Only an account's latest few are kept."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    before = models.JSONField()
    after = models.CharField(max_length=32)  # a digest of those days as the button left them
    choice_ids = models.JSONField(default=list)
    interaction_ids = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Undo {self.pk}"
