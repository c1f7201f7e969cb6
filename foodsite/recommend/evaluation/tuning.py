"""Learns the blend's weights: `python -m foodsite.recommend.evaluation.tuning --help`.

No weight that a reported test uses has seen what it hides. Every second user supplies targets.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse.linalg import lsqr
from scipy.special import log_softmax

from foodsite.recommend import crowd, terms
from foodsite.recommend.data import Training, day_number
from foodsite.recommend.evaluation import protocols
from foodsite.recommend.evaluation.files import training_from_files
from foodsite.recommend.evaluation.protocols import Case, Split
from foodsite.recommend.model import TasteModel, fit
from foodsite.recommend.opinions import summarise
from foodsite.recommend.ranker import FLOOR, SHORTLIST, Ranker
from foodsite.recommend.signals import CONTEXT, NAMES, PERSONAL
from foodsite.recommend.traits import WORDS_FILE

END = date(2010, 1, 1)
DATES = [date(year, month, 1) for year in (2008, 2009) for month in range(1, 13)]
WITHOUT_CROWD = ("words", "topics", "measures", "ordinary", "liked_words")
FEWEST_RECIPES_PER_WORD = 40
SHOP_ROUNDS = 10
DRAWN, MOST_WANTED, UNITS = 120, 4, 8
Example = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Lists:
    """Per list: recipes' signals, the person's context, fixed score offsets, and the targets."""

    signals: np.ndarray
    context: np.ndarray
    offset: np.ndarray
    target: np.ndarray

    @classmethod
    def of(cls, examples: list[Example]) -> Lists:
        return cls(*(np.array(part, np.float32) for part in zip(*examples, strict=True)))

    def loss(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """Softmax cross-entropy, and its gradient in the scores."""
        logs = log_softmax(scores + self.offset, axis=1)
        slope = np.exp(logs) * self.target.sum(axis=1, keepdims=True) - self.target
        return -float((logs * self.target).sum(dtype=np.float64)), slope


def visible(whole: Training) -> Training:
    """The data without the rows that the sampled test hides, or anything from END on."""
    events = whole.events
    hidden = protocols.hidden_rows(whole)
    end = day_number(END)
    return replace(whole, events=events.take(~hidden & (events.day < end)), today=end)


def _targets(split: Split, ranker: Ranker) -> Iterator[tuple[TasteModel, Case]]:
    model = TasteModel(fit(split.training), ranker)
    return ((model, case) for case in split.cases if protocols.is_tuned_on(case))


def _among_drawn(model: TasteModel, case: Case, random: np.random.Generator) -> Example:
    """The wanted recipes among others drawn by popularity, with the offset that undoes the draw."""
    evidence = model.blend.signals.gather(model.person(case.history))
    chance = (model.crowd.item_opinions + 1.0) ** 0.7
    chance[case.history.item] = 0
    wanted = random.permutation(case.wanted)[:MOST_WANTED]
    drawn = random.choice(len(chance), DRAWN - len(wanted), p=chance / chance.sum())
    items = np.append(wanted, drawn)
    target = (np.arange(DRAWN) < len(wanted)) / np.sqrt(len(wanted))
    return evidence.of(items), evidence.context, -np.log(chance[items]), target


def _on_shortlist(model: TasteModel, case: Case) -> Example:
    person = model.person(case.history)
    evidence = model.blend.signals.gather(person)
    scores = model.blend.linear_scores(person, evidence)
    items = model.blend.shortlist(person, scores)
    found = np.isin(items, case.wanted)
    signals = evidence.of(items)
    return (
        signals - signals.mean(0),
        evidence.context,
        scores[items],
        found / max(float(found.sum()), 1) ** 0.5,
    )


def _minimise(
    objective: Callable[..., tuple[float, list[np.ndarray]]],
    start: list[np.ndarray],
    penalty: float,
) -> list[np.ndarray]:
    ends = np.cumsum([part.size for part in start])[:-1]

    def unflatten(flat: np.ndarray) -> list[np.ndarray]:
        parts = np.split(flat.astype(np.float32), ends)
        return [part.reshape(like.shape) for part, like in zip(parts, start, strict=True)]

    def penalised(flat: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slopes = objective(*unflatten(flat))
        slope = np.concatenate([part.ravel() for part in slopes])
        return loss + penalty * flat @ flat / 2, slope + penalty * flat

    flat = np.concatenate([part.ravel() for part in start])
    return unflatten(
        minimize(penalised, flat, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    )


def _gated(lists: Lists, weights: np.ndarray) -> np.ndarray:
    return (lists.signals @ weights[:, :, None])[..., 0]


def _signal_slopes(lists: Lists, slope: np.ndarray) -> np.ndarray:
    return (slope[:, None] @ lists.signals)[:, 0]


def learn_gates(lists: Lists, used: np.ndarray) -> np.ndarray:
    """`used` marks the gates that may differ from zero."""

    def objective(gates: np.ndarray) -> tuple[float, list[np.ndarray]]:
        weights = lists.context @ gates
        loss, slope = lists.loss(_gated(lists, np.maximum(weights, FLOOR)))
        return loss, [lists.context.T @ (_signal_slopes(lists, slope) * (weights > FLOOR)) * used]

    start = np.zeros(used.shape)
    start[0] = 0.1 * used[0]
    return _minimise(objective, [start], penalty=100)[0]


def learn_network(lists: Lists, penalty: float = 15) -> list[np.ndarray]:
    """Ranker's `direct`, `hidden`, `hidden_context` and `output`."""
    flat = lists.signals.reshape(-1, len(NAMES))

    def objective(
        direct: np.ndarray, hidden: np.ndarray, hidden_context: np.ndarray, output: np.ndarray
    ) -> tuple[float, list[np.ndarray]]:
        inputs = (flat @ hidden).reshape(-1, SHORTLIST, UNITS)
        units = np.tanh(inputs + (lists.context @ hidden_context)[:, None])
        loss, slope = lists.loss(_gated(lists, lists.context @ direct) + units @ output)
        inner = slope[..., None] * (1 - units**2) * output
        return loss, [
            lists.context.T @ _signal_slopes(lists, slope),
            flat.T @ inner.reshape(-1, UNITS),
            lists.context.T @ inner.sum(axis=1),
            slope.ravel() @ units.reshape(-1, UNITS),
        ]

    random = np.random.default_rng(0)
    shapes = (len(CONTEXT), len(NAMES)), (len(NAMES), UNITS), (len(CONTEXT), UNITS), (UNITS,)
    return _minimise(objective, [random.normal(0, 0.1, shape) for shape in shapes], penalty)


