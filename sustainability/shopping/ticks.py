"""Ticking lines off."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from foodsite.accounts.models import Account
from sustainability.shopping.listing import list_for


def set_tick(account: Account, week: date, key: str, size: float, ticked: bool) -> None:
    kind, _, name = key.partition(":")
    if kind == "own":
        account.own_items.filter(pk=int(name)).update(ticked=ticked)
    elif ticked:
        account.ticks.update_or_create(week=week, key=key, defaults={"size": size})
    else:
        account.ticks.filter(week=week, key=key).delete()


def clear(account: Account, week: date) -> None:
    """Start the week's list afresh. Own items that were got are done with."""
    account.ticks.filter(week=week).delete()
    account.own_items.filter(ticked=True).delete()


@contextmanager
def spending_ticks(account: Account) -> Iterator[None]:
    """Around emptying the basket: its ticks go with it, or the next basket would start ticked."""
    before = list_for(account, account.today())
    yield
    after = {line.key: line.size for line in list_for(account, before.week).lines}
    ticks = account.ticks.filter(week=before.week)
    for line in before.lines:
        if line.key not in after:
            ticks.filter(key=line.key).delete()
        elif after[line.key] < line.size:
            ticks.filter(key=line.key, size__gt=after[line.key]).update(size=after[line.key])
