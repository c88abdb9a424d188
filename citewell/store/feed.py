"""What an index must take in to catch up with the record."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import and_, select

from citewell.store import tables
from citewell.store.database import Database
from citewell.store.records import in_context
from citewell.store.vectors import unpack_vector

_BATCH = 1_000


class Entry(NamedTuple):
    key: int
    audience_id: int
    edition_id: int
    text: str
    vector: NDArray[np.float32]


class Changes(NamedTuple):
    served: list[Entry]
    withdrawn: list[int]


def current_epoch(database: Database) -> str:
    with database.read() as connection:
        return str(connection.scalar(select(tables.installation.c.epoch)))


def changes_since(database: Database, generation: int, *, embedder: str) -> Iterator[Changes]:
    passages, vectors = tables.passages, tables.vectors
    its_vector = and_(vectors.c.content_id == passages.c.content_id, vectors.c.embedder == embedder)
    columns = passages.c["id", "live", "audience_id", "edition_id", "headings", "text"]
    query = (
        select(*columns, tables.editions.c.title, vectors.c.vector)
        .select_from(passages.join(tables.editions).outerjoin(vectors, its_vector))
        .where(passages.c.generation > generation)
    )
    with database.read() as connection:
        for rows in connection.execute(query, execution_options={"yield_per": _BATCH}).partitions(_BATCH):
            changes = Changes([], [])
            for row in rows:
                if row.live and row.vector:
                    text, vector = in_context(row.title, row.headings, row.text), unpack_vector(row.vector)
                    changes.served.append(Entry(row.id, row.audience_id, row.edition_id, text, vector))
                else:
                    changes.withdrawn.append(row.id)
            yield changes
