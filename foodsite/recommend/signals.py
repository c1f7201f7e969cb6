"""The evidence that the blend weighs, for one person and every recipe."""

from dataclasses import dataclass

import numpy as np

from foodsite.recommend.content import Content
from foodsite.recommend.crowd import STANDING, Crowd
from foodsite.recommend.data import Arrays
from foodsite.recommend.matrices import FARTHEST, add_rows, sample, standardise, unpack
from foodsite.recommend.person import Person
from foodsite.recommend.scorers.factors import Factors, factor_rows
from foodsite.recommend.together import UNIT
from foodsite.recommend.traits import MASKS, traits_of

# Signals that any recipe has, rated or not, and then those that need other people's history.
CONTENT = ("words", "topics", "measures", "appeal", "ordinary", "food_season", "liked_words")
NAMES = (*CONTENT, "factors", "audience", "together", "era", *STANDING)
# More of these must never count against a recipe, or a dislike could attract.
PERSONAL = ("words", "topics", "measures", "appeal", "factors", "audience", "together")
CONTEXT = ("constant", "dishes", "days_away", "mainstream", "recent_dishes", "density", "bygone")
# These trait signals count standard deviations; the rest keep their own units.
STANDARDISED = np.isin(CONTENT[1:], ("topics", "appeal", "ordinary", "liked_words"))
FROM_HISTORY = np.isin(CONTENT[1:], ("topics", "appeal"))
# More dishes than this hardly move the signals, and would make every page of a keen cook slow.
MOST_HEEDED = 600


def _columns(built: np.ndarray, extra: np.ndarray, items: np.ndarray) -> np.ndarray:
    columns, known = np.empty((len(built), len(items)), np.float32), items < built.shape[1]
    columns[:, known] = built.take(items[known], axis=1)
    columns[:, ~known] = extra[:, items[~known] - built.shape[1]]
    return columns


@dataclass(frozen=True)
class Evidence:
    """The signals of NAMES. Those linear in the traits stay as `queries` until they are weighed,
    so that all of them together cost one pass over the catalogue.
    """

    signals: Signals
    heeded: Person
    context: np.ndarray
    confidence: float
    words: np.ndarray
    queries: np.ndarray
    extra_traits: np.ndarray
    by_factors: np.ndarray
    together: np.ndarray
    era: np.ndarray

    def by_content(self, weights: np.ndarray) -> np.ndarray:
        """The weighted sum of the CONTENT signals, for built and extra recipes."""
        query, traits = weights[1 : len(CONTENT)] @ self.queries, self.signals.traits
        total = weights[0] * self.words
        total[: traits.shape[1]] += query @ traits
        total[traits.shape[1] :] += query @ self.extra_traits
        total -= np.float32(query @ self.signals.trait_mean)
        return total.clip(-FARTHEST, FARTHEST, out=total)

    def by_crowd(self, weights: np.ndarray) -> np.ndarray:
        """The weighted sum of the other signals, for built recipes."""
        factors, (together, era), standing = np.split(weights[len(CONTENT) :], (2, 4))
        total = standing @ self.signals.crowd.standing
        total += together * self.together
        total += era * self.era
        total[self.signals.factors.items] += factors @ self.by_factors
        return total

    def content_of(self, items: np.ndarray) -> np.ndarray:
        traits = _columns(self.signals.traits, self.extra_traits, items).T
        linear = (traits - self.signals.trait_mean) @ self.queries.T
        return np.column_stack([self.words[items], linear]).astype(np.float32)

    def of(self, items: np.ndarray) -> np.ndarray:
        """A row of every signal for each of some built recipes."""
        known, rows = factor_rows(self.signals.factors.items, items)
        by_factors = np.zeros((len(items), 2), np.float32)
        by_factors[known] = self.by_factors[:, rows].T
        standing = self.signals.crowd.standing[:, items].T
        crowd = by_factors, self.together[items], self.era[items], standing
        return np.column_stack([self.content_of(items), *crowd])


