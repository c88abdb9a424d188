"""Remembers what was worked out from the documents, for readers who may see exactly the same ones."""

import hashlib
from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

from citewell.store.snapshot import Scope, Snapshot

T = TypeVar("T")


class Cache(Generic[T]):
    """In memory alone. Any change to the documents or the rules makes a new snapshot, which empties it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[bytes, T] = OrderedDict()
        self._snapshot: Snapshot | None = None
        self._lock = Lock()

    def get(self, scope: Scope, asked: object) -> T | None:
        """`asked` is known by its repr."""
        key = _key(scope, asked)
        with self._lock:
            if self._snapshot is not scope.snapshot:
                self._snapshot, self._entries = scope.snapshot, OrderedDict()
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def put(self, scope: Scope, asked: object, value: T) -> None:
        with self._lock:
            if self._snapshot is scope.snapshot:
                self._entries[_key(scope, asked)] = value
                if len(self._entries) > self._size:
                    self._entries.popitem(last=False)


def _key(scope: Scope, asked: object) -> bytes:
    only = None if scope.only_editions is None else sorted(scope.only_editions)
    seen = sorted(scope.audience_ids), sorted(scope.excluded_editions), only, scope.snapshot.today()
    return hashlib.sha256(repr((seen, asked)).encode()).digest()
