"""Qdrant Edge, in the data folder. Only one process may open a shard, so each takes a copy of its own."""

import json
import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import qdrant_edge as edge
from filelock import BaseFileLock, FileLock, Timeout

from citewell.retrieval.index import GRAPH_WIDTH, SPARSE_VIEW, Mark, Point
from citewell.retrieval.models import Floats
from citewell.retrieval.terms import Sparse
from citewell.store.snapshot import Scope

_FORMAT = 1  # Raise it when terms or payloads change, and every copy is rebuilt.
_STEPPING_WIDTH = 320  # A search that steps over hidden neighbours looks at many more for each that it keeps.


class EmbeddedIndex:
    def __init__(self, folder: Path, *, exact: bool) -> None:
        self._folder, self._lock = _take_free_copy(folder)
        self._mark_file = self._folder / "mark.json"
        self._exact = exact
        self._shard: edge.EdgeShard | None = None
        self._mark: Mark | None = None
        self._sizes: dict[int, int] | None = None
        with suppress(Exception):  # Whatever is wrong with it, the index is only derived, and will be built again.
            stored_format, *mark = json.loads(self._mark_file.read_bytes())
            if stored_format == _FORMAT:
                self._shard, self._mark = edge.EdgeShard.load(str(self._folder / "shard")), Mark(*mark)

    def mark(self) -> Mark | None:
        return self._mark if self._mark_file.exists() else None

    def reset(self) -> None:
        self._close_shard()
        self._mark = None
        shutil.rmtree(self._folder, ignore_errors=True)
        (self._folder / "shard").mkdir(parents=True)

    def upsert(self, points: Sequence[Point]) -> None:
        if points:
            self._shard = self._shard or self._create(width=len(points[0].dense))
            self._update(self._shard, edge.UpdateOperation.upsert_points(list(map(_edge_point, points))))

    def delete(self, keys: Sequence[int]) -> None:
        if keys and self._shard:
            self._update(self._shard, edge.UpdateOperation.delete_points(list(keys)))

    def commit(self, mark: Mark) -> None:
        if self._shard:
            self._shard.optimize()
            self._shard.flush()
        self._mark_file.write_text(json.dumps([_FORMAT, *mark]))
        self._mark = mark

    def nearest(self, vector: Floats, scope: Scope, *, limit: int, among: Sequence[int] = ()) -> dict[int, float]:
        # Qdrant's own estimate of the share is rough, and a search that is both wide and stepping is slow.
        width, step_below = (GRAPH_WIDTH, SPARSE_VIEW / 2) if self._sees_much(scope) else (_STEPPING_WIDTH, 1.0)
        acorn = edge.AcornSearchParams(enable=True, max_selectivity=step_below)
        params = edge.SearchParams(exact=self._exact or bool(among), hnsw_ef=max(limit, width), acorn=acorn)
        return self._search(edge.Query.Nearest(vector.tolist(), using="dense"), _filter(scope, among), params, limit)

    def matching(self, terms: Sparse, scope: Scope, *, limit: int) -> dict[int, float]:
        params = edge.SearchParams(idf=edge.IdfParams(corpus=self._corpus(scope)))
        query = edge.Query.Nearest(edge.SparseVector(*terms), using="terms")
        return self._search(query, _filter(scope), params, limit)

    def close(self) -> None:
        self._close_shard()
        self._lock.release()

    def _corpus(self, scope: Scope) -> edge.Filter:
        """What the reader sees, for IDF. Qdrant counts a large part four times as fast by what is left out."""
        if not self._sees_much(scope):
            return _filter(scope)
        hidden = self._audience_sizes().keys() - scope.audience_ids
        return edge.Filter(must_not=[_any_of("audience", hidden), _any_of("edition", scope.excluded_editions)])

    def _sees_much(self, scope: Scope) -> bool:
        sizes = self._audience_sizes()
        seen = sum(sizes.get(audience, 0) for audience in scope.audience_ids)
        return scope.only_editions is None and seen > SPARSE_VIEW * sum(sizes.values())

    def _audience_sizes(self) -> dict[int, int]:
        """From the index itself, which may know audiences that the reader's snapshot does not."""
        if self._sizes is None and self._shard:
            every = edge.FacetRequest("audience", limit=self._shard.info().points_count + 1, exact=True)
            self._sizes = {int(hit.value): hit.count for hit in self._shard.facet(every).hits}
        return self._sizes or {}

    def _create(self, *, width: int) -> edge.EdgeShard:
        config = edge.EdgeConfig(
            vectors={
                "dense": edge.EdgeVectorParams(width, edge.Distance.Dot, datatype=edge.VectorStorageDatatype.Float16)
            },
            sparse_vectors={"terms": edge.EdgeSparseVectorParams(modifier=edge.Modifier.Idf)},
            wal_enabled=False,  # SQL is our log.
        )
        shard = edge.EdgeShard.create(str(self._folder / "shard"), config)
        for field in ("audience", "edition"):
            schema = edge.IntegerIndexParams(lookup=True, range=False, enable_hnsw=False)
            shard.update(edge.UpdateOperation.create_field_index(field, schema))
        return shard

    def _update(self, shard: edge.EdgeShard, operation: edge.UpdateOperation) -> None:
        self._mark_file.unlink(missing_ok=True)  # A kill before the next commit may leave the shard half written.
        self._sizes = None
        shard.update(operation)

    def _search(self, query: edge.Query, only: edge.Filter, params: edge.SearchParams, limit: int) -> dict[int, float]:
        if self._shard is None:
            return {}
        found = self._shard.query(edge.QueryRequest(limit, query=query, filter=only, params=params, with_payload=False))
        return {int(point.id): point.score for point in found}

    def _close_shard(self) -> None:
        if self._shard:
            with suppress(Exception):  # Closing flushes, which fails if the folder has been deleted.
                self._shard.close()
        self._shard = self._sizes = None


def _take_free_copy(folder: Path) -> tuple[Path, BaseFileLock]:
    for number in count():
        lock = FileLock(folder / f"{number}.lock", blocking=False, thread_local=False)
        with suppress(Timeout):
            lock.acquire()
            break
    return folder / str(number), lock


def _edge_point(point: Point) -> edge.Point:
    vectors: dict[str, list[float] | edge.SparseVector | list[list[float]]]
    vectors = {"dense": point.dense.tolist(), "terms": edge.SparseVector(*point.sparse)}
    return edge.Point(point.key, vectors, {"audience": point.audience_id, "edition": point.edition_id})


def _filter(scope: Scope, among: Sequence[int] = ()) -> edge.Filter:
    must: list[edge.FieldCondition | edge.HasIdCondition] = [_any_of("audience", scope.audience_ids)]
    if scope.only_editions is not None:
        must.append(_any_of("edition", scope.only_editions))
    if among:
        must.append(edge.HasIdCondition(set(among)))
    must_not = [_any_of("edition", scope.excluded_editions)] if scope.excluded_editions else []
    return edge.Filter(list(must), must_not=list(must_not))


def _any_of(field: str, ids: Collection[int]) -> edge.FieldCondition:
    return edge.FieldCondition(field, match=edge.MatchAny(list(ids) or [-1]))
