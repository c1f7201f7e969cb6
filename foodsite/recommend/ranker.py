"""The blend's learned weights: a linear score for every recipe, a small network for the best."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from foodsite.recommend.signals import NAMES, PERSONAL

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FLOOR = np.array([0.01 if name in PERSONAL else -np.inf for name in NAMES], np.float32)
# A negative weight here only offsets the trends, and would outlast them on a quieter site.
FLOOR[NAMES.index("era")] = 0
SHORTLIST = 200


@dataclass(frozen=True)
class Ranker:
    """`gates` turns a context into signal weights; `alone` are the weights with no crowd."""

    gates: np.ndarray
    alone: np.ndarray
    direct: np.ndarray
    hidden: np.ndarray
    hidden_context: np.ndarray
    output: np.ndarray

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> Ranker:
        stored = json.loads(path.read_text(encoding="utf-8"))
        return cls(*(np.array(stored[field.name], np.float32) for field in fields(cls)))

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        lines = [
            f'  "{name}": {json.dumps(values.astype(float).round(4).tolist())}'
            for name, values in vars(self).items()
        ]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    def weights(self, context: np.ndarray) -> np.ndarray:
        return np.maximum(context @ self.gates, FLOOR)

    def correction(self, signals: np.ndarray, context: np.ndarray) -> np.ndarray:
        """What to add to the linear scores of a shortlist, given a row of signals for each."""
        centred = signals - signals.mean(axis=0)
        units = np.tanh(centred @ self.hidden + context @ self.hidden_context)
        return centred @ (context @ self.direct) + units @ self.output
