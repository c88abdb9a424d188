"""The search index: Qdrant, derived from SQL. It holds vectors and ids, and no text."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from citewell.retrieval.models import Floats
from citewell.retrieval.terms import Sparse
from citewell.store.snapshot import Scope

GRAPH_WIDTH = 1_024  # At 128, a filter that hid half of the passages lost a seventh of the nearest.
SPARSE_VIEW = 0.33  # A reader who sees less than this share needs a search that steps over hidden neighbours.


class Point(NamedTuple):
    key: int
    audience_id: int
    edition_id: int
    dense: Floats
    sparse: Sparse


class Mark(NamedTuple):
    """How much of the record an index has taken in."""

    epoch: str
    generation: int


class Index(Protocol):
    """Both searches filter inside Qdrant, and give scores by passage key, best first."""

    def mark(self) -> Mark | None:
        """None when the index is new, lost or damaged."""

    def reset(self) -> None: ...

    def upsert(self, points: Sequence[Point]) -> None: ...

    def delete(self, keys: Sequence[int]) -> None: ...

    def commit(self, mark: Mark) -> None: ...

    def nearest(self, vector: Floats, scope: Scope, *, limit: int, among: Sequence[int] = ()) -> dict[int, float]: ...

    def matching(self, terms: Sparse, scope: Scope, *, limit: int) -> dict[int, float]: ...

    def close(self) -> None: ...
