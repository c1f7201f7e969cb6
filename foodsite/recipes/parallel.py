"""Work a long run of batches in helper processes, while this one reads and writes."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice

# A helper takes about a second to start, which a short run would not win back.
BATCHES_WITHOUT_HELP = 6
_HELPERS = 2  # more would only wait for the database


def starmap[T](work: Callable[..., T], arguments: Iterable[tuple]) -> Iterator[T]:
    """In order. `arguments` is read in the calling thread, a few batches ahead."""
    waiting = iter(arguments)
    for batch in islice(waiting, BATCHES_WITHOUT_HELP):
        yield work(*batch)
    if (first := next(waiting, None)) is None:
        return
    calls = ((work, batch) for batch in chain([first], waiting))
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(_HELPERS, spawning, _start_helper) as pool:
        yield from pool.map(_call, calls, buffersize=_HELPERS + 1)


def _call[T](call: tuple[Callable[..., T], tuple]) -> T:
    work, batch = call
    return work(*batch)


def _start_helper() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    gc.set_threshold(500_000)  # rows hold no cycles
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's helpers would otherwise wait for ever on a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
