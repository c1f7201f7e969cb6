"""Every address of the site, aimed at one household's things, with a form that it accepts."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver, reverse
from django.utils.http import urlsafe_base64_encode

from foodsite.recipes.models import Recipe
from tests.trust.household import ROUTINE, owned, seen
from tests.visitor import PASSWORD

# The last three are opened by the secret in the address.
PUBLIC = {
    "home", "healthz", "manifest", "service_worker", "offline", "login", "sign_up", "setup",
    "password_reset", "admin:login", "invitation", "password_reset_confirm", "calendar",
}  # fmt: skip
_NEW_PASSWORD = "another long password"
_SIGN_UP = {"username": "new", "password1": PASSWORD, "password2": PASSWORD, "time_zone": "UTC"}
_RESET = {"new_password1": _NEW_PASSWORD, "new_password2": _NEW_PASSWORD}
_EATER = {"name": "Sam", "age": 40, "height": 170, "weight": 70, "avoided": "kiwi"}
_RECIPE = {
    "title": "Dal", "lines": "200 g lentils", "steps": "Simmer.", "course": "main", "servings": 2,
    "minutes": 5, "about": "", "tags": "", "cuisine": "", "source_url": "", "carried": "",
    "fetched_photo": "",
}  # fmt: skip
_CRITERIA = {"any_of": "", "with_foods": "", "most_minutes": 90, "kcal_max": ""}


@dataclass
class Address:
    name: str
    args: tuple = ()
    form: dict | None = None
    query: dict = field(default_factory=dict)
    path: str = ""  # for a pattern with no name

    @property
    def url(self):
        path = self.path or reverse(self.name, args=self.args)
        return f"{path}?{urlencode(self.query)}" if self.query else path


def at(name, /, *args, form=None, **query):
    return Address(name, args, form, query)


def pattern_names(resolver=None, route="", namespace=""):
    """A pattern with no name goes by its route."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else namespace
            yield from pattern_names(entry, route + str(entry.pattern), inner)
        else:
            yield namespace + entry.name if entry.name else route + str(entry.pattern)


def every_address(home, admin, sender=None):
    """Meals have no id, so their forms are made fresh for the `sender`'s own plan."""
    own = home.first("recipes.Recipe").pk
    return [
        *_accounts(home, admin),
        *_recipes(own),
        *_planner(home, own, sender or home),
        *_shop(home, own),
        *_travel(own),
        *_django_admin(home, admin, own),
        *_our_admin(admin),
    ]


def recipe_pages(pk):
    names = ("recipe", "recipe_why", "recipe_water", "explore_dish", "place")
    return [at(name, pk) for name in names]


def _accounts(home, admin):
    user, eater = home.account.user, home.first("accounts.Eater").pk
    reset = urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)
    plain = ("healthz", "manifest", "service_worker", "offline", "your_data", "download_data")
    return [
        *map(at, plain),
        at("login", form={"username": "keeper", "password": PASSWORD, "next": "/"}, next="/"),
        at("logout", form={"next": "/"}),
        at("sign_up", form=_SIGN_UP),
        at("invitation", admin.invitation.token, form=_SIGN_UP),
        at("setup", "spent", form={}),
        at("password_reset", form={"email": "nobody@example.org"}),
        at("password_reset_confirm", *reset, form=_RESET),
        at("password_change", form={"old_password": PASSWORD, **_RESET}),
        at("email", form={"email": "me@example.org", "password": PASSWORD}),
        at("profile", form={"units": "us", "week_start": 0, "time_zone": "UTC"}),
        at("new_eater", form=_EATER),
        at("eater", eater, form={"name": "Sam"}),
        at("remove_eater", eater, form={}),
        at("targets", eater, form={"own_kcal": 2000, "sodium_mg:max": ""}),
        at("delete_account", form={"password": PASSWORD}),
        at("import_own", form={"upload": ""}),
    ]


