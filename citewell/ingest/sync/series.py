"""Puts each document in its series, as declared or else as recognised."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations

from citewell.ingest.access.rules import Rules
from citewell.ingest.editions import Candidate, group_editions
from citewell.ingest.sync.report import Notice
from citewell.store.ledger import Ledger
from citewell.store.records import DocumentRecord, key_of


def assign_series(ledger: Ledger, changed: Collection[DocumentRecord], rules: Rules) -> set[DocumentRecord]:
    """Returns every document whose series was worked out anew: the changed ones and their possible editions."""
    changed = [document for document in changed if document.editions]
    families, series = {d.latest.family for d in changed}, {d.latest.series for d in changed}
    concerned = {d.path: d for d in _present(ledger) if d.latest.family in families or d.latest.series in series}
    ledger.open(concerned.values())
    for document in concerned.values():
        declared, latest = rules.declaration(document.path), document.latest
        latest.effective = declared.effective or latest.stated
        latest.effective_from = "declaration" if declared.effective else latest.stated_in
        latest.owner = declared.owner
        latest.declared = declared.series is not None
        latest.series = declared.series or _unnamed_series(document.path)
    for group in group_editions(map(_candidate, concerned.values())):
        members = [concerned[candidate.path].latest for candidate in group]
        names = {member.series for member in members if member.declared} or {members[0].series}
        for member in members:
            if len(names) == 1 and not member.declared:
                member.series = min(names)
    for document in concerned.values():
        for edition in document.editions:
            edition.series, edition.declared = document.latest.series, document.latest.declared
    return set(concerned.values())


def doubts(ledger: Ledger) -> Iterator[Notice]:
    by_series: defaultdict[str, list[DocumentRecord]] = defaultdict(list)
    for document in _present(ledger):
        if document.latest.declared or not document.latest.draft:
            by_series[document.latest.series].append(document)
    for documents in by_series.values():
        unordered = {
            one.path: other.path
            for one, other in combinations(documents, 2)
            if not (one.latest.effective and other.latest.effective) or one.latest.effective == other.latest.effective
        }
        for path, other_path in unordered.items():
            reason = f"It seems to be an edition of {other_path}, but their order is not clear, so both answer."
            yield Notice(document=path, reason=f"{reason} Declare their `series` and `effective` dates.")


def _present(ledger: Ledger) -> list[DocumentRecord]:
    return [document for document in ledger.documents.values() if document.editions and not document.removed]


def _candidate(document: DocumentRecord) -> Candidate:
    return Candidate(document.path, document.latest.title, [passage.text for passage in document.latest.current])


def _unnamed_series(path: str) -> str:
    return f"~{key_of(path):016x}"
