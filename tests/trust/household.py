"""A household that has used every part of the site, and the rows that are its own."""

import io
from dataclasses import dataclass
from datetime import timedelta

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from foodsite.accounts.models import Account
from foodsite.foods.vocabulary import SLOTS
from foodsite.recipes.models import Recipe
from planner.views.acting import meal_keys, stamp
from planner.weeks import Week

# model -> its way to the account
OWNED = {
    "auth.User": "account", "accounts.Account": "pk", "accounts.Eater": "account",
    "recipes.Person": "account", "recipes.Recipe": "owner__account",
    "recipes.Ingredient": "recipe__owner__account", "recipes.Interaction": "person__account",
    "planner.Routine": "account", "planner.Pin": "account", "planner.Day": "account",
    "planner.Meal": "day__account", "planner.Dish": "meal__day__account",
    "planner.Portion": "dish__meal__day__account", "planner.Choice": "account",
    "planner.Undo": "account", "sustainability.Preference": "account",
    "sustainability.BasketItem": "account", "sustainability.Order": "account",
    "sustainability.OrderLine": "order__account", "sustainability.OwnItem": "account",
    "sustainability.Tick": "account", "sustainability.Stock": "account",
    "travel.TripDish": "account", "travel.SurveyAnswer": "account",
}  # fmt: skip
SHARED = (
    "recipes.Dataset", "recipes.FoodEdit", "accounts.SiteSettings", "accounts.Invitation",
    "datasets.Job", "datasets.Build", "sustainability.WaterSettings",
)  # fmt: skip
ROUTINE = {
    "cook_less": "True", "cooking_nights": 4, "slots": SLOTS, "weekday_minutes": 60,
    "breakfast": "07:00", "lunch": "12:00", "snack": "16:00", "dinner": "19:30",
}  # fmt: skip


def owned(label, account):
    return apps.get_model(label).objects.filter(**{OWNED[label]: account.pk}).order_by("pk")


def rows_of(account):
    return {label: list(owned(label, account).values()) for label in OWNED}


def logged_in(user):
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    return client


def photo():
    file = io.BytesIO()
    Image.new("RGB", (40, 30), "orange").save(file, "JPEG")
    return file.getvalue()


def seen(account, day, slot):
    """What a meal's form sends to show that the page is not stale."""
    week = Week(Account.objects.get(pk=account.pk), day)
    return stamp(week, meal_keys(week, day, slot))


def next_week(account):
    """A Wednesday, so that the days around it are all still to come."""
    return account.today() + timedelta(days=9 - account.today().weekday())


@dataclass
class Household:
    account: Account
    client: Client

    def __post_init__(self):
        self.day = next_week(self.account)

    def first(self, label):
        return owned(label, self.account).first()

    def post(self, name, /, *args, query="", status=302, **data):
        response = self.client.post(reverse(name, args=args) + query, data)
        assert response.status_code == status, (name, response.content.decode()[-3000:])

    def press(self, name, day, slot, /, **data):
        self.post(name, day, slot, seen=seen(self.account, day, slot), **data)


def planned(account):
    home = Household(account, logged_in(account.user))
    home.post("plan_week", home.day)
    return home


def furnished(account, text):
    """Made through the site's own forms, with `text` wherever a person can type."""
    home = Household(account, logged_in(account.user))
    _add_eaters(home, text)
    own = _add_recipe(home, text)
    _plan(home, own, text)
    _shop(home, own, text)
    _travel(home, own)
    home.account = Account.objects.get(pk=account.pk)
    home.client.cookies.pop("messages", None)
    return home


def _add_eaters(home, text):
    adult = home.first("accounts.Eater").pk
    health = {"conditions": ["diabetes", "hypertension"], "allergens": "peanuts", "avoided": "kiwi"}
    body = {"age": 58, "sex": "female", "height": 165, "weight": 73.5}
    home.post("eater", adult, name=text, circumstances="insulin", **health, **body)
    home.post("targets", adult, own_kcal=1900)
    home.post("new_eater", name=f"{text}2", child="on", age=7, allergens="sesame")


def _add_recipe(home, text):
    home.post(
        "new_recipe",
        title=text,
        lines=f"200 g red lentils\n1 onion\n{text}\n2 tbsp {text}",
        steps=f"{text}\nSimmer.",
        about=text,
        tags=text,
        cuisine="thai",
        source_url="https://source.example/quokka",
        servings=2,
        minutes=20,
        course="main",
        slots=["lunch", "dinner"],
        photo=SimpleUploadedFile("photo.jpg", photo()),
    )
    own = home.first("recipes.Recipe").pk
    home.post("rate", own, stars=5)
    home.post("cooked", own)
    return own


def _plan(home, own, text):
    home.post("routine", **ROUTINE)
    home.post("calendar_address")
    home.post("plan_week", home.day)
    home.press("filter", home.day, "breakfast", any_of=f"porridge, {text}", for_good="on")
    home.press("exclude", home.day, "snack")
    home.post("place", own, date=home.day, slot="dinner", anyway="on")
    home.press("pin", home.day, "breakfast")


def _shop(home, own, text):
    week = f"?week={home.day}"
    home.post("shop", mode="slider", strength=70)
    home.post("basket_add", own, servings=2)
    home.post("basket_buy", item=home.first("sustainability.BasketItem").pk)
    home.post("basket_add", own, servings=3)
    home.post("list_own", query=week, text=text)
    home.post("list_tick", query=week, ticked="100|food:onion")
    home.post("pantry", line="400 g rice")


def _travel(home, own):
    public = Recipe.objects.public().order_by("pk").values_list("pk", flat=True)
    home.post("explore_usual", add=" ".join(map(str, public.filter(cuisine="british")[:12])))
    for pk in (own, public.filter(cuisine="thai")[0]):
        home.post("explore_save", pk)
        home.post("explore_tried", pk)
        home.post("explore_survey", pk, taste=1, ingredients=3)
