"""Deleting an account, with all that was its own."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from foodsite.accounts.models import Account
from foodsite.datasets import jobs, photos


def leaves_site_unmanaged(user: User) -> bool:
    others = User.objects.filter(is_active=True).exclude(pk=user.pk)
    return user.is_superuser and others.exists() and not others.filter(is_superuser=True).exists()


@transaction.atomic
def erase(account: Account) -> None:
    user = account.user
    account.person.delete()  # its account, plans, orders, recipes and ratings go with it
    forget_failed_logins(username=user.username)
    user.delete()


@receiver(post_delete, sender=Account)
def forget_photos_and_taste(instance: Account, **details: Any) -> None:
    """A signal, since an administrator can delete an account too."""
    folder = photos.own_folder(instance.person_id)
    transaction.on_commit(lambda: photos.keep_only(folder, ()))
    jobs.enqueue("build")
