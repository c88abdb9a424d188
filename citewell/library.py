"""Reading documents other than by searching."""

from citewell.domain import Passage, Principal
from citewell.store.store import Store


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store

    def passage(self, passage_id: str, *, reader: Principal) -> Passage:
        clause = self._store.catalogue.clause(passage_id, reader=reader)
        self._store.trail.record("fetch", reader, {}, passage_keys=[clause.key])
        return clause.passage()
