"""Gives each passage its audience. Restricted text opens only when the operator says so: by a rule or a release."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from citewell.ingest.access.coverage import Coverage
from citewell.ingest.access.escapes import EscapeFinder
from citewell.ingest.access.likeness import rewords, wording
from citewell.ingest.access.rules import Rules
from citewell.ingest.access.rules_file import RULES_FILE
from citewell.store.audience import Audience
from citewell.store.ledger import Ledger
from citewell.store.records import DocumentRecord, PassageRecord


@dataclass(frozen=True)
class Placement:
    """`previous` are the last sound rules. When the file has gone `missing`, they stand in for `rules`."""

    ledger: Ledger
    rules: Rules
    previous: Rules
    missing: bool
    unreadable: Collection[str]
    is_released: Callable[[str], bool]

    def place(self, documents: Collection[DocumentRecord]) -> None:
        present = [document for document in documents if document.editions and not document.removed]
        for document in present:
            self._apply_rules(document)
        self._hold_escapes([document for document in present if not self.is_released(document.path)])
        for document in documents:
            self._cover_history(document)
            if not any(passage.held for passage in _served(document)):
                document.hold = None

    def _apply_rules(self, document: DocumentRecord) -> None:
        coverage = Coverage(self.rules, document, unreadable=document.path in self.unreadable)
        released = self.is_released(document.path)
        for passage in document.latest.current:
            ruled = coverage.audience(passage)
            if self.missing:
                self._keep_as_it_was(document, passage, ruled, released)
            elif not released and self._would_open_by_accident(passage, ruled, coverage):
                _hold(document, passage, passage.audience.narrowed_by(ruled), "would come out from under its rule")
            else:
                passage.audience, passage.held = ruled, False
            passage.fresh |= not passage.live
            passage.live = True

    def _keep_as_it_was(
        self, document: DocumentRecord, passage: PassageRecord, ruled: Audience, released: bool
    ) -> None:
        if released or not (passage.fresh or passage.audience.requires):
            passage.audience, passage.held = Coverage(Rules(), document).audience(passage), False
        elif (closed := passage.audience & ruled).requires:
            passage.audience, passage.held = closed, True
            document.hold = (
                f"{RULES_FILE} has gone missing, so its last rules still close this file. Put it back, "
                f"or open the file with --release '{document.path}'."
            )

    def _would_open_by_accident(self, passage: PassageRecord, ruled: Audience, coverage: Coverage) -> bool:
        if passage.fresh or ruled.is_within(passage.audience) or self._is_newly_ruled(passage, coverage):
            return False
        same_rules = self.ledger.source.settled and self.rules.access == self.previous.access
        return passage.held or (passage.audience.restricted and (same_rules or not passage.live))

    def _is_newly_ruled(self, passage: PassageRecord, coverage: Coverage) -> bool:
        return any(rule not in self.previous.access for rule in coverage.rules_for(passage))

    def _hold_escapes(self, documents: list[DocumentRecord]) -> None:
        fresh = [passage for document in documents for passage in document.latest.passages if passage.fresh]
        changed = [document for document in documents if any(passage.fresh for passage in document.latest.passages)]
        names = {name for document in changed for name in (document.latest.series, document.latest.family)}
        ours = [document for document in self.ledger.documents.values() if document.editions]
        kin = [document for document in ours if names & {document.latest.series, document.latest.family}]
        self.ledger.open(kin)
        finder = EscapeFinder({*kin, *self.ledger.sharing(set().union(*(passage.fingerprints for passage in fresh)))})
        for document, escapes in [(document, list(finder.escapes(document))) for document in changed]:
            coverage = Coverage(self.rules, document)
            for passage, rightful, origin in escapes:
                if not (origin is document and self._is_newly_ruled(passage, coverage)):
                    cause = (
                        "would come out from under its rule" if origin is document else "stands elsewhere under a rule"
                    )
                    _hold(document, passage, passage.audience.narrowed_by(rightful), cause)

    def _cover_history(self, document: DocumentRecord) -> None:
        """An earlier wording keeps its last rule and takes on today's, unless the very same words are served today."""
        served = _served(document)
        earlier = set(document.passages).difference(served)
        if not earlier:
            return
        coverage, released = Coverage(self.rules, document), self.is_released(document.path) and not document.removed
        today: dict[str, Audience] = {}
        for passage in served:
            words = wording(passage.text)
            today[words] = today.get(words, passage.audience).narrowed_by(passage.audience)
        headings = {passage.headings for passage in served}
        closed = [passage for passage in served if passage.audience.restricted]
        rivals = [passage.text for passage in served if not passage.audience.restricted]
        for passage in earlier:
            ruled, last = coverage.audience(passage), passage.audience
            audience = last.narrowed_by(ruled) if last.restricted and not released else ruled
            for heir in closed:
                if not audience.is_within(heir.audience) and rewords(passage.text, heir.text, rivals):
                    audience = audience.narrowed_by(heir.audience)
            if document.removed and not audience.restricted:
                audience &= last
            passage.audience = today.get(wording(passage.text), audience) if passage.headings in headings else audience


def tighten(document: DocumentRecord, rules: Rules) -> None:
    """What can be done under faulty rules: nobody gains a passage, and whoever they shut out loses it now."""
    coverage = Coverage(rules, document)
    for passage in document.passages:
        ruled = coverage.audience(passage)
        if ruled.restricted or not passage.audience.restricted:
            passage.audience &= ruled


def _served(document: DocumentRecord) -> list[PassageRecord]:
    return document.latest.current if document.editions and not document.removed else []


def _hold(document: DocumentRecord, passage: PassageRecord, audience: Audience, cause: str) -> None:
    passage.audience, passage.held = audience, True
    document.hold = document.hold or (
        f"Restricted text in it {cause}, so that text stays closed. Mend the rule in {RULES_FILE}, "
        f"or open it with --release '{document.path}'."
    )
