"""The one model that every app shares."""

from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from foodsite.foods.foodtable import load_table
from foodsite.recommend.data import Kind


class Dataset(models.Model):
    key = models.SlugField(unique=True)
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    enabled = models.BooleanField(default=True)
    abridged = models.BooleanField(
        default=False, help_text="Its ingredient lists may leave foods out."
    )
    # Rows of a later generation belong to an import that has not been published.
    generation = models.PositiveIntegerField(default=0)
    imported_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Person(models.Model):
    """Someone with a taste: the holder of an account, or an imported rater."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, null=True, related_name="people")
    source_id = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("dataset", "source_id", name="one_source_person")]

    def __str__(self) -> str:
        return f"Person {self.pk}"


class RecipeQuerySet(models.QuerySet["Recipe"]):
    def published(self) -> RecipeQuerySet:
        return self.filter(generation__lte=F("dataset__generation"))

    def public(self) -> RecipeQuerySet:
        return self.published().filter(dataset__enabled=True, retired=False)

    def readable_by(self, person_id: int) -> RecipeQuerySet:
        """Retired and disabled recipes stay readable, since plans and orders name them."""
        return self.filter(Q(owner_id=person_id) | Q(generation__lte=F("dataset__generation")))

    def stale(self) -> RecipeQuerySet:
        version = load_table().version
        # Two ranges use the index; "not equal" would scan every row.
        return self.filter(Q(table_version__lt=version) | Q(table_version__gt=version))


class Recipe(models.Model):
    dataset = models.ForeignKey(Dataset, models.PROTECT, null=True, related_name="recipes")
    owner = models.ForeignKey(Person, models.CASCADE, null=True, related_name="recipes")
    source_id = models.CharField(max_length=200, blank=True)
    generation = models.PositiveIntegerField(default=0)
    retired = models.BooleanField(default=False)
    fingerprint = models.CharField(max_length=32, blank=True)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    title = models.CharField(max_length=300)
    local_name = models.CharField(max_length=300, blank=True)
    about = models.TextField(blank=True)
    servings = models.FloatField(null=True)
    minutes = models.PositiveIntegerField(null=True)
    course = models.CharField(max_length=20)
    slots = models.JSONField(default=list)
    cuisine = models.CharField(max_length=40, blank=True)
    tags = models.JSONField(default=list)
    emoji = models.CharField(max_length=16, blank=True)
    photo = models.FileField(upload_to="photos", blank=True)
    source_url = models.URLField(max_length=2000, blank=True)
    published_nutrients = models.JSONField(default=dict)

    # Derived per serving by `derived.derived_fields`.
    table_version = models.CharField(max_length=32, blank=True, db_index=True)
    recognised = models.BooleanField(default=False)
    has_amounts = models.BooleanField(default=False)
    nutrients = models.JSONField(default=dict)
    provenance = models.JSONField(default=dict)  # provenance -> the nutrients that have it
    allergens = models.JSONField(default=list)
    allergen_sources = models.JSONField(default=list)  # [allergen, food, how]
    diets = models.JSONField(default=list)
    flags = models.JSONField(default=list)
    food_grams = models.JSONField(default=dict)
    traces = models.JSONField(default=list)
    unrecognised = models.JSONField(default=list)
    taste = models.JSONField(default=list)

    # Last, so that SQLite reads the columns above without paging through it.
    steps = models.JSONField(default=list)

    objects = RecipeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("dataset", "source_id", name="one_source_recipe"),
            models.CheckConstraint(
                condition=Q(dataset=None) ^ Q(owner=None), name="public_or_private"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("recipe", args=[self.pk])

    @property
    def checked(self) -> bool:
        """Every line is understood, by the food table that is in force now."""
        return self.recognised and self.table_version == load_table().version

    def provenance_of(self, nutrient: str) -> str:
        return next((how for how, names in self.provenance.items() if nutrient in names), "unknown")


class Ingredient(models.Model):
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="ingredients")
    position = models.PositiveSmallIntegerField()
    text = models.TextField()
    food = models.CharField(max_length=100, blank=True)
    quantity = models.FloatField(null=True)
    unit = models.CharField(max_length=30, blank=True)
    grams = models.FloatField(null=True)
    recognised = models.BooleanField(default=False)
    heading = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.text


class Interaction(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="interactions")
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="interactions")
    kind = models.PositiveSmallIntegerField(
        choices=[(kind.value, kind.name.lower().replace("_", " ")) for kind in Kind]
    )
    value = models.FloatField(null=True)  # stars, or a count of orders; none for "no stars"
    date = models.DateField(null=True)
    generation = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.recipe_id}"


class FoodEdit(models.Model):
    """An administrator's addition to the food table. It lives here so that upgrades keep it."""

    name = models.CharField(max_length=300, unique=True)
    alias_of = models.CharField(max_length=100, blank=True)
    definition: models.JSONField[dict[str, Any]] = models.JSONField(default=dict, blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
