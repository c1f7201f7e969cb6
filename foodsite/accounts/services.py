from django.contrib.auth.models import User
from django.db import transaction

from foodsite.accounts.models import Account, Eater
from foodsite.recipes.models import Person

_US_CITIES = (
    "New_York", "Detroit", "Chicago", "Denver", "Boise", "Phoenix", "Los_Angeles", "Anchorage",
    "Honolulu", "Indianapolis",
)  # fmt: skip


@transaction.atomic
def open_account(user: User, time_zone: str = "UTC") -> Account:
    account = Account.objects.create(user=user, person=Person.objects.create(), time_zone=time_zone)
    # The first week then starts today, whichever day that is.
    account.week_start = account.today().weekday()
    account.units = "us" if time_zone.rpartition("/")[2] in _US_CITIES else "metric"
    account.save(update_fields=["week_start", "units"])
    Eater.objects.create(account=account, name="You")
    return account


def account_of(user: User) -> Account:
    """Users made by `createsuperuser` or in the admin get their account on first use."""
    return Account.objects.filter(user=user).first() or open_account(user)
