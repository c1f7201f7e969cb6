from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from benchmarks.browsing import Browser
from benchmarks.journeys import PAGE, WEEK
from benchmarks.people import PASSWORD, PREFIX, cancel_builds
from foodsite.accounts.models import Invitation


def profile(b: Browser) -> None:
    first = b.account.household[0].pk
    b.get("Profile", PAGE, "profile")
    data = {"units": "metric", "week_start": b.account.week_start, "time_zone": "UTC"}
    b.post("Save preferences", WEEK, "profile", data=data)
    b.get("An eater", PAGE, "eater", first)
    b.get("Targets", PAGE, "targets", first)
    b.post("Save targets", WEEK, "targets", first, data={"calcium_supplement_mg": 0})


def household(b: Browser) -> None:
    b.get("New eater", PAGE, "new_eater")
    allergen = b.chance.choice(["peanuts", "milk", "eggs", "fish", "sesame"])
    data = {"name": "Guest", "allergens": allergen}
    b.post("Add an allergic eater", WEEK, "new_eater", data=data)
    guests = b.account.eaters.filter(name="Guest")
    try:
        b.post("Remove an eater", WEEK, "remove_eater", guests.get().pk)
    finally:
        guests.delete()
        b.account.days.all().delete()
        b.post("", None, "plan_week", b.today)


def own_data(b: Browser) -> None:
    b.get("Your data", PAGE, "your_data")
    b.get("Download your data", None, "download_data")
    b.get("Password page", PAGE, "password_change")


def passwords(b: Browser) -> None:
    """Hashing a password is slow on purpose, so those clicks have no budget."""
    name, twice = f"{PREFIX}visitor", ("password1", "password2")
    b.post("Log out", PAGE, "logout")
    b.log_out()
    try:
        b.get("Landing page", PAGE, "home")
        b.get("Log-in page", PAGE, "login")
        b.get("Sign-up page", PAGE, "sign_up")
        b.get("Forgotten password", PAGE, "password_reset")
        b.get("Spent set-up link", PAGE, "setup", "spent", status=403)
        invitation = Invitation.objects.create()
        b.get("Invitation", PAGE, "invitation", invitation.token)
        invitation.delete()
        user = b.account.user
        link = urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)
        b.get("Reset link", PAGE, "password_reset_confirm", *link, status=302)
        b.post("Sign up", None, "sign_up", data={"username": name} | dict.fromkeys(twice, PASSWORD))
        b.log_out()
        b.post("Log in", None, "login", data={"username": name, "password": PASSWORD})
        b.get("Delete-account page", PAGE, "delete_account")
        b.post("Delete a new account", None, "delete_account", data={"password": PASSWORD})
    finally:
        cancel_builds()
        b.log_in()


def plumbing(b: Browser) -> None:
    for name in ("healthz", "manifest", "service_worker", "offline"):
        b.get(name.replace("_", " ").capitalize(), PAGE, name)


JOURNEYS = (profile, household, own_data)
FOR_ANYONE = (plumbing, passwords)
