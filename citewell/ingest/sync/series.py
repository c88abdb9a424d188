"""Puts each document in its series, as declared or else as recognised."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from itertools import combinations

from citewell.ingest.access.coverage import rules_over
from citewell.ingest.access.rules import Declaration, Rules
from citewell.ingest.access.sections import common_passages
from citewell.ingest.editions import Candidate, group_editions
from citewell.ingest.editions.repeals import CUES, replaced_families
from citewell.ingest.sync.report import Notice
from citewell.ingest.sync.revising import is_declared
from citewell.store.editions import BEFORE_ITS_SUCCESSOR, UNNAMED
from citewell.store.ledger import Ledger
from citewell.store.records import DocumentRecord, EditionRecord, family_id, key_of

_DECLARE = "Declare their `series` and `effective` dates."


class Series:
    def __init__(self, ledger: Ledger, rules: Rules) -> None:
        self._ledger = ledger
        self._rules = rules
        self._present = [d for d in ledger.documents.values() if d.editions and not d.removed]
        self._replaced: dict[DocumentRecord, set[str]] = {}

    def assign(self, changed: Collection[DocumentRecord]) -> set[DocumentRecord]:
        """Returns every document whose series was worked out anew: the changed ones and their possible editions."""
        self._replaced = self._find_repeals(changed) if changed else {}
        concerned = self._kin_of(document for document in changed if document.editions)
        self._ledger.open(concerned)
        for document in concerned:
            _declare(document, self._rules.declaration(document.path))
        for group in self._groups(concerned):
            self._unite(group)
        for document in concerned:
            for edition in document.editions:
                edition.series, edition.declared = document.latest.series, document.latest.declared
        return concerned

    def doubts(self) -> Iterator[Notice]:
        by_series: defaultdict[str, list[DocumentRecord]] = defaultdict(list)
        by_family: defaultdict[str, list[DocumentRecord]] = defaultdict(list)
        for document in self._present:
            if document.latest.declared or not document.latest.draft:
                by_series[document.latest.series].append(document)
                by_family[document.latest.family].append(document)
        for documents in by_series.values():
            unordered = {one.path: other.path for one, other in combinations(documents, 2) if _in_doubt(one, other)}
            for path, other_path in unordered.items():
                reason = f"It seems to be an edition of {other_path}, but their order is not clear, so both answer."
                yield Notice(document=path, reason=f"{reason} {_DECLARE}")
        for heir, families in self._replaced.items():
            for old in (old for family in families - {heir.latest.family} for old in by_family[family]):
                if old.latest.series != heir.latest.series and heir in by_series[heir.latest.series]:
                    reason = f"It says that it replaces {old.path}, but may not be its next edition, so both answer."
                    yield Notice(document=heir.path, reason=f"{reason} Remove that file, or declare one `series`.")

    def _find_repeals(self, changed: Collection[DocumentRecord]) -> dict[DocumentRecord, set[str]]:
        texts = self._ledger.texts_holding(CUES)
        partly_restricted = [d for d in texts if self._rules.section_rules(d.path, d.latest.series)]
        self._ledger.open(partly_restricted)
        texts |= {d: self._common_texts(d, d.latest) for d in (*changed, *partly_restricted) if d.editions}
        named = {document: replaced_families("", texts.get(document, ())) for document in self._present}
        return {
            document: {family_id(name) if name else document.latest.family for name in names}
            for document, names in named.items()
            if names
        }

    def _kin_of(self, documents: Iterable[DocumentRecord]) -> set[DocumentRecord]:
        """Those that any chain of shared titles, shared series and repeals leads to."""

        def ties(document: DocumentRecord) -> set[str]:
            return {document.latest.family, document.latest.series, *self._replaced.get(document, ())} - {""}

        tied: defaultdict[str, list[DocumentRecord]] = defaultdict(list)
        for document in self._present:
            for tie in ties(document):
                tied[tie].append(document)
        waiting, kin = list(documents), set()
        while waiting:
            kin.add(document := waiting.pop())
            waiting += (other for tie in ties(document) for other in tied.pop(tie, ()))
        return {document for document in kin if not document.removed}

    def _groups(self, documents: Collection[DocumentRecord]) -> list[list[DocumentRecord]]:
        """A restricted file, a draft or an upload may join a group, but neither makes nor breaks one."""
        candidates = {self._candidate(document): document for document in documents}
        leaders = [candidate for candidate, document in candidates.items() if self._leads(document)]
        groups = {leader: [leader] for leader in leaders}
        groups |= {member: group for group in group_editions(leaders) for member in group}
        for group in group_editions(candidates) if len(leaders) < len(candidates) else ():
            hosts, guests = [c for c in group if c in groups], [c for c in group if c not in groups]
            home = groups[max(hosts, key=lambda host: host.effective or date.min)] if hosts else []
            home += guests
            groups |= dict.fromkeys(guests, home)
        distinct = {id(group): group for group in groups.values() if len(group) > 1}
        return [[candidates[member] for member in group] for group in distinct.values()]

    def _candidate(self, document: DocumentRecord) -> Candidate:
        read = next((each for each in reversed(document.editions) if each.passages), document.latest)
        return Candidate(document.path, read.title, self._common_texts(document, read), document.latest.effective)

    def _common_texts(self, document: DocumentRecord, edition: EditionRecord) -> list[str]:
        rules = self._rules.section_rules(document.path, edition.series)
        return [passage.text for passage in common_passages(edition.current, rules)]

    def _leads(self, document: DocumentRecord) -> bool:
        is_closed = any(not rule.sections for rule in rules_over(document, self._rules))
        return not (is_closed or document.latest.draft or document.uploaded_by)

    def _unite(self, group: list[DocumentRecord]) -> None:
        named = {member.latest.series for member in group if not member.latest.series.startswith(UNNAMED)}
        if len(named) > 1:
            return
        name = named.pop() if named else group[0].latest.series
        leaders = set(filter(self._leads, group))
        heirs = [m for m in group if m.latest.effective and (m in leaders or m.latest.declared or not leaders)]
        replaced = {family for heir in heirs for family in self._replaced.get(heir, ())}
        for edition in (member.latest for member in group):
            edition.series = name
            if edition.effective is None and edition.family in replaced:
                edition.effective_from = BEFORE_ITS_SUCCESSOR


def _declare(document: DocumentRecord, declared: Declaration) -> None:
    latest = document.latest
    latest.effective = declared.effective or latest.stated
    latest.effective_from = "declaration" if declared.effective else latest.stated_in
    latest.owner = declared.owner
    latest.declared = is_declared(declared)
    latest.series = declared.series or f"{UNNAMED}{key_of(document.path):016x}"


def _in_doubt(one: DocumentRecord, other: DocumentRecord) -> bool:
    earlier, later = sorted((one, other), key=lambda document: document.latest.effective or date.min)
    if later.uploaded_by and not later.latest.declared:
        return True
    if earlier.latest.effective is None:
        return later.latest.effective is None or earlier.latest.effective_from != BEFORE_ITS_SUCCESSOR
    return earlier.latest.effective == later.latest.effective
