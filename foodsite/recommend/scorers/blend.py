"""The default scorer: every signal, weighed for this kind of person on this size of site."""

import numpy as np

from foodsite.recommend.crowd import STANDING, TIMELY
from foodsite.recommend.data import Reason
from foodsite.recommend.matrices import entries, largest, sample
from foodsite.recommend.person import SMALLEST_CROWD, Person
from foodsite.recommend.ranker import SHORTLIST, Ranker
from foodsite.recommend.scorers.factors import factor_rows
from foodsite.recommend.scorers.tfidf import likeness_reasons
from foodsite.recommend.signals import CONTENT, NAMES, Evidence, Signals

# With this many opinions from other people, the crowd's weights count for half.
HALF_TRUST = 1000
# With this many dishes in a history, what people in general like counts for half.
HALF_KNOWN = 5
STATED_BOOST, STATED_OVER_USUAL = 1.5, 0.4
FAINTEST_REASON = 0.03
ORDINARY, LIKED_WORDS = NAMES.index("ordinary"), NAMES.index("liked_words")
FIRST_STANDING = len(NAMES) - len(STANDING)
DISLIKED = -0.5


class Blend:
    def __init__(self, signals: Signals, ranker: Ranker) -> None:
        self.signals, self.crowd, self.ranker = signals, signals.crowd, ranker
        self.rated = np.flatnonzero(self.crowd.item_opinions)
        self.unrated = np.flatnonzero(self.crowd.item_opinions == 0)

    def score(self, person: Person) -> np.ndarray:
        evidence = self.signals.gather(person)
        trust = self._trust(person)
        scores = self.linear_scores(person, evidence)
        shortlist = self.shortlist(person, scores)
        if len(shortlist):
            # The network only reorders: the shortlist keeps its scores, and the scale stays whole.
            correction = self.ranker.correction(evidence.of(shortlist), evidence.context)
            # It has only learned from large, sparse sites.
            say = trust * evidence.confidence * (1 - self.crowd.density) * (1 - person.stated)
            say *= 1 - self.crowd.bygone(person)
            order = np.argsort(scores[shortlist] + say * correction)
            scores[shortlist[order]] = np.sort(scores[shortlist])
        _settle_own_dishes(person, scores)
        return scores

    def _trust(self, person: Person) -> float:
        others = self.crowd.opinions_of_others(person)
        return others / (others + HALF_TRUST)

    def _weights(self, person: Person, evidence: Evidence) -> np.ndarray:
        trust = self._trust(person)
        weights = trust * self.ranker.weights(evidence.context) + (1 - trust) * self.ranker.alone
        # The weights come from reviews, which say less about taste than a direct answer does.
        weights[: len(CONTENT)] *= 1 + STATED_BOOST * trust * person.stated
        # Ordinary dishes match every history. With none to match there is nothing to correct.
        weights[ORDINARY] *= evidence.confidence
        weights[LIKED_WORDS] *= HALF_KNOWN / (HALF_KNOWN + np.abs(person.opinions.liking).sum())
        # What people in general like, which is mostly meat, would otherwise outvote a few picks.
        weights[LIKED_WORDS] *= 1 - STATED_OVER_USUAL * person.stated * evidence.confidence
        return weights

    def linear_scores(self, person: Person, evidence: Evidence) -> np.ndarray:
        weights = self._weights(person, evidence)
        scores = evidence.by_content(weights)
        rated, trust = sample(self.rated), self._trust(person)
        unrated = np.concatenate([self.unrated, np.arange(person.n_items, len(scores))])
        everyone, of_rated = sample(scores[: person.n_items]).copy(), scores[rated]
        of_unrated = scores[unrated]
        scores[: person.n_items] += evidence.by_crowd(weights)

        # No ratings is not bad ratings. An unrated recipe goes about where its match by content
        # puts it: an average match among average rated recipes, a rare one among the best.
        if len(unrated) and len(rated):
            (middle, top), (usual, rare) = _landmarks(scores[rated]), _landmarks(everyone)
            stretch = np.clip((top - middle) / max(rare - usual, 1e-6), 1, 3) - 1
            stretch = 1 + 0.8 * stretch * trust * evidence.confidence
            level = usual + middle - _landmarks(of_rated)[0]
            scores[unrated] = level + stretch * (of_unrated - usual)
        return scores

    def shortlist(self, person: Person, scores: np.ndarray) -> np.ndarray:
        """The best rated recipes that are new to this person."""
        own = person.opinions.item
        open_to_them = scores.copy()
        open_to_them[own] = -np.inf
        best = self.rated[largest(open_to_them.take(self.rated), SHORTLIST)]
        return best[np.isfinite(open_to_them[best])]

    def explain(self, person: Person, item: int) -> list[Reason]:
        """Each signal's part of the linear score, beyond what the average recipe gets."""
        evidence = self.signals.gather(person)
        is_rated = item < person.n_items and self.crowd.item_opinions[item] > 0
        parts = np.zeros(len(NAMES))
        parts[: len(CONTENT)] = evidence.content_of(np.array([item]))[0]
        if is_rated:
            some = self.rated[:: 1 + len(self.rated) // 500]
            crowd = evidence.of(np.append(item, some))[:, len(CONTENT) :]
            parts[len(CONTENT) :] = crowd[0] - crowd[1:].mean(axis=0)
        parts *= self._weights(person, evidence)
        part = dict(zip(NAMES, parts.tolist(), strict=True))
        reasons = self._content_reasons(evidence.heeded, item, part)
        if is_rated:
            trending = parts[FIRST_STANDING:][TIMELY].sum()
            popular = parts[FIRST_STANDING:].sum() + part["era"] - trending
            reasons += self.crowd.reasons(person, item, popular, trending)
            reasons += self._crowd_reasons(evidence.heeded, item, part)
        return _merge_dishes(reasons)

    def _content_reasons(self, person: Person, item: int, part: dict[str, float]) -> list[Reason]:
        content, reasons = self.signals.content, []
        vector = content.vector(item, person.extra)
        if (likeness := part["words"] + part["topics"]) > 0:
            cosines = content.vectors(person.opinions.item, person.extra) @ vector
            scale = likeness / max((person.weight * cosines).clip(0).sum(), 1e-12)
            reasons = likeness_reasons(content, person, item, person.weight * scale)
            if words := content.words(vector * self.signals.profile(person)):
                reasons.append(
                    Reason("content", None, likeness, f"dishes you like also mention {words}")
                )
        if part["measures"] > 0.1:
            detail = "its cooking time and nutrients are like those of your dishes"
            reasons.append(Reason("content", None, part["measures"], detail))
        return reasons

    def _crowd_reasons(self, person: Person, item: int, part: dict[str, float]) -> list[Reason]:
        signals, own = self.signals, person.opinions.item
        dish, target, strength = entries(signals.together, own[person.built])
        together = np.bincount(dish[target == item], strength[target == item], len(own))
        known, rows = factor_rows(signals.factors.items, own)
        audience = np.zeros(len(own))
        theirs = signals.audience(factor_rows(signals.factors.items, np.array([item]))[1])
        audience[known] = signals.audience(rows) @ theirs.sum(axis=0)
        weights = _divide(part["together"], person.weight * together)
        weights += _divide(part["audience"] + part["factors"], person.weight * audience)
        reasons = self.crowd.dish_reasons(person, item, weights)
        total = part["together"] + part["audience"] + part["factors"] + part["appeal"]
        if total > 0 and len(self.crowd.other_fans(person, item)[0]) >= SMALLEST_CROWD:
            reasons.append(
                Reason("similar_cooks", None, total, "people who cook as you do liked it")
            )
        return reasons


def _landmarks(scores: np.ndarray) -> np.ndarray:
    """The median and the 99th percentile."""
    return np.sort(scores)[[len(scores) // 2, len(scores) * 99 // 100]]


def _divide(total: float, claims: np.ndarray) -> np.ndarray:
    """Shares a positive total out in proportion to the positive claims."""
    claims = claims.clip(0)
    return max(total, 0) * claims / max(claims.sum(), 1e-12)


def _merge_dishes(reasons: list[Reason]) -> list[Reason]:
    """A dish that helps by content and through other people is named once."""
    merged: dict[object, Reason] = {}
    for reason in reasons:
        key = reason.detail if reason.item is None else reason.item
        if earlier := merged.get(key):
            detail = f"{earlier.detail}; {reason.detail}"
            reason = Reason(reason.kind, reason.item, earlier.weight + reason.weight, detail)
        merged[key] = reason
    return [reason for reason in merged.values() if reason.weight >= FAINTEST_REASON]


def _settle_own_dishes(person: Person, scores: np.ndarray) -> None:
    """A dish matches itself perfectly, which is no evidence: the person's verdict bounds it."""
    own = person.opinions
    mine = scores[own.item]
    if not 0 < len(mine) < len(scores):
        scores[own.item] = own.liking
        return
    middle = _landmarks(sample(scores))[0]
    scores[own.item] = middle
    lowest, highest = scores.min(), scores.max()
    scores[own.item] = np.select(
        [own.liking <= DISLIKED, own.stars <= 3, own.liking > 0],
        [
            lowest + own.liking,
            np.minimum(mine, middle),
            mine.clip(middle, highest) + own.liking / 10,
        ],
        mine,
    )
