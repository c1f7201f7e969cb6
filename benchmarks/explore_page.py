"""Explore's pages on the site in FOODSITE_HOME: `python -m benchmarks.explore_page`.

It makes an account with a history of 300 and rolls it back. Times are CPU time in this process.
"""

import time

import benchmarks.on_site  # noqa: F401

# isort: split
import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from foodsite.accounts.services import open_account
from foodsite.catalogue.shelf import current_build
from travel.eaten import mark_eaten

HISTORY, RUNS = 300, 30
ADDRESSES = (
    "/explore/china/", "/explore/europe/", "/explore/europe/?home_style=on",
    "/explore/italy/?home_style=on&q=tomato", "/explore/china/?method=kds",
    "/explore/china/?method=mds", "/explore/europe/?method=mds",
    "/explore/", "/explore/usual/?q=chicken",
)  # fmt: skip


def main() -> None:
    ids = current_build().columns.arrays["id"]
    print(f"{len(ids):,} recipes, a history of {HISTORY}; median and 95th percentile")
    with transaction.atomic():
        account = open_account(User.objects.create_user("explore-benchmark"))
        for pk in np.random.default_rng(0).choice(ids, HISTORY, replace=False).tolist():
            mark_eaten(account, pk)
        client = Client(headers={"host": "localhost"})
        client.force_login(account.user)
        for address in ADDRESSES:
            seconds = []
            for _ in range(RUNS + 1):
                start = time.process_time()
                assert client.get(address).status_code == 200
                seconds.append(time.process_time() - start)
            median, slow = 1000 * np.percentile(seconds[1:], [50, 95])
            print(f"{address:<45}{median:>6.0f} ms{slow:>6.0f} ms")
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
