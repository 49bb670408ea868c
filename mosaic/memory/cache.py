"""One bounded cache for everything, so that one limit holds it all."""

import os
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from mosaic.config import Config

ITEM_BYTES = 400  # about what a key and its bookkeeping take


class Cache:
    """Drops what was used longest ago. Threads may share it."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes, self.bytes = max_bytes, 0
        self._items: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = Lock()
        _LIVE[id(self)] = self

    def get(self, key: Hashable) -> Any:
        item = self._items.get(key)
        if item is None:
            return None
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
        return item[0]

    def put(
        self, key: Hashable, value: object, size: int = 0, *, instead_of: Hashable = None
    ) -> None:
        items = self._items
        with self._lock:
            self.bytes -= items.pop(key, (None, 0))[1] + items.pop(instead_of, (None, 0))[1]
            if size + ITEM_BYTES <= self.max_bytes:
                items[key] = value, size + ITEM_BYTES
                self.bytes += size + ITEM_BYTES
            while self.bytes > self.max_bytes:
                self.bytes -= items.popitem(last=False)[1][1]

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self.bytes -= self._items.pop(key, (None, 0))[1]

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self.bytes = 0


_LIVE: WeakValueDictionary[int, Cache] = WeakValueDictionary()


def clear_all() -> None:
    """Empty every cache in this process."""
    for cache in _live():
        cache.clear()


def _live() -> list[Cache]:
    return [cache for ref in _LIVE.valuerefs() if (cache := ref())]  # safe beside other threads


def _unlock_all() -> None:
    """A thread that held a lock at a fork does not exist in the child, and left its work undone."""
    for cache in _live():
        if cache._lock.locked():
            cache._lock = Lock()
            cache.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_all)


class CacheShelf:
    """The part of a cache that belongs to one owner, such as a conversation, under one config."""

    def __init__(self, cache: Cache, config: Config, owner: Hashable) -> None:
        self._cache, self._config, self._owner = cache, config, owner

    def find(self, keys: Iterable[str]) -> Any:
        for key in keys:
            found = self._cache.get((self._owner, key))
            if found and (found[0] is self._config or found[0] == self._config):
                return found[1]
        return None

    def keep(self, key: str, value: Any) -> None:
        self._cache.put((self._owner, key), (self._config, value), 2 * len(repr(value)))
