"""Which editions of a series are in force on a day, for one reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from citewell.domain import Kind


@dataclass(frozen=True, slots=True)
class Edition:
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

    def supersedes(self, other: "Edition") -> bool:
        """Editions whose order is unknown do not end each other; a draft or an upload ends one only if declared."""
        if self.document == other.document:
            return self.id > other.id and (self.declared or not self.draft)
        if not self.declared and (self.draft or self.uploaded):
            return False
        if other.draft and not other.declared:
            return True
        return self.effective is not None and other.effective is not None and self.effective > other.effective


def in_force(series: Sequence[Edition], audience_ids: frozenset[int], day: date) -> list[Edition]:
    """Of the editions that this reader may see. A hidden edition counts only if it is declared."""
    visible = [edition for edition in series if not edition.audience_ids.isdisjoint(audience_ids)]
    known = [edition for edition in series if edition.declared or edition in visible]
    if len(known) == 1 and known[0].effective_from in ("file name", "title"):
        return visible  # "Budget 2028" names its subject; such a date only puts editions in order.
    begun = [edition for edition in known if edition.effective is None or edition.effective <= day]
    return [edition for edition in visible if edition in begun and not any(e.supersedes(edition) for e in begun)]
