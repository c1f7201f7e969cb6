"""One account's interactions, which nearly every page reads."""

import numpy as np
from django.db import connection
from django.db.models import Sum

from foodsite.catalogue.recent import Recent
from foodsite.catalogue.training import interaction_table
from foodsite.recipes.models import Interaction

# A shorter history is read about as quickly as a remembered one is checked.
LONG = 500
# The newest rows are always read, so that an Undo or a second thought costs nothing.
UNSETTLED = 50

_long_histories = Recent[np.ndarray](16)


def read(person_id: int, build_folder: str) -> np.ndarray:
    """Recipe id, kind, value and day of each.

    An account's rows are added and deleted, never changed. So if the remembered ones are all still
    there, only the newer ones need reading.
    """
    own, key = Interaction.objects.filter(person_id=person_id), (person_id, build_folder)
    known = _long_histories.get(key)
    if known is not None:
        newest = int(known[-1, 0])
        if own.filter(pk__lte=newest).aggregate(ids=Sum("pk"))["ids"] == known[:, 0].sum():
            own = own.filter(pk__gt=newest)
        else:
            known = None
    table = interaction_table(own, "pk", "recipe_id")
    if known is not None:
        table = np.concatenate([known, table])
    # SQLite gives the ids of rows that were rolled back to other rows.
    if len(table) >= LONG and not connection.in_atomic_block:
        _long_histories.keep(key, table[:-UNSETTLED])
    return table[:, 1:]
