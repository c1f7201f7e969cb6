"""Share the taste model's similarity blocks among Celery workers, as a chord.

The building process never waits for a worker to turn up. It takes blocks from the far end while
the others take them from the front, so one worker, a killed worker or no broker only costs time.
"""

import logging
import time
from collections.abc import Callable

from celery import chord
from django.conf import settings
from kombu.exceptions import OperationalError

from foodsite.celery import app
from foodsite.datasets import builds, locks, store
from foodsite.recommend import model
from foodsite.recommend.data import Arrays, Training

logger = logging.getLogger(__name__)

# A worker that holds a block for this long has hung.
PATIENCE_SECONDS = 120

_SCRATCH = "_blocks"
_INPUT = f"{_SCRATCH}/input"


def fit(folder: str, training: Training, progress: Callable[[float], object]) -> Arrays:
    """The same arrays as `model.fit`."""
    if not settings.REDIS_URL:
        return model.fit(training, progress)
    prepared = model.prepare(training)
    count = model.block_count(prepared)
    if count > 1:
        store.save(folder, _INPUT, prepared)
        _send(folder, count)
    _finish_blocks(folder, prepared, count, lambda done: progress(0.6 + 0.35 * done))
    blocks = [_in_memory(store.load(folder, _block(index))) for index in range(count)]
    store.delete(folder, _SCRATCH)
    return model.assemble(prepared, blocks, lambda done: progress(0.95 + 0.05 * done))


@app.task(ignore_result=False)
def fit_block(folder: str, index: int, code_version: str) -> bool:
    """Whether this worker computed the block."""
    if code_version != builds.code_version():
        return False
    try:
        return _take_block(folder, store.load(folder, _INPUT), index)
    except FileNotFoundError:  # the build finished before the message arrived
        return False


@app.task
def release_input(computed: list[bool], folder: str) -> None:
    """Every block's message is answered, so no worker will read the shared input again."""
    logger.info("Workers computed %d of %d blocks", sum(computed), len(computed))
    store.delete(folder, _INPUT)


def _send(folder: str, count: int) -> None:
    from redis import RedisError  # slow to import, and most sites have no Redis

    blocks = [fit_block.s(folder, index, builds.code_version()) for index in range(count)]
    try:
        chord(blocks, release_input.s(folder)).apply_async()
    except (OperationalError, RedisError, RuntimeError) as error:
        # Celery's result store reports a lost connection as a RuntimeError.
        logger.warning("Building without other workers: %s", error)


def _finish_blocks(
    folder: str, prepared: Arrays, count: int, progress: Callable[[float], object]
) -> None:
    missing = list(range(count))
    last_change = time.monotonic()
    while missing:
        overdue = time.monotonic() - last_change > PATIENCE_SECONDS
        for index in reversed(missing.copy()):
            progress(1 - len(missing) / count)
            (_compute_block if overdue else _take_block)(folder, prepared, index)
            if store.exists(folder, _block(index)):
                missing.remove(index)
                last_change = time.monotonic()
        if missing:
            time.sleep(0.2)


def _take_block(folder: str, prepared: Arrays, index: int) -> bool:
    with locks.attempt(f"block-{index}") as acquired:
        return acquired and _compute_block(folder, prepared, index)


def _compute_block(folder: str, prepared: Arrays, index: int) -> bool:
    if store.exists(folder, _block(index)):
        return False
    store.save(folder, _block(index), model.fit_block(prepared, index))
    return True


def _block(index: int) -> str:
    return f"{_SCRATCH}/{index}"


def _in_memory(arrays: Arrays) -> Arrays:
    # A network file system cannot keep a deleted file mapped.
    return {name: array.copy() for name, array in arrays.items()}
