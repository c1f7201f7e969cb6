"""The evidence that the blend weighs, for one person and every recipe."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from foodsite.recommend import crowd as crowds
from foodsite.recommend.content import Content
from foodsite.recommend.crowd import Activity, Crowd
from foodsite.recommend.data import Arrays
from foodsite.recommend.matrices import (
    entries,
    main_axes,
    sample,
    standardise,
    unit_vectors,
    unpack,
)
from foodsite.recommend.person import Person
from foodsite.recommend.scorers.factors import Factors, factor_rows

# Signals that any recipe has, rated or not, and then those that need other people's history.
CONTENT = ("words", "topics", "measures", "appeal", "ordinary", "food_season", "liked_words")
NAMES = (*CONTENT, "factors", "audience", "together", "era", *crowds.STANDING)
# More of these must never count against a recipe, or a dislike could attract.
PERSONAL = ("words", "topics", "measures", "appeal", "factors", "audience", "together")
CONTEXT = ("constant", "dishes", "days_away", "mainstream", "recent_dishes", "density")
APPEAL_AXES = 16
# How much more or less Food.com's recipes are cooked when they have a common word.
WORDS_FILE = Path(__file__).with_name("liked_words.json")


def fit(activity: Activity, arrays: Arrays) -> Arrays:
    """Carries what is known of rated recipes over to their terms, and so to every recipe."""
    vectors, postings = unpack("vectors", arrays), unpack("postings", arrays)
    cooks = activity.per_item(activity.strength)
    items = arrays["factor_items"]

    # Without its length, which is popularity, a recipe's factors say who its audience is.
    audience = unit_vectors(arrays["factors"])
    trust = np.log1p(cooks[items]).astype(np.float32)
    audience -= trust @ audience / (trust.sum() + 1e-9)
    rated = vectors[items].T
    term_audience = rated @ (audience * trust[:, None]) / (rated @ trust + 10)[:, None]
    axes = main_axes(rated.T @ term_audience, APPEAL_AXES)

    exposure = cooks + 0.1
    exposure = (exposure / exposure.sum()).astype(np.float32)
    seen, expected = crowds.seasonal_counts(activity)
    term_season = 3 * np.log((postings @ seen + 5) / (postings @ expected + 5))
    liked_words = json.loads(WORDS_FILE.read_text(encoding="utf-8"))
    term_liking = [liked_words.get(term, 0) for term in arrays["vocabulary"].tolist()]
    term_traits = np.column_stack(
        [postings @ exposure, term_season, term_liking, term_audience @ axes]
    )
    term_traits = term_traits.astype(np.float32)
    return {
        "audience": audience,
        "appeal_axes": axes,
        "term_traits": term_traits,
        "traits": np.ascontiguousarray((vectors @ term_traits).T),
        "usual_topics": arrays["topics"] @ exposure,
        "usual_measures": arrays["measures"] @ exposure,
    }


@dataclass(frozen=True)
class Evidence:
    """`rows` holds a value per recipe for each of NAMES; those of the crowd stop at the build's."""

    rows: list[np.ndarray]
    context: np.ndarray
    confidence: float

    def of(self, items: np.ndarray) -> np.ndarray:
        """A row of signals for each of some built recipes."""
        return np.array([row[items] for row in self.rows]).T


def _columns(built: np.ndarray, extra: np.ndarray, items: np.ndarray) -> np.ndarray:
    n_items = built.shape[1]
    parts = built[:, items[items < n_items]], extra[:, items[items >= n_items] - n_items]
    return np.concatenate(parts, axis=1)


def _across(query: np.ndarray, built: np.ndarray, extra: np.ndarray) -> np.ndarray:
    query = query.astype(np.float32)
    return np.concatenate([query @ built, query @ extra])