def _recipes(own):
    return [
        at("recipes", q="", page=1, course="", **_CRITERIA),
        at("recipes", mine="on"),
        at("recipes", q="lentils onion"),
        at("add_recipe", form={"text": "Dal\n\nIngredients\n200 g lentils\n\nMethod\nSimmer."}),
        at("add_recipe", form={"address": "https://source.example/"}),
        at("new_recipe", form=_RECIPE),
        at("new_recipe", form={"lines": "200 g lentls", "fix": ""}),
        at("edit_recipe", own, form={"title": "Dal", "lines": "200 g lentils", "course": "main"}),
        at("remove_recipe", own, form={}),
        at("recipe", own, servings=4),
        at("rate", own, form={"stars": 1}),
        at("cooked", own, form={"undo": ""}),
        at("recipe_why", own),
        at("recipe_photo", own),
    ]


def _planner(home, own, sender):
    day, eater = home.day, home.first("accounts.Eater").pk
    stamps = {slot: seen(sender.account, day, slot) for slot in ("lunch", "dinner", "day")}

    def button(name, slot="lunch", **form):
        return at(name, day, slot, form={"seen": stamps[slot], **form})

    return [
        at("home"),
        at("week", day, **{"for": eater}),
        at("plan_week", day, form={"water": "1"}),
        at("week_summary", day),
        at("undo", day, owned("planner.Undo", home.account).last().pk, form={}),
        at("day_targets", day),
        button("keep", "day", kept="1", **{"for": eater}),
        button("exclude"),
        button("change", pick=own),
        button("filter", **_CRITERIA),
        at("why", day, "dinner"),
        at("why", day, "breakfast"),
        at("more", day, "dinner"),
        button("skip", skipped="1"),
        button("pin"),
        button("shift", "dinner"),
        button("move", to=f"{day} dinner"),
        button("seat", eating=eater),
        at("place", own, form={"date": day, "slot": "lunch", "anyway": "on"}),
        at("welcome", form={"name": "Sam"}),
        at("welcome_another", form={"name": "Sam"}),
        at("welcome_eater", eater, form={"name": "Sam"}),
        at("welcome_cooking", form={"cook_less": "True", "cooking_nights": 3, "slots": "dinner"}),
        at("welcome_taste", form={"liked": own}),
        at("learned", form={"interaction": home.first("recipes.Interaction").pk}),
        at("learned", form={"kind": "demote", "slot": "snack", "subject": own}),
        at("routine", form=ROUTINE),
        at("unpin", home.first("planner.Pin").pk, form={}),
        at("calendar_address", form={"revoke": ""}),
        at("calendar", home.first("planner.Routine").calendar_token),
    ]


def _shop(home, own):
    week, order = home.day, home.first("sustainability.Order").pk
    item = f"own:{home.first('sustainability.OwnItem').pk}"
    return [
        at("shop", form={"mode": "hold", "strength": 10}, course="main", page=1),
        at("recipe_water", own),
        at("basket"),
        at("basket_add", own, form={"servings": 4}),
        at("basket_change", own, form={"servings": 4}),
        at("basket_buy", form={"item": home.first("sustainability.BasketItem").pk}),
        at("orders", page=1),
        at("order_again", order, form={}),
        at("order_remove", order, form={}),
        at("footprint", by="week"),
        at("water_method"),
        at("list", week=week),
        at("list_tick", form={"ticked": f"0|{item}", "was": "100|food:onion"}, week=week),
        at("list_clear", form={}, week=week),
        at("list_own", form={"text": "Candles"}, week=week),
        at("list_units", form={"units": "us"}),
        at("list_line", form={"action": "remove"}, week=week, key=item),
        at("list_text", week=week),
        at("list_csv", week=week),
        at("pantry", form={"line": "6 eggs"}),
        at("pantry", form={"remove": home.first("sustainability.Stock").food}),
    ]


