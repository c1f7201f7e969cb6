from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from foodsite.accounts.models import Account
from foodsite.recipes.models import Interaction, Recipe

LEAST_SERVINGS, MOST_SERVINGS = 0.5, 100
_SERVINGS = [MinValueValidator(LEAST_SERVINGS), MaxValueValidator(MOST_SERVINGS)]
_WEIGHT = [MinValueValidator(0.01), MaxValueValidator(10)]
_NOT_NEGATIVE = [MinValueValidator(0)]


class WaterSettings(models.Model):
    """How much a dish of each label counts towards a person's class."""

    weight_a = models.FloatField("weight of A", default=1, validators=_WEIGHT)
    weight_b = models.FloatField("weight of B", default=1, validators=_WEIGHT)
    weight_c = models.FloatField("weight of C", default=1, validators=_WEIGHT)
    weight_d = models.FloatField("weight of D", default=1, validators=_WEIGHT)
    weight_e = models.FloatField("weight of E", default=1, validators=_WEIGHT)

    class Meta:
        verbose_name = verbose_name_plural = "water class weights"

    def __str__(self) -> str:
        return "Water class weights"

    @classmethod
    def load(cls) -> WaterSettings:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def weights(self) -> list[float]:
        return [self.weight_a, self.weight_b, self.weight_c, self.weight_d, self.weight_e]


class Preference(models.Model):
    """How hard the shop steers an account towards less water."""

    class Mode(models.TextChoices):
        OFF = "off"
        HOLD = "hold"
        STEP_DOWN = "step_down", "Step down"
        SLIDER = "slider"

    account = models.OneToOneField(Account, models.CASCADE, related_name="+")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.STEP_DOWN)
    strength = models.PositiveSmallIntegerField(default=50, validators=[MaxValueValidator(100)])

    def __str__(self) -> str:
        return self.mode

    @classmethod
    def of(cls, account: Account) -> Preference:
        return cls.objects.filter(account_id=account.pk).first() or cls(account_id=account.pk)


class BasketItem(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="basket")
    recipe = models.ForeignKey(Recipe, models.RESTRICT, related_name="+")
    servings = models.FloatField(validators=_SERVINGS)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("account", "recipe", name="once_in_a_basket")]

    def __str__(self) -> str:
        return f"Basket item {self.pk}"


class Order(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="orders")
    date = models.DateField()

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return f"Order {self.pk}"


class OrderLine(models.Model):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    recipe = models.ForeignKey(Recipe, models.RESTRICT, related_name="+")
    servings = models.FloatField(validators=_SERVINGS)
    # What the taste model learns from. The person may remove it and keep the order.
    interaction = models.ForeignKey(Interaction, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Order line {self.pk}"


class OwnItem(models.Model):
    """Something that the person wrote on the list themselves."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="own_items")
    text = models.CharField(max_length=200)
    ticked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("account", "text", name="once_on_a_list")]

    def __str__(self) -> str:
        return self.text


class Tick(models.Model):
    """A line that was got for one week. It names the food, so it outlives changes of plan."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="ticks")
    week = models.DateField()
    key = models.CharField(max_length=120)
    size = models.FloatField(default=0, validators=_NOT_NEGATIVE)  # the line's, when ticked

    class Meta:
        constraints = [models.UniqueConstraint("account", "week", "key", name="one_tick")]

    def __str__(self) -> str:
        return self.key


class Stock(models.Model):
    """What the person said about a food at home. Staples count as there until they say not."""

    class State(models.TextChoices):
        ALWAYS = "always"
        SOME = "some"
        OUT = "out"

    account = models.ForeignKey(Account, models.CASCADE, related_name="pantry")
    food = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=State)
    grams = models.FloatField(default=0, validators=_NOT_NEGATIVE)
    noted = models.DateField()
    restock = models.DateField(null=True, blank=True)  # the week in which to buy it all the same

    class Meta:
        ordering = ["food"]
        constraints = [models.UniqueConstraint("account", "food", name="one_stock")]

    def __str__(self) -> str:
        return self.food