class Signals:
    def __init__(self, arrays: Arrays, content: Content, crowd: Crowd) -> None:
        self.content, self.crowd = content, crowd
        self.factors, self.audience = Factors(arrays, crowd), arrays["audience"]
        self.appeal_axes = arrays["appeal_axes"]
        self.term_traits, self.traits = arrays["term_traits"], arrays["traits"]
        self.usual_topics, self.usual_measures = arrays["usual_topics"], arrays["usual_measures"]
        self.together = unpack("together", arrays)

    def gather(self, person: Person) -> Evidence:
        content, extra, n_items = self.content, person.extra, person.n_items
        items, total = person.opinions.item, float(np.abs(person.weight).sum())
        # One change of plan is a hint, not a taste: it must not be scaled up to a full signal.
        confidence = min(total, 1.0)
        share = person.weight / max(total, 1e-9)
        extra_traits = (extra.vectors @ self.term_traits).T

        def scaled(values: np.ndarray) -> np.ndarray:
            standardise(values, n_items)
            values *= confidence
            return values

        words = scaled(content.match(self.profile(person), extra))
        topics = (
            _columns(content.topics, extra.topics, items) - self.usual_topics[:, None]
        ) @ share
        measures = _columns(content.measures, extra.measures, items) - self.usual_measures[:, None]
        measures = measures @ person.weight / (total + 5)

        known, rows = factor_rows(self.factors.items, items)
        appeal = _columns(self.traits[3:], extra_traits[3:], items).T
        appeal[known] = self.audience[rows] @ self.appeal_axes
        audience = np.zeros(n_items, np.float32)
        audience[self.factors.items] = scaled(self.audience @ (share[known] @ self.audience[rows]))

        factors = self.factors.score(person)[:n_items]
        factors *= confidence / (sample(factors).std() + 1e-6) if n_items else 0

        ordinary, food_season, liked_words = np.concatenate([self.traits[:3], extra_traits[:3]], 1)
        signals = {
            "words": np.arcsinh(words, out=words),
            "topics": scaled(_across(topics, content.topics, extra.topics)),
            "measures": _across(measures, content.measures, extra.measures),
            "appeal": scaled(_across(share @ appeal, self.traits[3:], extra_traits[3:])),
            "ordinary": standardise(ordinary, n_items),
            "food_season": food_season,
            "liked_words": standardise(liked_words, n_items),
            "factors": np.arcsinh(factors, out=factors),
            "audience": audience,
            "together": self._cooked_together(person, share * confidence),
            "era": self.crowd.era_of(person),
            **dict(zip(crowds.STANDING, self.crowd.standing, strict=True)),
        }
        return Evidence([signals[name] for name in NAMES], self._context(person), confidence)

    def profile(self, person: Person) -> np.ndarray:
        """The person's weight for each term. The root stops one habit from hiding the others."""
        total = self.content.vectors(person.opinions.item, person.extra).T @ person.weight
        return self.content.telling(np.sign(total) * np.sqrt(np.abs(total)))

    def _cooked_together(self, person: Person, share: np.ndarray) -> np.ndarray:
        dish, target, strength = entries(self.together, person.opinions.item[person.built])
        total = np.zeros(person.n_items, np.float32)
        np.add.at(total, target, share[dish] * strength)
        total[target] = np.arcsinh(100 * total[target])
        return total

    def _context(self, person: Person) -> np.ndarray:
        """What kind of person this is, in the order of CONTEXT, within the range tuned on."""
        own = person.opinions
        weight = np.abs(person.weight[person.built])
        cooks = np.log1p(self.crowd.item_opinions[own.item[person.built]])
        context = [
            1,
            np.log(np.clip(len(own.item), 4, 1000)) - 2.5,
            np.log(min(self.crowd.days_away(person), 3000) + 3) / 2 - 2,
            np.clip((weight @ (cooks - 3)) / (weight.sum() + 0.5), -1.5, 2),
            np.log1p(min((own.day > person.last_day - 60).sum(), 100)) - 1.5,
            self.crowd.density,
        ]
        return np.array(context, np.float32)
