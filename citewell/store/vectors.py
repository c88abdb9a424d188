"""Passages' vectors, kept by content so that the same text is never embedded twice."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Select, and_, delete, select, update

from citewell.errors import ConflictError
from citewell.store import tables
from citewell.store.database import Database, batches
from citewell.store.ledger import next_generation
from citewell.store.records import in_context

_STORED_AS = "<f2"


def new_epoch() -> str:
    return secrets.token_hex(8)


def unpack_vector(packed: bytes) -> NDArray[np.float32]:
    return np.frombuffer(packed, _STORED_AS).astype(np.float32)


class Vectors:
    def __init__(self, database: Database, embedder: str) -> None:
        self.database = database
        self.embedder = embedder
        self._ours = tables.vectors.c.embedder == embedder

    def missing(self, content_ids: Iterable[int]) -> set[int]:
        missing, column = set(content_ids), tables.vectors.c.content_id
        with self.database.read() as connection:
            for ids in batches(list(missing)):
                missing.difference_update(connection.scalars(select(column).where(self._ours, column.in_(ids))))
        return missing

    def add(self, vectors: Mapping[int, NDArray[np.float32]]) -> None:
        rows = [
            {"content_id": content_id, "embedder": self.embedder, "vector": vector.astype(_STORED_AS).tobytes()}
            for content_id, vector in vectors.items()
        ]
        with self.database.write() as connection:
            connection.execute(self.database.insert(tables.vectors).on_conflict_do_nothing(), rows)

    def unembedded(self) -> Iterator[tuple[int, str]]:
        """Every stored passage that this embedder has not seen, as its content id and the text to embed."""
        with self.database.read() as connection:
            rows = connection.execute(self._unembedded()).all()
        return ((row.content_id, in_context(row.title, row.headings, row.text)) for row in rows)

    def is_adopted(self) -> bool:
        with self.database.read() as connection:
            return bool(connection.scalar(select(tables.installation.c.embedder)) == self.embedder)

    def adopt(self, connection: Connection, *, epoch: str | None = None) -> None:
        """Makes this the embedder in use. Each epoch has its own index, so two models' vectors never meet."""
        if connection.execute(self._unembedded().limit(1)).first():
            raise ConflictError("A sync with another embedder finished meanwhile.", "Run this again.")
        next_generation(connection)
        connection.execute(update(tables.installation).values(embedder=self.embedder, epoch=epoch or new_epoch()))
        connection.execute(delete(tables.vectors).where(~self._ours))

    def _unembedded(self) -> Select[Any, Any, Any, Any]:
        passages = tables.passages
        has_vector = and_(tables.vectors.c.content_id == passages.c.content_id, self._ours)
        return (
            select(passages.c.content_id, tables.editions.c.title, passages.c.headings, passages.c.text)
            .select_from(passages.join(tables.editions).outerjoin(tables.vectors, has_vector))
            .where(passages.c.current, tables.vectors.c.content_id.is_(None))
        )
