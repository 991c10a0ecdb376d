"""A thread-safe LRU cache. Those of cachetools are not thread-safe."""

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

import cachetools

V = TypeVar("V")


class Recent(Generic[V]):
    """Keeps the values that were used last."""

    def __init__(self, size: int) -> None:
        self._lock = threading.Lock()
        self._values: cachetools.LRUCache[Hashable, V] = cachetools.LRUCache(size)

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: V) -> None:
        with self._lock:
            self._values[key] = value