def _travel(own):
    return [
        at("explore"),
        at("explore_usual", form={"add": own, "remove": ""}, home="", q="", to="thailand"),
        at("explore_how"),
        at("explore_dish", own, method="mds"),
        at("explore_save", own, form={"undo": "", "next": "/explore/"}),
        at("explore_tried", own, form={"undo": ""}),
        at("explore_survey", own, form={"taste": 2, "ingredients": 2}),
        at("explore_place", "thailand", q="", page=1, daring="daring"),
        at("explore_trip", "thailand"),
    ]


def _model_pages(model, pk, form=None):
    """The pages that Django makes for a registered model."""
    name, folder = f"admin:{model}", f"admin/{model.replace('_', '/')}/"
    ticked = {"action": "delete_selected", "_selected_action": pk}
    return [
        at(f"{name}_changelist", form=ticked, q="", p=1),
        at(f"{name}_add", form={}),
        at(f"{name}_history", pk),
        at(f"{name}_delete", pk, form={"post": "yes"}),
        at(f"{name}_change", pk, form=form or {}),
        Address(f"{folder}<path:object_id>/", path=f"/{folder}{pk}/"),
    ]


def _django_admin(home, admin, own):
    user, recipes = home.account.user_id, ContentType.objects.get_for_model(Recipe).pk
    weights = {f"weight_{letter}": 1 for letter in "abcde"}
    invitation = {"note": "Sam", "expires_at_0": "2200-01-01", "expires_at_1": "12:00"}
    recipe_field = {"app_label": "recipes", "model_name": "ingredient", "field_name": "recipe"}
    return [
        *map(at, ("admin:index", "admin:jsi18n", "admin:password_change_done")),
        at("admin:login", form={"username": "keeper", "password": PASSWORD}),
        at("admin:logout", form={}),
        at("admin:password_change", form={"old_password": PASSWORD, **_RESET}),
        at("admin:autocomplete", term="", **recipe_field),
        at("admin:view_on_site", recipes, own),
        at("admin:app_list", "accounts"),
        Address("admin/(?P<url>.*)$", path="/admin/nothing/"),
        at("admin:auth_user_password_change", user, form={"password1": "", "password2": ""}),
        *_model_pages("auth_user", user, {"username": "renamed", "email": ""}),
        *_model_pages("accounts_invitation", admin.invitation.pk, invitation),
        *_model_pages("recipes_dataset", admin.dataset.pk, {"name": "Soups", "description": ""}),
        *_model_pages("datasets_job", admin.job.pk),
        *_model_pages("sustainability_watersettings", 1, weights),
        at("admin:datasets_job_changelist", kind="import", state__exact="done"),
        at("admin:recipes_recipe_changelist", dataset=admin.dataset.pk, q="", page=1),
    ]


def _our_admin(admin):
    dataset, job, food = admin.dataset.pk, admin.job.pk, admin.food.pk
    teaching = {"name": "zorbleberry", "kind": "food", "food": "blueberries", "kcal": ""}
    return [
        at("admin:upload", form={"upload": ""}, dataset=""),
        at("admin:preview", admin.upload, form={"dataset": "Soups"}, dataset=""),
        at("admin:dataset", dataset),
        at("admin:dataset_act", dataset, form={"action": "disable"}),
        at("admin:dataset_remove", dataset, form={}),
        at("admin:recipes_foodedit_changelist", page=1),
        at("admin:recipes_foodedit_add", form=teaching, name="", food=""),
        at("admin:food_edit", food, form={"kind": "alias", "food": "blueberries"}),
        at("admin:food_remove", food, form={}),
        at("admin:job", job),
        at("admin:job_cancel", job, form={}),
        at("admin:job_retry", job, form={}),
        at("admin:job_report", job),
        at("admin:datasets_build_changelist"),
        at("admin:rebuild", form={}),
        at("admin:evaluate", form={"method": "water"}),
        at("admin:accounts_sitesettings_changelist", form={"sign_up": "closed", "scorer": "blend"}),
    ]
