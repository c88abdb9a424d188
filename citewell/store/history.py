"""Passages as earlier revisions had them, served or not. Their text passes the same check as the catalogue's."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select

from citewell.domain import Passage
from citewell.store import tables
from citewell.store.catalogue import passage_key, public_id
from citewell.store.database import Database, batches
from citewell.store.records import passage_keys, sha256_in
from citewell.store.snapshot import Scope

_PLACED = tables.passages.join(tables.editions).join(tables.documents).join(tables.sources)


@dataclass(frozen=True, slots=True)
class Revision:
    """`sha256` is that of the file which it was read from. `places` gives each passage's position."""

    sha256: str
    created_at: datetime
    places: dict[int, int]


@dataclass(frozen=True, slots=True)
class Kept:
    key: int
    edition_id: int
    source: str
    series: str
    live: bool
    passage: Passage


class History:
    def __init__(self, database: Database, scope: Scope) -> None:
        self._database = database
        self._audience_ids = scope.audience_ids

    def passages(self, keys: Iterable[int]) -> dict[int, Kept]:
        return {kept.key: kept for batch in batches(keys) for kept in self._read(tables.passages.c.id.in_(batch))}

    def of_document(self, path: str) -> list[Kept]:
        return self._read(tables.documents.c.path == path)

    def of_series(self, source: str, series: str) -> list[Kept]:
        return self._read((tables.sources.c.name == source) & (tables.editions.c.series == series))

    def matching(self, *, document: str | None, clause: str | None) -> ColumnElement[bool]:
        """A condition on `passages`. `clause` is a label or a heading as `section` gives it, or a passage's id."""
        passages = tables.passages.c
        condition: ColumnElement[bool] = passages.audience_id.in_(self._audience_ids)
        if document:
            its_editions = select(tables.editions.c.id).join(tables.documents)
            condition &= passages.edition_id.in_(its_editions.where(tables.documents.c.path == document))
        if clause:
            condition &= (passages.section == clause) | (passages.id == passage_key(clause))
        return condition

    def revisions(self, edition_id: int) -> list[Revision]:
        """Oldest first."""
        query = select(tables.revisions).where(tables.revisions.c.edition_id == edition_id)
        with self._database.read() as connection:
            return [
                Revision(sha256_in(row.digest), row.created_at, {key: at for at, (key, _) in enumerate(row.contents)})
                for row in connection.execute(query.order_by(tables.revisions.c.id))
            ]

    def _read(self, condition: ColumnElement[bool]) -> list[Kept]:
        passages = tables.passages.c
        query = select(
            *passages["id", "edition_id", "live", "section", "headings", "page", "text"],
            *tables.editions.c["title", "series", "effective", "updated"],
            tables.documents.c.path.label("document"),
            tables.sources.c.name.label("source"),
        ).select_from(_PLACED)
        with self._database.read() as connection:
            rows = connection.execute(query.where(condition, passages.audience_id.in_(self._audience_ids))).all()
        return [
            Kept(
                row.id,
                row.edition_id,
                row.source,
                row.series,
                row.live,
                Passage(**row._asdict() | {"id": public_id(row.id)}),
            )
            for row in rows
        ]


def altered_passages(connection: Connection, *, of_editions: Collection[int] | None = None) -> Iterator[int]:
    """The ids that no longer are the digest of a revision's place and words, or whose passage is gone."""
    editions, passages, revisions = tables.editions.c, tables.passages.c, tables.revisions.c
    places = select(editions.id, editions.document_id, tables.sources.c.name, tables.documents.c.path).select_from(
        tables.editions.join(tables.documents).join(tables.sources)
    )
    if of_editions is not None:  # An id depends on how many editions of its document came before.
        their_documents = select(editions.document_id).where(editions.id.in_(of_editions)).correlate(None)
        places = places.where(editions.document_id.in_(their_documents))
    last_document, nth = None, 0
    for edition_id, document_id, source, path in connection.execute(places.order_by(editions.document_id, editions.id)):
        last_document, nth = document_id, nth + 1 if document_id == last_document else 1
        if of_editions is not None and edition_id not in of_editions:
            continue
        stored = select(*passages["id", "section", "headings", "text"]).where(passages.edition_id == edition_id)
        words = {key: (section, headings, text) for key, section, headings, text in connection.execute(stored)}
        listed, sound = set[int](), set[int]()
        its_revisions = select(revisions.title, revisions.contents).where(revisions.edition_id == edition_id)
        for title, contents in connection.execute(its_revisions):
            listed.update(key for key, _ in contents)
            keys = [key for key, _ in contents if key in words]
            worked_out = passage_keys(source, path, nth, title, (words[key] for key in keys))
            sound.update(key for key, expected in zip(keys, worked_out, strict=True) if key == expected)
        yield from sorted((listed | words.keys()) - sound)
