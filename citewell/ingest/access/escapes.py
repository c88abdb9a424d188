"""Finds restricted text that an edit, a renumbering, a move, a copy or a new edition would bring into the open."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citewell.ingest.access.likeness import rewords
from citewell.ingest.access.sections import label_and_caption
from citewell.store.audience import Audience
from citewell.store.records import DocumentRecord, PassageRecord

_RELATED = 0.5  # The share of a document's passages that another must repeat to count as its copy.
_RELATED_AT_FIRST_SIGHT = 0.7  # When both are new, nothing tells a leak from boilerplate but how much is shared.


class Escape(NamedTuple):
    passage: PassageRecord
    rightful: Audience
    origin: DocumentRecord


class EscapeFinder:
    """`known` must hold every document that shares a fingerprint or a series with those that will be checked."""

    def __init__(self, known: Iterable[DocumentRecord]) -> None:
        self._open: defaultdict[int, set[Audience]] = defaultdict(set)
        self._closed: defaultdict[int, dict[Audience, DocumentRecord]] = defaultdict(dict)
        self._holders: defaultdict[int, list[tuple[DocumentRecord, PassageRecord]]] = defaultdict(list)
        self._kin: defaultdict[str, list[DocumentRecord]] = defaultdict(list)
        for document in known:
            self._learn(document)

    def escapes(self, document: DocumentRecord) -> Iterator[Escape]:
        suspects = [passage for passage in document.latest.passages if passage.fresh and passage.current]
        suspects = [passage for passage in suspects if not self._is_already_open(passage)]
        found = list(self._repeated(suspects))
        for relative in self._relatives(document) if suspects else ():
            found += _Descent(document, relative).escapes(suspects)
        yield from found
        # What is new under the heading of escaped text belongs with it.
        by_place = {(each.passage.section, each.passage.headings): each for each in found}
        for passage in suspects:
            if passage.section and (neighbour := by_place.get((passage.section, passage.headings))):
                yield neighbour._replace(passage=passage)

    def _learn(self, document: DocumentRecord) -> None:
        passages = document.passages
        for passage in passages:
            for fingerprint in () if passage.fresh else passage.fingerprints:
                if passage.live and not passage.held:
                    self._open[fingerprint].add(passage.audience)
                if passage.audience.restricted:
                    self._closed[fingerprint].setdefault(passage.audience, document)
        if any(passage.audience.restricted for passage in passages):
            self._kin[document.latest.series].append(document)
            if document.removed:
                self._kin[document.latest.family].append(document)
            for passage in document.latest.current:
                for fingerprint in passage.fingerprints:
                    self._holders[fingerprint].append((document, passage))

    def _is_open(self, fingerprint: int, audience: Audience) -> bool:
        return any(not shown.restricted or audience.is_within(shown) for shown in self._open.get(fingerprint, ()))

    def _is_already_open(self, passage: PassageRecord) -> bool:
        return bool(passage.fingerprints) and all(self._is_open(f, passage.audience) for f in passage.fingerprints)

    def _repeated(self, suspects: list[PassageRecord]) -> Iterator[Escape]:
        for passage in suspects:
            for fingerprint in passage.fingerprints:
                for rightful, origin in self._closed.get(fingerprint, {}).items():
                    if not passage.audience.is_within(rightful) and not self._is_open(fingerprint, passage.audience):
                        yield Escape(passage, rightful, origin)

    def _relatives(self, document: DocumentRecord) -> set[DocumentRecord]:
        """Itself as it was, its other editions, a namesake that has gone, and whatever it largely repeats."""
        latest = document.latest
        relatives = {
            *self._kin.get(latest.series, ()),
            *(self._kin.get(latest.family, ()) if _is_new(document) else ()),
        }
        repeated = {
            (other, original)
            for passage in latest.current
            for fingerprint in passage.fingerprints
            for other, original in self._holders.get(fingerprint, ())
            if not (original.audience.restricted and self._is_open(fingerprint, passage.audience))
        }
        for other, count in Counter(other for other, _ in repeated).items():
            if count >= len(other.latest.current) * (_RELATED_AT_FIRST_SIGHT if _is_new(other) else _RELATED):
                relatives.add(other)
        return {other for other in relatives if not (_is_new(other) and _follows(other, document))}


class _Descent:
    """Compares a document with one that it descends from, which may be its own earlier text."""

    def __init__(self, document: DocumentRecord, ancestor: DocumentRecord) -> None:
        self._document = document
        self._ancestor = ancestor
        earlier = [passage for passage in ancestor.passages if not passage.fresh]
        self._texts = earlier if ancestor is document else ancestor.latest.current
        self._open = [passage for passage in self._texts if not passage.audience.restricted]
        if ancestor is not document:
            self._open += [
                passage for passage in document.passages if not (passage.fresh or passage.audience.restricted)
            ]

    def escapes(self, suspects: list[PassageRecord]) -> Iterator[Escape]:
        by_audience: defaultdict[Audience, list[PassageRecord]] = defaultdict(list)
        for passage in self._texts:
            if passage.audience.restricted:
                by_audience[passage.audience].append(passage)
        for rightful, closed in by_audience.items():
            if wider := [passage for passage in suspects if not passage.audience.is_within(rightful)]:
                whole = all(passage.audience.is_within(rightful) for passage in (*self._texts, *self._open))
                heirs = wider if whole else self._heirs(closed, wider)
                yield from (Escape(passage, rightful, self._ancestor) for passage in heirs)

    def _heirs(self, closed: list[PassageRecord], wider: list[PassageRecord]) -> set[PassageRecord]:
        """Those that reword a closed passage, or stand under its caption, or, if it has vanished, under its label."""
        rivals, current = [passage.text for passage in self._open], self._document.latest.current
        heirs, names = set(), set()
        for original in closed:
            successors = {passage for passage in current if rewords(passage.text, original.text, rivals)}
            heirs |= successors
            names |= _captions(original) if successors else _captions(original) | {original.section}
        names.difference_update({None}, *(_captions(passage) | {passage.section} for passage in self._open))
        return {passage for passage in wider if passage in heirs or names & (_captions(passage) | {passage.section})}


def _captions(passage: PassageRecord) -> set[str | None]:
    return {label_and_caption(name)[1] or None for name in (passage.section or "", *passage.headings)}


def _is_new(document: DocumentRecord) -> bool:
    return all(passage.fresh for passage in document.passages)


def _follows(later: DocumentRecord, earlier: DocumentRecord) -> bool:
    one, other = later.latest, earlier.latest
    return one.series == other.series and bool(one.effective and other.effective and one.effective > other.effective)
