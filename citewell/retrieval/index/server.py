"""A collection on a Qdrant server or cluster, which every process of an installation shares. Needs Qdrant 1.19."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from qdrant_client import QdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ApiException

from citewell.errors import UnavailableError
from citewell.retrieval.index import GRAPH_WIDTH, SPARSE_VIEW, Mark, Point
from citewell.retrieval.models import Floats
from citewell.retrieval.terms import Sparse
from citewell.settings import Settings
from citewell.store.database import batches
from citewell.store.snapshot import Scope

OLDEST_VERSION = (1, 19)  # The first that computes IDF over a filter.

_FORMAT = 1  # Raise it when terms or payloads change, and a new collection is built.
_POINTS_PER_REQUEST = 250  # Well under the server's 32 MB, for the widest vectors.
_PATIENCE_SECONDS = 30
_ORDERING = models.WriteOrdering.MEDIUM  # Each replica takes writes in one leader's order.
_QUANTISATION: dict[str, models.QuantizationConfig] = {
    "int8": models.ScalarQuantization(scalar=models.ScalarQuantizationConfig(type=models.ScalarType.INT8)),
    "binary": models.BinaryQuantization(binary=models.BinaryQuantizationConfig()),
}


def connect(settings: Settings) -> QdrantClient:
    key = settings.qdrant_api_key.get_secret_value() if settings.qdrant_api_key else None
    url = settings.qdrant_url
    address, port = str(url).rstrip("/"), url.port if url else None
    return QdrantClient(url=address, port=port, api_key=key, timeout=_PATIENCE_SECONDS, check_compatibility=False)


def collection_name(settings: Settings, epoch: str) -> str:
    """Each epoch has a collection of its own, so none is ever emptied under a process that is reading it."""
    return f"{settings.qdrant_collection}-{_FORMAT}-{epoch}"


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except (ApiException, QdrantException) as error:
        status = getattr(error, "status_code", None)
        cause = f"answered with status {status}" if status else "did not answer"
        raise UnavailableError(f"The Qdrant server {cause}.", "Try again; `citewell doctor` checks it.") from error


class ServerIndex:
    """Any number of threads may search. Writers must take turns, across processes: `Follower` sees to that."""

    def __init__(self, settings: Settings, epoch: str) -> None:
        self._settings = settings
        self._client = connect(settings)
        self._name = collection_name(settings, epoch)
        self._awaits_first_point = False  # Only a vector tells how wide the collection must be.

    @explaining_failure()
    def mark(self) -> Mark | None:
        if not self._client.collection_exists(self._name):
            return None
        stored = (self._client.get_collection(self._name).config.metadata or {}).get("mark")
        if stored:
            self._awaits_first_point = False
        return Mark(*stored) if stored else None

    @explaining_failure()
    def reset(self) -> None:
        self._client.delete_collection(self._name)
        self._awaits_first_point = True

    @explaining_failure()
    def upsert(self, points: Sequence[Point]) -> None:
        for batch in batches(points, _POINTS_PER_REQUEST):
            if self._awaits_first_point:
                self._create(width=len(batch[0].dense))
            _check(self._client.upsert(self._name, list(map(_server_point, batch)), ordering=_ORDERING))

    @explaining_failure()
    def delete(self, keys: Sequence[int]) -> None:
        if keys and not self._awaits_first_point:
            _check(self._client.delete(self._name, models.PointIdsList(points=list(keys)), ordering=_ORDERING))

    @explaining_failure()
    def commit(self, mark: Mark) -> None:
        if not self._awaits_first_point:
            self._client.update_collection(self._name, metadata={"mark": list(mark)})

    def nearest(self, vector: Floats, scope: Scope, *, limit: int, among: Sequence[int] = ()) -> dict[int, float]:
        params = models.SearchParams(
            exact=self._settings.exact_search or bool(among),
            hnsw_ef=max(limit, GRAPH_WIDTH),
            acorn=models.AcornSearchParams(enable=True, max_selectivity=SPARSE_VIEW),
            quantization=models.QuantizationSearchParams(rescore=True, oversampling=3),
        )
        return self._search(vector.tolist(), "dense", scope, among, params, limit)

    def matching(self, terms: Sparse, scope: Scope, *, limit: int) -> dict[int, float]:
        params = models.SearchParams(idf=models.IdfCorpusParams(corpus=_filter(scope)))
        return self._search(_sparse(terms), "terms", scope, (), params, limit)

    def close(self) -> None:
        self._client.close()

    def _create(self, *, width: int) -> None:
        settings = self._settings
        dense = models.VectorParams(size=width, distance=models.Distance.DOT, datatype=models.Datatype.FLOAT16)
        self._client.create_collection(
            self._name,
            vectors_config={"dense": dense},
            sparse_vectors_config={"terms": models.SparseVectorParams(modifier=models.Modifier.IDF)},
            shard_number=settings.qdrant_shards,
            replication_factor=settings.qdrant_replicas,
            write_consistency_factor=settings.qdrant_replicas // 2 + 1,
            quantization_config=_QUANTISATION.get(settings.qdrant_quantisation),
        )
        memory = models.Memory.PINNED if settings.qdrant_payload_indexes == "memory" else models.Memory.COLD
        lookup = models.IntegerIndexParams(
            type=models.IntegerIndexType.INTEGER, lookup=True, range=False, memory=memory
        )
        for field in ("audience", "edition"):
            self._client.create_payload_index(self._name, field, lookup)
        self._awaits_first_point = False

    @explaining_failure()
    def _search(
        self,
        query: list[float] | models.SparseVector,
        using: str,
        scope: Scope,
        among: Sequence[int],
        params: models.SearchParams,
        limit: int,
    ) -> dict[int, float]:
        if self._awaits_first_point and not scope.editions():
            return {}
        only = _filter(scope, among)
        found = self._client.query_points(
            self._name, query, using, query_filter=only, search_params=params, limit=limit, with_payload=False
        )
        return {int(point.id): point.score for point in found.points}


def _check(result: models.UpdateResult) -> None:
    """A write that outlasts the server's wait comes back as a success with another status."""
    if result.status != models.UpdateStatus.COMPLETED:
        raise UnavailableError("The Qdrant server is behind with its writes.", "Try again in a moment.")


def _sparse(terms: Sparse) -> models.SparseVector:
    return models.SparseVector(indices=terms.indices, values=terms.values)


def _server_point(point: Point) -> models.PointStruct:
    return models.PointStruct(
        id=point.key,
        vector={"dense": point.dense.tolist(), "terms": _sparse(point.sparse)},
        payload={"audience": point.audience_id, "edition": point.edition_id},
    )


def _filter(scope: Scope, among: Sequence[int] = ()) -> models.Filter:
    def any_of(field: str, ids: frozenset[int]) -> models.Condition:
        return models.FieldCondition(key=field, match=models.MatchAny(any=list(ids) or [-1]))

    must = [any_of("audience", scope.audience_ids)]
    if scope.only_editions is not None:
        must.append(any_of("edition", scope.only_editions))
    if among:
        must.append(models.HasIdCondition(has_id=list(among)))
    must_not = [any_of("edition", scope.excluded_editions)] if scope.excluded_editions else None
    return models.Filter(must=must, must_not=must_not)