class Signals:
    def __init__(self, arrays: Arrays, content: Content, crowd: Crowd) -> None:
        self.content, self.crowd = content, crowd
        self.factors = Factors(arrays, crowd)
        self._lengths, self._usual_audience = arrays["factor_lengths"], arrays["usual_audience"]
        self.appeal_axes, self.term_traits = arrays["appeal_axes"], arrays["term_traits"]
        self.traits, self.usual_traits = arrays["traits"], arrays["usual_traits"]
        self.trait_mean, self.covariance = arrays["trait_mean"], arrays["trait_covariance"]
        self.together = unpack("together", arrays)

    def audience(self, rows: np.ndarray) -> np.ndarray:
        """Who likes the recipes in these rows of the factors, however many they are."""
        return self.factors.factors[rows] / self._lengths[rows, None] - self._usual_audience

    def gather(self, person: Person) -> Evidence:
        context, person = self._context(person), person.weightiest(MOST_HEEDED)
        total = float(np.abs(person.weight).sum())
        # One change of plan is a hint, not a taste: it must not be scaled up to a full signal.
        confidence = min(total, 1.0)
        share = person.weight / max(total, 1e-9)
        words = standardise(self.content.match(self.profile(person), person.extra), person.n_items)
        words *= confidence
        extra_traits = traits_of(person.extra, self.term_traits)
        return Evidence(
            self,
            person,
            context,
            confidence,
            np.arcsinh(words, out=words),
            self._queries(person, share, total, extra_traits),
            extra_traits,
            self._by_factors(person, share, confidence),
            self._cooked_together(person, share * confidence),
            self.crowd.era_of(person),
        )

    def _queries(
        self, person: Person, share: np.ndarray, total: float, extra_traits: np.ndarray
    ) -> np.ndarray:
        own = _columns(self.traits, extra_traits, person.opinions.item)
        # A rated dish's real audience is better than the one guessed from its terms.
        known, rows = factor_rows(self.factors.items, person.opinions.item)
        own[np.ix_(MASKS["appeal"], known)] = (self.audience(rows) @ self.appeal_axes).T
        unusual = (own - self.usual_traits[:, None]) @ share
        leaning = {
            "topics": unusual,
            "measures": unusual * total / (total + 5),
            "appeal": own @ share,
        }
        queries = np.array([MASKS[name] * leaning.get(name, 1.0) for name in CONTENT[1:]])
        spread = np.sqrt(((queries @ self.covariance) * queries).sum(axis=1).clip(0))
        queries[STANDARDISED] /= spread[STANDARDISED, None] + 1e-4
        queries[FROM_HISTORY] *= min(total, 1)
        return queries.astype(np.float32)

    def _by_factors(self, person: Person, share: np.ndarray, confidence: float) -> np.ndarray:
        """The factors' own score and the match of audiences, for the recipes that have factors."""
        known, rows = factor_rows(self.factors.items, person.opinions.item)
        queries = self.factors.fold_in(person), share[known] @ self.audience(rows)
        both = (self.factors.factors @ np.column_stack(queries)).T.copy()
        if len(self._lengths):
            both[0] *= confidence / (self._spread(both[0]) + 1e-6)
            np.arcsinh(both[0], out=both[0])
            both[1] /= self._lengths
            both[1] = confidence * standardise(both[1])
        return both

    def _spread(self, scores: np.ndarray) -> float:
        """Over all built recipes, where those without factors score 0."""
        some, part = sample(scores), len(scores) / self.content.n_items
        return float(np.sqrt(max(part * np.mean(some**2) - (part * some.mean()) ** 2, 0)))

    def profile(self, person: Person) -> np.ndarray:
        """The person's weight for each term. The root stops one habit from hiding the others."""
        total = self.content.vectors(person.opinions.item, person.extra).T @ person.weight
        return self.content.telling(np.sign(total) * np.sqrt(np.abs(total)))

    def _cooked_together(self, person: Person, share: np.ndarray) -> np.ndarray:
        total = add_rows(self.together, person.opinions.item[person.built], share[person.built])
        reached = np.flatnonzero(total != 0)
        total[reached] = np.arcsinh(100 * UNIT * total[reached])
        return total

    def _context(self, person: Person) -> np.ndarray:
        """What kind of person this is, in the order of CONTEXT, within the range tuned on."""
        own = person.opinions
        weight = np.abs(person.weight[person.built])
        built = own.item[person.built]
        cooks = np.log1p(self.crowd.item_opinions[built])
        context = [
            1,
            np.log(np.clip(len(own.item), 4, 1000)) - 2.5,
            np.log(min(self.crowd.days_away(person), 3000) + 3) / 2 - 2,
            # Welcome picks are well known because we chose them so.
            np.clip((weight @ (cooks - 3)) / (weight.sum() + 0.5), -1.5, 2) * (1 - person.stated),
            np.log1p(min(int((own.day > person.last_day - 60).sum()), 100)) - 1.5,
            self.crowd.density,
            self.crowd.bygone(person),
        ]
        return np.array(context, np.float32)