def learn_words(whole: Training) -> dict[str, float]:
    """A ridge regression of how much recipes are cooked on their common title and food words."""
    data = visible(whole)
    opinions = summarise(data.events.take(data.events.user % 2 == 1))
    activity = crowd.activity_of(opinions, data.n_users, len(data.items), data.today)
    cooks = crowd.fit(activity)["standing"][crowd.STANDING.index("casual_cooks")]
    used = np.array([item for item in np.unique(data.events.item) if data.items.titles[item]])
    vocabulary, presence = terms.find_terms(data.items.take(used))
    common = (presence.sum(axis=0) >= FEWEST_RECIPES_PER_WORD) & (vocabulary < terms.TAG)
    rarity = terms.rarity_of(presence)
    vectors = terms.tfidf_vectors(presence, rarity, terms.scales_of(presence, rarity))[:, common]
    weights = lsqr(vectors, cooks[used] - cooks[used].mean(), damp=2.5)[0]
    # The extremes are the names of well-known authors, which should not rule a cookbook.
    weights = weights.clip(*np.quantile(weights, (0.03, 0.97)))
    return dict(
        zip(vocabulary[common].tolist(), weights.astype(float).round(2).tolist(), strict=True)
    )


def learn_bygone(whole: Training, ranker: Ranker) -> Ranker:
    """The last row of gates. A site only goes quiet late, so this alone reads rows after END."""
    data = replace(whole, events=whole.events.take(~protocols.hidden_rows(whole)))
    targets, random = _targets(protocols.sampled_split(data), ranker), np.random.default_rng(0)
    lists = Lists.of([_among_drawn(*target, random) for target in targets])
    context, gates = lists.context[:, :-1], ranker.gates[:-1]
    others = np.maximum(context @ gates, FLOOR)
    lists = replace(
        lists, context=lists.context[:, -1:], offset=lists.offset + _gated(lists, others)
    )
    row = learn_gates(lists, np.array([NAMES]) != "liked_words")
    return replace(ranker, gates=np.vstack([ranker.gates[:-1], row]))


def tune(whole: Training, shop: Training, dates: list[date] = DATES) -> Ranker:
    """`whole` is a large dated site. `shop` is a small dense one, and teaches that case only."""
    data, shop, random = visible(whole), visible(shop), np.random.default_rng(0)
    ranker = Ranker(*[np.zeros(0)] * 6)
    sampled = protocols.sampled_split(data)

    def live() -> Iterator[tuple[TasteModel, Case]]:
        for day in dates:
            yield from _targets(protocols.live_split(data, day_number(day)), ranker)

    def drawn(*targets: Iterator[tuple[TasteModel, Case]]) -> Lists:
        return Lists.of([_among_drawn(*target, random) for some in targets for target in some])

    used = np.tile(np.array(NAMES) != "liked_words", (len(CONTEXT), 1))
    used[CONTEXT.index("density")] = np.isin(NAMES, (*PERSONAL, "cooks"))
    shops = (_targets(protocols.sampled_split(shop, seed=n), ranker) for n in range(SHOP_ROUNDS))
    gates = learn_gates(drawn(live(), _targets(sampled, ranker), *shops), used)
    few = np.outer(np.arange(len(CONTEXT)) == 0, np.isin(NAMES, WITHOUT_CROWD))
    alone = learn_gates(drawn(_targets(protocols.cold_split(sampled), ranker)), few)[0]
    ranker = replace(ranker, gates=gates, alone=alone)
    examples = (_on_shortlist(*target) for target in live())
    found = Lists.of([example for example in examples if example[3].any()])
    return learn_bygone(whole, Ranker(gates, alone, *learn_network(found)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rewrite liked_words.json and weights.json.")
    for name in ("foodcom_ratings", "foodcom_recipes", "planeat_ratings", "planeat_recipes"):
        parser.add_argument(name, type=Path)
    paths = list(vars(parser.parse_args()).values())
    # Only little-rated recipes have stemmed titles, which says nothing about anyone's taste.
    words = learn_words(training_from_files(*paths[:2], skip_stemmed=True))
    WORDS_FILE.write_text(json.dumps(words, indent=0) + "\n", encoding="utf-8")
    tune(training_from_files(*paths[:2]), training_from_files(*paths[2:])).save()
