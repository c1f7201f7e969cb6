"""Dishes that people cook at about the same time: each dish's likeliest next ones."""

import numpy as np
from scipy.sparse import csr_array

from foodsite.recommend.crowd import Activity
from foodsite.recommend.data import Arrays
from foodsite.recommend.matrices import from_entries, rank_within, row_of_entries

WINDOW = 8
NEIGHBOURS = 100
# Strengths are kept as multiples of this, in half the space of floats.
UNIT = 1 / 4096


def prepare(activity: Activity) -> Arrays:
    liked = activity.opinions.liked()
    # Dishes of one day have no order, and their numbers must not lend them one.
    shuffle = np.random.default_rng(0).random(len(liked.day))
    order = np.lexsort((shuffle, liked.day, liked.user))
    columns = [column[order] for column in (liked.user, liked.item, liked.day)]
    return {"timeline": np.array(columns)}


def fit_block(prepared: Arrays, index: int, blocks: int) -> csr_array:
    """The rows of every `blocks`-th recipe, starting at `index`."""
    user, item, day = prepared["timeline"]
    n_items = len(prepared["item_opinions"])
    here = np.flatnonzero(item % blocks == index)
    steps = np.array([step for step in range(-WINDOW, WINDOW + 1) if step])
    there = (here[:, None] + steps).ravel()
    here = np.repeat(here, len(steps))
    paired = (there >= 0) & (there < len(item)) & (user[here] == user.take(there, mode="clip"))
    here, there = here[paired], there[paired]
    closeness = (1 + np.abs(day[here] - day[there]) / 5) ** -0.5 * np.abs(here - there) ** -0.3
    shape = n_items, n_items
    pairs = from_entries(closeness.astype(np.float32), item[here], item[there], shape)
    rows = row_of_entries(pairs)
    strength = pairs.data / np.sqrt(pairs.sum(axis=1) + 3)[rows]
    best = rank_within(rows, strength) < NEIGHBOURS
    units = np.minimum(np.rint(strength[best] / UNIT), np.iinfo(np.uint16).max).astype(np.uint16)
    return from_entries(units, rows[best], pairs.indices[best], shape)
