"""Loads a source's records for a sync, and writes back what the sync changed in one transaction.

This is the operator's side of the store. Readers go through `Catalogue`.
"""

import struct
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, Table, bindparam, insert, or_, select, update

from citewell.errors import ConflictError
from citewell.store import tables
from citewell.store.audience import Audience, load_audiences, store_audiences
from citewell.store.database import Database, batches
from citewell.store.records import DocumentRecord, EditionRecord, PassageRecord, SourceRecord

_PLACEMENT = ("held", "current", "live", "position", "page")


def list_sources(database: Database) -> list[SourceRecord]:
    with database.read() as connection:
        rows = connection.execute(select(tables.sources).order_by(tables.sources.c.id))
        return [SourceRecord(row.name, row.folder, row.id, row.rules, row.settled) for row in rows]


def next_generation(connection: Connection) -> int:
    """Also locks out other writers of the catalogue until the transaction ends."""
    generation = tables.installation.c.generation
    bump = update(tables.installation).values(generation=generation + 1).returning(generation)
    return int(connection.execute(bump).scalar_one())


class Ledger:
    def __init__(self, database: Database, source: SourceRecord) -> None:
        self._database = database
        self.source = replace(source)
        self._stored_rules = source.rules
        self._stored: dict[object, dict[str, Any]] = {}
        self._opened: set[DocumentRecord] = set()
        with database.read() as connection:
            self._audiences = load_audiences(connection)
            self._last_sync = _last_sync(connection, source)
            found = self._load_documents(connection, tables.documents.c.source_id == source.id)
        self.documents = {document.path: document for document in found}

    def open(self, documents: Iterable[DocumentRecord]) -> None:
        """Loads these documents' passages, which a sync of a large source mostly does not need."""
        unopened = set(documents) - self._opened
        self._opened |= unopened
        by_id = {edition.id: edition for document in unopened for edition in document.editions if edition.id}
        with self._database.read() as connection:
            for ids in batches(by_id):
                for row in connection.execute(select(tables.passages).where(tables.passages.c.edition_id.in_(ids))):
                    by_id[row.edition_id].passages.append(self._passage(row))

    def sharing(self, fingerprints: set[int]) -> list[DocumentRecord]:
        """The documents, of any source, that hold or once held one of these stretches of text."""
        if not fingerprints or not any(audience.restricted for audience in self._audiences.values()):
            return []
        own = {document.id: document for document in self.documents.values()}
        scan = select(tables.editions.c.document_id, tables.passages.c.fingerprints).join(tables.passages)
        with self._database.read() as connection:
            ids = {owner for owner, packed in connection.execute(scan) if not fingerprints.isdisjoint(_unpack(packed))}
            found = [own[document_id] for document_id in ids & own.keys()]
            for foreign in batches(ids - own.keys()):
                found += self._load_documents(connection, tables.documents.c.id.in_(foreign))
        self.open(found)
        return found

    def texts_holding(self, words: Iterable[str]) -> dict[DocumentRecord, list[str]]:
        """The stored passages, of each document's latest revision, in which one of these words stands."""
        passages = tables.passages.c
        query = (
            select(passages.edition_id, passages.text)
            .select_from(tables.passages.join(tables.editions).join(tables.documents))
            .where(
                tables.documents.c.source_id == self.source.id, passages.live, or_(*map(passages.text.icontains, words))
            )
        )
        by_edition = {document.latest.id: document for document in self.documents.values() if document.editions}
        found: dict[DocumentRecord, list[str]] = {}
        with self._database.read() as connection:
            for edition_id, text in connection.execute(query):
                if document := by_edition.get(edition_id):
                    found.setdefault(document, []).append(text)
        return found

    def save(self, connection: Connection, report: dict[str, Any]) -> None:
        now = datetime.now(UTC)
        changed = self._opened.intersection(self.documents.values())
        generation = next_generation(connection) if changed or self.source.rules != self._stored_rules else None
        if _last_sync(connection, self.source) != self._last_sync:
            raise ConflictError("Another sync of this folder finished first.", "Run it again.")
        source = _columns(self.source, tables.sources) | {"synced_at": now, "report": report}
        self.source.id = _put(connection, tables.sources, self.source.id, source)
        audience_ids = store_audiences(connection, (p.audience for document in changed for p in document.passages))
        for document in self.documents.values():
            self._save(connection, document, tables.documents, source_id=self.source.id)
            for edition in document.editions if document in changed else ():
                served = sorted({audience_ids[passage.audience] for passage in edition.passages if passage.live})
                self._save(connection, edition, tables.editions, document_id=document.id, audience_ids=served)
                self._save_passages(connection, edition, audience_ids, generation)
                if edition.revised:
                    revision = {"digest": document.digest, "title": edition.title, "contents": edition.contents}
                    connection.execute(
                        insert(tables.revisions), revision | {"edition_id": edition.id, "created_at": now}
                    )

    def _load_documents(self, connection: Connection, condition: Any) -> list[DocumentRecord]:
        found = {}
        for row in connection.execute(select(tables.documents).where(condition)):
            found[row.id] = self._record(DocumentRecord, row)
        their_editions = select(tables.editions).join(tables.documents).where(condition).order_by(tables.editions.c.id)
        for row in connection.execute(their_editions):
            found[row.document_id].editions.append(self._record(EditionRecord, row))
        return list(found.values())

    def _record(self, kind: type[Any], row: Row[Any]) -> Any:
        stored = row._asdict()
        record = kind(**{name: value for name, value in stored.items() if name in kind.__slots__})
        self._stored[record] = stored
        return record

    def _passage(self, row: Row[Any]) -> PassageRecord:
        placement = {name: getattr(row, name) for name in _PLACEMENT}
        words = (
            row.id,
            row.section,
            tuple(row.headings),
            row.text,
            row.content_id,
            frozenset(_unpack(row.fingerprints)),
        )
        passage = PassageRecord(*words, audience=self._audiences[row.audience_id], fresh=False, **placement)
        self._stored[passage] = placement | {"audience_id": row.audience_id, "generation": row.generation}
        return passage

    def _save(self, connection: Connection, record: DocumentRecord | EditionRecord, table: Table, **links: Any) -> None:
        values = _columns(record, table) | links
        if values | {"id": record.id} != self._stored.get(record):
            record.id = _put(connection, table, record.id, values)

    def _save_passages(
        self, connection: Connection, edition: EditionRecord, audience_ids: dict[Audience, int], generation: int | None
    ) -> None:
        added, moved = [], []
        for passage in edition.passages:
            placement = {name: getattr(passage, name) for name in _PLACEMENT}
            placement |= {"audience_id": audience_ids[passage.audience], "generation": generation}
            stored = self._stored.get(passage)
            if stored is None:
                fixed = {"id": passage.id, "edition_id": edition.id, "fingerprints": _pack(passage.fingerprints)}
                added.append(_columns(passage, tables.passages) | placement | fixed)
                continue
            if all(placement[name] == stored[name] for name in ("live", "audience_id")):
                placement["generation"] = stored["generation"]  # The index holds nothing else, so it has no work.
            if placement != stored:
                moved.append(placement | {"key": passage.id})
        if added:
            connection.execute(insert(tables.passages), added)
        if moved:
            connection.execute(update(tables.passages).where(tables.passages.c.id == bindparam("key")), moved)


def _last_sync(connection: Connection, source: SourceRecord) -> object:
    return connection.scalar(select(tables.sources.c.synced_at).where(tables.sources.c.folder == source.folder))


def _columns(record: object, table: Table) -> dict[str, Any]:
    return {name: getattr(record, name) for name in table.c.keys() if name != "id" and hasattr(record, name)}  # noqa: SIM118


def _put(connection: Connection, table: Table, row_id: int | None, values: dict[str, Any]) -> int:
    if row_id is None:
        return int(connection.execute(insert(table).returning(table.c.id), values).scalar_one())
    connection.execute(update(table).where(table.c.id == row_id), values)
    return row_id


def _pack(fingerprints: Collection[int]) -> bytes:
    return struct.pack(f"<{len(fingerprints)}q", *sorted(fingerprints))


def _unpack(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 8}q", packed)
