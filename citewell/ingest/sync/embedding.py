"""Embeds new text in the background, and stores it batch by batch so that an interrupted sync loses little."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from types import TracebackType
from typing import Self

from citewell.ingest.sync.giving_way import GivingWay
from citewell.retrieval.models import Models
from citewell.store.vectors import Vectors

_BATCH = 128
_BATCHES_AT_ONCE = 2  # The second keeps the cores busy while the first is stored.


class Embedding:
    """`on_done` is told of the weight that `add` gave to each batch's texts."""

    def __init__(self, models: Models, vectors: Vectors, on_done: Callable[[float], None]) -> None:
        self._models = models
        self._vectors = vectors
        self._on_done = on_done
        self._giving_way = GivingWay(vectors.database)
        self._seen: set[int] = set()
        self._batch: dict[int, str] = {}
        self._weight = 0.0
        self._running: deque[Future[None]] = deque()
        self._threads = ThreadPoolExecutor(_BATCHES_AT_ONCE, thread_name_prefix="embedding")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        try:
            if error is None:
                self._submit()
                for batch in self._running:
                    batch.result()
        finally:
            self._threads.shutdown(cancel_futures=True)

    def add(self, texts: Iterable[tuple[int, str]], *, weight: float) -> None:
        """`texts` pairs each content id with its text."""
        new = {content_id: text for content_id, text in texts if content_id not in self._seen}
        self._seen.update(new)
        self._weight += 0 if new else weight
        for content_id, text in new.items():
            self._batch[content_id] = text
            self._weight += weight / len(new)
            if len(self._batch) == _BATCH:
                self._submit()
        if all(batch.done() for batch in self._running):
            self._submit()  # The cores would idle until the batch is full.

    def warm(self) -> None:
        """Loads the model while the first files are read."""
        self._running.append(self._threads.submit(self._load))

    def _load(self) -> None:
        self._models.embed_passages([".", "!"], self._vectors.embedder)

    def _submit(self) -> None:
        while self._running and self._running[0].done():
            self._running.popleft().result()
        self._running.append(self._threads.submit(self._embed, self._batch, self._weight))
        self._batch, self._weight = {}, 0.0

    def _embed(self, batch: dict[int, str], weight: float) -> None:
        def embed(ids: Sequence[int]) -> None:
            embedded = self._models.embed_passages([batch[content_id] for content_id in ids], self._vectors.embedder)
            self._vectors.add(dict(zip(ids, embedded, strict=True)))

        self._giving_way.run(embed, list(self._vectors.missing(batch)) if batch else [])
        self._on_done(weight)
