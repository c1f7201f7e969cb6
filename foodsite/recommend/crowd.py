"""What everyone's history says about each recipe: how much it is cooked, and when."""

from dataclasses import dataclass

import numpy as np

from foodsite.recommend.data import UNDATED, Arrays, Reason
from foodsite.recommend.matrices import entries, from_entries, pack, row, unpack
from foodsite.recommend.opinions import Opinions
from foodsite.recommend.person import SMALLEST_CROWD, Person

STANDING = (
    *("cooks", "casual_cooks", "stars", "trend_600"),
    *("trend_5", "trend_30", "trend_150", "age", "idle", "season", "season_cooks"),
)
TIMELY = np.array([name in ("trend_5", "trend_30", "trend_150", "idle") for name in STANDING])
UNDATED_AGE = 1000
ERA_DAYS, MOST_ERAS = 120, 48
LATELY_DAYS = 90
# A shop whose customers have each tried this share of a short menu has a density of 1.
DENSE = 0.1
YEAR = 365.25


@dataclass(frozen=True)
class Activity:
    """Everyone's opinions with their ages in days at `now`, and the weights made from those."""

    opinions: Opinions
    n_users: int
    n_items: int
    now: int
    age: np.ndarray
    strength: np.ndarray
    casual: np.ndarray
    in_season: np.ndarray

    def per_item(self, weights: np.ndarray) -> np.ndarray:
        return np.bincount(self.opinions.item, weights, self.n_items).astype(np.float64)


