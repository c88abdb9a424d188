"""Which editions of a series are in force on a day, for one reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from citewell.domain import Kind
from citewell.store.records import key_of

UNNAMED = "~"
"""Opens the name of a series that nobody declared."""
BEFORE_ITS_SUCCESSOR = "successor"
"""The `effective_from` of an edition that has no date, but that a dated one says it replaces."""


@dataclass(frozen=True, slots=True)
class Edition:
    """`declared`: the rules file gives its series or its date."""

    id: int
    source: str
    document: str
    title: str
    kind: Kind
    series: str
    effective: date | None
    effective_from: str | None
    updated: date
    owner: str | None
    declared: bool
    draft: bool
    uploaded: bool
    audience_ids: frozenset[int]

    @property
    def public_id(self) -> str:
        """Made of what its reader sees anyway. The gaps between row ids would count the hidden editions."""
        return f"{key_of(self.source, self.document, str(self.effective)):016x}"

    @property
    def has_named_series(self) -> bool:
        return not self.series.startswith(UNNAMED)

    @property
    def binds(self) -> bool:
        return self.declared or not self.draft

    def supersedes(self, other: "Edition") -> bool:
        """Editions whose order is unknown do not end each other; a draft or an upload ends one only if declared."""
        if not self.binds:
            return not other.binds and self.document == other.document and self.id > other.id
        if self.document == other.document:
            return self.id > other.id or not other.binds
        if self.uploaded and not self.declared:
            return False
        if not other.binds:
            return True
        if other.effective is None:
            return self.effective is not None and other.effective_from == BEFORE_ITS_SUCCESSOR
        return self.effective is not None and self.effective > other.effective


def in_force(series: Sequence[Edition], audience_ids: frozenset[int], day: date) -> list[Edition]:
    """Of the editions that this reader may see. A hidden edition counts only if it is declared."""
    visible = [edition for edition in series if not edition.audience_ids.isdisjoint(audience_ids)]
    known = [edition for edition in series if edition.declared or edition in visible]
    if len(known) == 1 and known[0].effective_from in ("file name", "title"):
        return visible  # "Budget 2028" names its subject; such a date only puts editions in order.
    begun = [edition for edition in known if edition.effective is None or edition.effective <= day]
    return [edition for edition in visible if edition in begun and not any(e.supersedes(edition) for e in begun)]


def named_by_question(series: Sequence[Edition], audience_ids: frozenset[int], day: date) -> list[Edition] | None:
    """Those in force on a day that a question names. None if that would hide a document's only edition."""
    chosen = in_force(series, audience_ids, day)
    choices = sum(edition.binds and not edition.audience_ids.isdisjoint(audience_ids) for edition in series)
    return chosen if choices > 1 or any(edition.binds for edition in chosen) else None
