"""Item-based KNNBaseline (Koren 2010), equal to Surprise's but without its square arrays."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from foodsite.recommend.data import Arrays, Reason
from foodsite.recommend.matrices import entries, from_entries, pack, rank_within, unpack
from foodsite.recommend.opinions import Opinions
from foodsite.recommend.person import Person

NEIGHBOURS, MIN_SUPPORT, SHRINKAGE = 40, 5, 100
USER_DAMPING, ITEM_DAMPING, EPOCHS = 15, 10, 10
CHUNK = 128
RATINGS_AT_ONCE = 2_000_000
# Pairs with enough support grow much faster than ratings do. Past this many ratings, which is
# more than all of Food.com, similarities come from a sample of the raters.
MOST_COMPARED = 1_500_000


def _baselines(rated: Opinions, n_users: int, n_items: int) -> tuple[float, np.ndarray, np.ndarray]:
    stars = rated.stars.astype(np.float64)
    mean = stars.mean() if len(stars) else 3.0
    item_counts = ITEM_DAMPING + np.bincount(rated.item, minlength=n_items)
    user_counts = USER_DAMPING + np.bincount(rated.user, minlength=n_users)
    user_bias = np.zeros(n_users)
    for _ in range(EPOCHS):
        item_bias = (
            np.bincount(rated.item, stars - mean - user_bias[rated.user], n_items) / item_counts
        )
        user_bias = (
            np.bincount(rated.user, stars - mean - item_bias[rated.item], n_users) / user_counts
        )
    return mean, item_bias, stars - mean - item_bias[rated.item] - user_bias[rated.user]


def _compared(rated: Opinions, n_users: int) -> np.ndarray:
    """The ratings of everyone, or of randomly chosen people who together have MOST_COMPARED."""
    people = np.random.default_rng(0).permutation(n_users)
    chosen = np.empty(n_users, bool)
    chosen[people] = np.bincount(rated.user, minlength=n_users)[people].cumsum() <= MOST_COMPARED
    return chosen[rated.user]


def prepare(rated: Opinions, n_users: int, n_items: int) -> Arrays:
    mean, item_bias, residual = _baselines(rated, n_users, n_items)
    usable = _compared(rated, n_users)
    counts = np.bincount(rated.item[usable], minlength=n_items)
    usable &= (counts[rated.item] >= MIN_SUPPORT) & (np.bincount(rated.user)[rated.user] > 1)
    # Most rated first, so each pair is met once and summed over its less rated recipe.
    order = np.argsort(-counts, kind="stable")
    users, column = np.unique(rated.user[usable], return_inverse=True)
    shape = int((counts >= MIN_SUPPORT).sum()), len(users)
    place = np.argsort(order)[rated.item[usable]]
    return {
        "star_mean": np.array([mean]),
        "star_bias": item_bias,
        "residual_items": order[: shape[0]],
        **pack("residuals", from_entries(residual[usable], place, column, shape)),
    }


def _supported_pairs(rated: csr_array, start: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each recipe of a chunk with each later recipe that enough people also rated."""
    support = (rated[start:] @ rated[start : start + CHUNK].T).tocsr()
    enough = np.flatnonzero(support.data >= MIN_SUPPORT)
    later = np.searchsorted(support.indptr, enough, side="right") - 1
    earlier = support.indices[enough]
    once = earlier < later
    return earlier[once], later[once] + start, support.data[enough[once]]


def _pair_sums(
    residuals: csr_array, table: np.ndarray, earlier: np.ndarray, later: np.ndarray
) -> np.ndarray:
    """Over each pair's shared raters: the sum of products, and of each side's squares.

    In slices, since pairs times raters grows much faster than the ratings do.
    """
    read = np.cumsum(np.diff(residuals.indptr)[later])
    cuts = np.searchsorted(read, np.arange(RATINGS_AT_ONCE, read.max(initial=0), RATINGS_AT_ONCE))
    sums = []
    for rows, others in zip(np.split(earlier, cuts), np.split(later, cuts), strict=True):
        pair, raters, theirs = entries(residuals, others)
        ours = table[rows[pair], raters]
        both = np.flatnonzero(ours == ours)
        pair, ours, theirs = pair[both], ours[both], theirs[both]
        terms = ours * theirs, ours**2, theirs**2
        sums.append([np.bincount(pair, term, len(others)) for term in terms])
    return np.hstack(sums)


def fit_block(prepared: Arrays, index: int, blocks: int) -> csr_array:
    """Positive similarities of every `blocks`-th chunk of recipes, each pair once."""
    residuals, items = unpack("residuals", prepared), prepared["residual_items"]
    parts = np.ones(residuals.nnz, np.int32), residuals.indices, residuals.indptr
    rated = csr_array(parts, shape=residuals.shape)
    found = [(np.zeros(0), np.zeros(0, int), np.zeros(0, int))]
    table = np.full((CHUNK, residuals.shape[1]), np.nan)
    for start in range(index * CHUNK, len(items), blocks * CHUNK):
        earlier, later, support = _supported_pairs(rated, start)
        rows, users, values = entries(residuals, np.arange(start, min(start + CHUNK, len(items))))
        table[rows, users] = values
        products, our_squares, their_squares = _pair_sums(residuals, table, earlier, later)
        table[rows, users] = np.nan
        alike = products > 0
        shrunk = products * (support - 1) / (support - 1 + SHRINKAGE)
        similarity = shrunk[alike] / np.sqrt(our_squares * their_squares)[alike]
        found.append((similarity, items[earlier[alike] + start], items[later[alike]]))
    values, first, second = map(np.concatenate, zip(*found, strict=True))
    return from_entries(values, first, second, (len(prepared["star_bias"]),) * 2)


def assemble(pairs: csr_array) -> Arrays:
    return pack("similarity", (pairs + pairs.T + eye_array(pairs.shape[0], format="csr")).tocsr())


class Knn:
    def __init__(self, arrays: Arrays) -> None:
        self.mean, self.bias = float(arrays["star_mean"][0]), arrays["star_bias"]
        self.similarity = unpack("similarity", arrays)

    def _votes(self, person: Person) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
        """The person's baseline, then for each vote: their dish, the recipe, the stars added."""
        own = person.opinions
        rated = np.flatnonzero(person.built & np.isfinite(own.stars))
        residual = own.stars[rated].astype(np.float64) - self.mean - self.bias[own.item[rated]]
        own_bias = residual.sum() / (USER_DAMPING + len(rated))
        source, target, similarity = entries(self.similarity, own.item[rated])
        if len(rated) > NEIGHBOURS:
            crowded = np.flatnonzero(np.bincount(target)[target] > NEIGHBOURS)
            too_far = rank_within(target[crowded], similarity[crowded]) >= NEIGHBOURS
            similarity[crowded[too_far]] = 0
        share = similarity / np.bincount(target, similarity)[target]
        return self.mean + own_bias, rated[source], target, share * (residual[source] - own_bias)

    def predict(self, person: Person) -> np.ndarray:
        """Stars, unclipped and in full precision."""
        baseline, _, target, stars = self._votes(person)
        predicted = np.full(person.n_items + person.n_extra, baseline)
        predicted[: person.n_items] += self.bias
        np.add.at(predicted, target, stars)
        return predicted

    def score(self, person: Person) -> np.ndarray:
        return self.predict(person).astype(np.float32)

    def explain(self, person: Person, item: int) -> list[Reason]:
        _, dish, target, stars = self._votes(person)
        weights = np.bincount(dish[target == item], stars[target == item], len(person.weight))
        return person.dish_reasons(weights, item, lambda _: "people rate the two alike")