def activity_of(opinions: Opinions, n_users: int, n_items: int, today: int) -> Activity:
    dated = opinions.day != UNDATED
    days = np.sort(opinions.day[dated])
    # An imported history may have ended years ago; its trends are read as of its last busy days.
    now = min(today, int(days[-1 - len(days) // 1000]) + 30) if len(days) else today
    age = np.where(dated, np.maximum(now - opinions.day, 0), UNDATED_AGE)
    # Someone who rates thousands of dishes says less about each.
    casual = (1 + np.bincount(opinions.user)[opinions.user] / 10) ** -0.5
    angle = (today + 15 - opinions.day) * 2 * np.pi / YEAR
    past = dated & (today - opinions.day > YEAR / 2)
    in_season = np.where(past, np.exp(6 * (np.cos(angle) - 1)), np.nan)
    strength = np.where(opinions.liking >= 0, opinions.liking.clip(0.3, 1), 0)
    return Activity(opinions, n_users, n_items, now, age, strength, casual, in_season)


def seasonal_counts(activity: Activity) -> tuple[np.ndarray, np.ndarray]:
    """How often each recipe was cooked in past years' coming month, and how often by chance."""
    past = np.isfinite(activity.in_season)
    seen = activity.per_item(np.nan_to_num(activity.in_season))
    return seen, activity.per_item(past) * seen.sum() / max(past.sum(), 1)


def _standing(activity: Activity) -> np.ndarray:
    opinions, age, total = activity.opinions, activity.age, activity.per_item
    cooks = total(activity.strength)
    oldest, newest = np.zeros(activity.n_items), np.full(activity.n_items, 5000.0)
    np.maximum.at(oldest, opinions.item, age.astype(float))
    np.minimum.at(newest, opinions.item, age.astype(float))
    seen, expected = seasonal_counts(activity)
    usual = opinions.liking.sum() / max(len(age), 1)
    columns = {
        "cooks": np.log(cooks + 0.5),
        "casual_cooks": np.log1p(
            5 * total(activity.strength * activity.casual * 0.5 ** (age / YEAR))
        ),
        "stars": 10 * total(opinions.liking - usual) / (total(np.ones(len(age))) + 5),
        "age": np.log(oldest + 10) - 6,
        "idle": np.log(newest + 3) - 5,
        "season": np.log((seen + 1.5) / (expected + 1.5)),
        "season_cooks": np.log1p(3 * total(np.nan_to_num(activity.in_season) * 0.5 ** (age / 600))),
    }
    for half_life in (5, 30, 150, 600):
        lately = total(activity.strength * 0.5 ** (age / half_life))
        columns[f"trend_{half_life}"] = np.log1p(3 * lately)
    return np.array([columns[name] for name in STANDING], dtype=np.float32)


def _eras(activity: Activity) -> np.ndarray:
    """Each recipe's popularity around each stretch of the past, the latest first."""
    era = np.minimum(activity.age // ERA_DAYS, MOST_ERAS - 1)
    shape = int(era.max(initial=0)) + 1, activity.n_items
    counts = from_entries(activity.strength.astype(np.float32), era, activity.opinions.item, shape)
    eras = np.arange(shape[0])
    nearness = np.exp(-np.abs(eras[:, None] - eras) / 1.5) / (counts.sum(axis=1) + 200)
    share = nearness.astype(np.float32) @ counts.toarray()
    share *= max(len(np.unique(activity.opinions.item)), 1) / (share.sum(1, keepdims=True) + 1e-30)
    return np.log1p(share, out=share)


def _quiet(activity: Activity) -> float:
    """0 while the last year had a fifth of the busiest year's activity, rising to 1 at a tenth."""
    years = np.bincount(activity.age[activity.opinions.day != UNDATED] // 365, minlength=1)
    return float(np.interp((years[0] + 1) / (years.max() + 1), (0.1, 0.2), (1, 0)))


def fit(activity: Activity) -> Arrays:
    opinions = activity.opinions
    liked = opinions.liked()
    shape = activity.n_items, activity.n_users
    people, recipes = len(np.unique(opinions.user)), len(np.unique(opinions.item))
    return {
        "now": np.array([activity.now]),
        "quiet": np.array([_quiet(activity)]),
        "standing": _standing(activity),
        "eras": _eras(activity),
        "item_opinions": np.bincount(opinions.item, minlength=activity.n_items).astype(np.int32),
        "user_opinions": np.bincount(opinions.user, minlength=activity.n_users).astype(np.int32),
        "opinion_count": np.array([len(opinions.item)]),
        "density": np.array([min(1, len(opinions.item) / (1 + DENSE * people * recipes))]),
        **pack("fans", from_entries(liked.day, liked.item, liked.user, shape)),
    }


class Crowd:
    def __init__(self, arrays: Arrays) -> None:
        self.now, self.density = int(arrays["now"][0]), float(arrays["density"][0])
        self.standing, self.eras = arrays["standing"], arrays["eras"]
        self._quiet = float(arrays["quiet"][0])
        self.item_opinions = arrays["item_opinions"]
        self._user_opinions = arrays["user_opinions"]
        self._opinion_count = int(arrays["opinion_count"][0])
        self._fans = unpack("fans", arrays)

    def opinions_of_others(self, person: Person) -> int:
        known = person.user is not None and 0 <= person.user < len(self._user_opinions)
        return self._opinion_count - (int(self._user_opinions[person.user]) if known else 0)

    def days_away(self, person: Person) -> int:
        if not len(person.weight):
            return 0
        return UNDATED_AGE if person.last_day == UNDATED else max(self.now - person.last_day, 0)

    def bygone(self, person: Person) -> float:
        """Near 1 for someone long away from a site gone quiet, whose last trends say little."""
        return self._quiet * min(self.days_away(person) / YEAR, 1)

    def era_of(self, person: Person) -> np.ndarray:
        return self.eras[min(self.days_away(person) // ERA_DAYS, len(self.eras) - 1)]

    def other_fans(self, person: Person, item: int) -> tuple[np.ndarray, np.ndarray]:
        """Who else liked a recipe, and on which day."""
        if item >= person.n_items:
            return np.zeros(0, int), np.zeros(0, int)
        users, days = row(self._fans, item)
        others = users != person.user
        return users[others], days[others]

    def dish_reasons(self, person: Person, item: int, weights: np.ndarray) -> list[Reason]:
        """Names a dish only if several other people liked both it and `item`."""
        dish, users, _ = entries(self._fans, person.opinions.item[person.built])
        also_fans = np.isin(users, self.other_fans(person, item)[0])
        shared = np.bincount(dish[also_fans], minlength=len(weights))
        return person.dish_reasons(
            weights * (shared >= SMALLEST_CROWD),
            item,
            lambda at: f"{shared[at]:,} other people liked both",
        )

    def reasons(self, person: Person, item: int, popular: float, trending: float) -> list[Reason]:
        users, days = self.other_fans(person, item)
        lately = int(((days != UNDATED) & (days > person.today - LATELY_DAYS)).sum())
        reasons = []
        if lately >= SMALLEST_CROWD and trending > 0:
            detail = f"{lately:,} people liked it in the last three months"
            reasons.append(Reason("trending", None, float(trending), detail))
        else:
            popular += trending
        if len(users) >= SMALLEST_CROWD and popular > 0:
            reasons.append(
                Reason("popular", None, float(popular), f"{len(users):,} people liked it")
            )
        return reasons
