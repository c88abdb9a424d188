"""Keeps an index in step with the record."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from citewell.retrieval.index import Index, Mark, Point
from citewell.retrieval.terms import passage_vector, terms
from citewell.store.database import Database
from citewell.store.feed import changes_since
from citewell.store.snapshot import Snapshot


class Follower:
    """Opens the index on first use. Searches take turns, which costs little: each lasts a few milliseconds."""

    def __init__(self, database: Database, open_index: Callable[[], Index]) -> None:
        self._database = database
        self._open_index = open_index
        self._index: Index | None = None
        self._turn = Lock()

    @property
    def is_open(self) -> bool:
        return self._index is not None

    @contextmanager
    def index(self, snapshot: Snapshot) -> Iterator[Index]:
        """The index, holding at least all that `snapshot` does."""
        with self._turn:
            self._index = self._index or self._open_index()
            self._catch_up(self._index, snapshot)
            yield self._index

    def catch_up(self, snapshot: Snapshot) -> None:
        with self.index(snapshot):
            pass

    def close(self) -> None:
        with self._turn:
            if self._index:
                self._index.close()
            self._index = None

    def _catch_up(self, index: Index, snapshot: Snapshot) -> None:
        mark = index.mark()
        if mark is None or mark.epoch != snapshot.epoch:
            index.reset()
            mark = Mark(snapshot.epoch, -1)
        if mark.generation >= snapshot.generation:
            return
        for served, withdrawn in changes_since(self._database, mark.generation, embedder=snapshot.embedder or ""):
            index.delete(withdrawn)
            index.upsert(
                [Point(e.key, e.audience_id, e.edition_id, e.vector, passage_vector(terms(e.text))) for e in served]
            )
        index.commit(Mark(snapshot.epoch, snapshot.generation))
