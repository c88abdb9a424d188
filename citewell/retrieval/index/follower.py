"""Keeps an index in step with the record."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock

from citewell.errors import CitewellError, UnavailableError
from citewell.retrieval.index import Index, Mark, Point
from citewell.retrieval.index.embedded import EmbeddedIndex
from citewell.retrieval.terms import passage_vector, terms
from citewell.store.database import Database
from citewell.store.feed import changes_since, current_epoch
from citewell.store.snapshot import Snapshot

_GRACE_SECONDS = 30


class Follower:
    """Opens an epoch's index on first use. The one before it stays open a while, for searches already under way."""

    def __init__(self, database: Database, open_index: Callable[[str], Index]) -> None:
        self._database = database
        self._open_index = open_index
        self._indexes: dict[str, Index] = {}
        self._superseded_at: dict[str, float] = {}
        self._turn = Lock()

    @property
    def is_open(self) -> bool:
        return bool(self._indexes)

    @contextmanager
    def index(self, snapshot: Snapshot) -> Iterator[Index]:
        """The index, holding at least all that `snapshot` does."""
        with self._turn:
            index = self._index_of(snapshot.epoch)
            if isinstance(index, EmbeddedIndex):  # Its searches take turns, which costs little: each lasts a few ms.
                self._bring_up(index, snapshot)
                yield index
                return
        if _is_behind(index.mark(), snapshot):
            with self._turn:
                self._bring_up(index, snapshot)
        yield index

    def catch_up(self, snapshot: Snapshot) -> None:
        with self.index(snapshot):
            pass

    def discard_superseded(self, *, after_seconds: float = _GRACE_SECONDS) -> None:
        with self._turn:
            for epoch, since in list(self._superseded_at.items()):
                if time.monotonic() - since >= after_seconds:
                    self._indexes[epoch].reset()
                    self._indexes.pop(epoch).close()
                    del self._superseded_at[epoch]

    def close(self) -> None:
        with self._turn:
            self._superseded_at.clear()
            while self._indexes:
                self._indexes.popitem()[1].close()

    def _index_of(self, epoch: str) -> Index:
        index = self._indexes.get(epoch)
        if isinstance(index, EmbeddedIndex) and index.mark() is None:
            self._indexes.pop(epoch).close()  # If its folder was deleted, so was the lock that made the copy ours.
            self._superseded_at.pop(epoch, None)
        if epoch not in self._indexes:
            if epoch != current_epoch(self._database):
                raise UnavailableError("The index was replaced during this search.", "Try again.")
            self._superseded_at = dict.fromkeys(self._indexes, time.monotonic()) | self._superseded_at
            self._indexes[epoch] = self._open_index(epoch)
        return self._indexes[epoch]

    def _bring_up(self, index: Index, snapshot: Snapshot) -> None:
        if snapshot.epoch in self._superseded_at:
            return  # Its embedder's vectors may have left the record.
        # A shared index has one writer at a time, who reads the record once it is their turn: none writes older news.
        with nullcontext() if isinstance(index, EmbeddedIndex) else self._database.exclusive("index"):
            fill(index, self._database, Mark(snapshot.epoch, snapshot.generation), embedder=snapshot.embedder or "")


def fill(index: Index, database: Database, goal: Mark, *, embedder: str) -> None:
    """Gives the index what it lacks of the record, from stored vectors. It can be stopped and run again."""
    try:
        mark = index.mark()
        if mark is None:
            index.reset()
        elif mark.generation >= goal.generation:
            return
        for served, withdrawn in changes_since(database, mark.generation if mark else -1, embedder=embedder):
            index.delete(withdrawn)
            index.upsert(
                [Point(e.key, e.audience_id, e.edition_id, e.vector, passage_vector(terms(e.text))) for e in served]
            )
        index.commit(goal)
    except CitewellError:
        raise
    except Exception as error:  # Qdrant Edge has no class of its own for them.
        raise UnavailableError(
            "The search index could not be written.", "Check that the disk has room; it then mends itself."
        ) from error


def _is_behind(mark: Mark | None, snapshot: Snapshot) -> bool:
    return mark is None or mark.generation < snapshot.generation
