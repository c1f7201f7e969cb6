"""A few lately used values, shared by a process's threads."""

import threading
from collections.abc import Hashable


class Recent[T]:
    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._values: dict[Hashable, T] = {}

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._values.get(key)

    def keep(self, key: Hashable, value: T) -> None:
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > self._most:
                del self._values[next(iter(self._values))]
