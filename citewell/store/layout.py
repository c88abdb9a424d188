"""Where an edition's passages stand and which file they came from: all that is known of it but the text."""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import func, select

from citewell.store import tables
from citewell.store.database import Database
from citewell.store.editions import Edition
from citewell.store.records import sha256_in, size_in
from citewell.store.snapshot import Scope


class Place(NamedTuple):
    key: int
    page: int | None
    visible: bool


class StoredFile(NamedTuple):
    location: Path
    size: int
    sha256: str


class Layout:
    """What it says of hidden passages serves to refuse a file or a page, and is never shown."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def places(self, edition: Edition, scope: Scope) -> list[Place]:
        """Of the latest revision, in reading order."""
        passages = tables.passages.c
        query = select(*passages["id", "page", "live", "audience_id"]).where(
            passages.edition_id == edition.id, passages.current
        )
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(passages.position))
            return [Place(row.id, row.page, row.live and row.audience_id in scope.audience_ids) for row in rows]

    def hidden_headings(self, edition: Edition, scope: Scope) -> set[str]:
        """Those beneath which the reader sees nothing."""
        passages = tables.passages.c
        query = select(*passages["section", "headings", "audience_id"]).where(
            passages.edition_id == edition.id, passages.current
        )
        shown, hidden = set[str](), set[str]()
        with self._database.read() as connection:
            for section, headings, audience_id in connection.execute(query):
                (shown if audience_id in scope.audience_ids else hidden).update(filter(None, (section, *headings)))
        return hidden - shown

    def file(self, edition: Edition) -> StoredFile | None:
        """The file as it was when the edition's latest revision was read from it."""
        editions, documents, revisions = tables.editions, tables.documents, tables.revisions
        latest = select(func.max(revisions.c.id)).where(revisions.c.edition_id == edition.id).scalar_subquery()
        query = (
            select(tables.sources.c.folder, *documents.c["path", "stamp", "digest"], revisions.c.digest.label("read"))
            .select_from(revisions.join(editions).join(documents).join(tables.sources))
            .where(revisions.c.id == latest)
        )
        with self._database.read() as connection:
            row = connection.execute(query).first()
        if row is None or sha256_in(row.read) != sha256_in(row.digest):
            return None
        return StoredFile(Path(row.folder, row.path), size_in(row.stamp) or 0, sha256_in(row.digest))
