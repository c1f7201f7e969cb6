"""KDS and MDS against the paper's literal loop: `python -m benchmarks.explore`."""

import time
from collections.abc import Callable

import numpy as np

from tests.travel.reference import literal_kds, literal_mds, unit_vectors
from travel.maths.novelty import kds, mds, novelty

CANDIDATES, HISTORY, WIDTH = 2000, 50, 81


def timed(score: Callable[[], np.ndarray], runs: int) -> tuple[float, np.ndarray]:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        scores = score()
        seconds.append(time.process_time() - start)
    return float(np.median(seconds)), scores


def main() -> None:
    random = np.random.default_rng(0)
    history, offered = (unit_vectors(random, count, WIDTH) for count in (HISTORY, CANDIDATES))
    print(f"{CANDIDATES:,} candidates, a history of {HISTORY}, {WIDTH} dimensions; CPU time")
    for fast, literal in ((mds, literal_mds), (kds, literal_kds)):
        ours, scores = timed(lambda score=fast: score(history, offered), 5)
        loop, expected = timed(lambda score=literal: score(history, offered), 3)
        print(
            f"{fast.__name__}: {1000 * ours:.0f} ms against {1000 * loop:,.0f} ms, "
            f"{loop / ours:.0f} times faster; they differ by {np.abs(scores - expected).max():.0e}"
        )
    print(f"shrinkage: {1000 * timed(lambda: novelty(history, offered).candidates, 5)[0]:.1f} ms")


if __name__ == "__main__":
    main()
