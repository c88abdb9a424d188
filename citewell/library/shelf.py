"""The editions that one reader may see, described without a trace of the others."""

from collections import defaultdict
from datetime import date
from typing import Literal

from pydantic import Field

from citewell.domain import Kind, Principal, Value
from citewell.errors import NotFoundError
from citewell.store.editions import Edition
from citewell.store.snapshot import Snapshot

Standing = Literal["in_force", "superseded", "upcoming", "draft"]


class Document(Value):
    """One edition of a document."""

    id: str
    source: str
    document: str
    title: str
    kind: Kind
    series: str = Field(description="Shared by the editions of one document: as declared, else the oldest one's path.")
    effective: date | None
    effective_from: str | None = Field(description="Where the date came from: declaration, text, file name or title.")
    updated: date
    owner: str | None
    in_force: bool
    standing: Standing


class Shelf:
    def __init__(self, snapshot: Snapshot, reader: Principal, *, as_of: date | None = None) -> None:
        self.scope = snapshot.scope_of_all_editions(reader)
        self._as_of = as_of
        self._in_force = snapshot.scope(reader, as_of=as_of)
        self._series: defaultdict[tuple[str, str], list[Edition]] = defaultdict(list)
        for edition in sorted(self.scope.editions(), key=lambda each: (each.effective or date.min, each.document)):
            self._series[edition.source, edition.series].append(edition)

    def documents(self) -> list[Document]:
        """Series by series, each from its oldest edition."""
        described = (self.describe(edition) for series in self._series.values() for edition in series)
        return sorted(described, key=lambda document: (document.source, document.series))

    def edition(self, document_id: str) -> Edition:
        for series in self._series.values():
            for edition in series:
                if edition.public_id == document_id:
                    return edition
        raise no_such_document()

    def before(self, edition: Edition) -> Edition:
        series = self._series[edition.source, edition.series]
        earlier = [other for other in series[: series.index(edition)] if other.binds]
        if not earlier:
            raise NotFoundError("There is no earlier edition.", "Name the edition to compare it with.")
        return earlier[-1]

    def describe(self, edition: Edition) -> Document:
        series = self._series.get((edition.source, edition.series)) or [edition]
        is_named = any(each.declared for each in series) and edition.has_named_series
        return Document(
            id=edition.public_id,
            source=edition.source,
            document=edition.document,
            title=edition.title,
            kind=edition.kind,
            series=edition.series if is_named else series[0].document,
            effective=edition.effective,
            effective_from=edition.effective_from if edition.effective else None,
            updated=edition.updated,
            owner=edition.owner,
            in_force=self._in_force.admits(edition.id),
            standing=self._standing(edition),
        )

    def _standing(self, edition: Edition) -> Standing:
        if edition.draft and not edition.declared:
            return "draft"
        if self._in_force.admits(edition.id):
            return "in_force"
        day = self._as_of or self.scope.snapshot.today(edition.source)
        return "upcoming" if edition.effective and edition.effective > day else "superseded"


def no_such_document() -> NotFoundError:
    return NotFoundError("There is no such document.", "List the documents again; it may have changed.")
