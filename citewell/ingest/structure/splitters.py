"""One splitter per kind of document. Each cuts the text of one section into pieces."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from citewell.ingest.parsed import Kind
from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import BULLET
from citewell.ingest.structure.lines import Line
from citewell.ingest.structure.outline import Section
from citewell.ingest.structure.packing import Piece, beginning, pack, repeated, total

Splitter = Callable[[Sequence[Line], Section], list[Piece]]


def whole(lines: Sequence[Line]) -> list[Piece]:
    """One piece if it fits. Otherwise each piece starts as the first does, so that it says what it is part of."""
    pieces = pack(lines, sizes.WHOLE)
    if len(pieces) < 2 or not (opening := beginning(lines[:1], sizes.OPENING)):
        return pieces
    if pieces[0] == opening:
        del pieces[0]
    return [piece if piece[0].text.startswith(opening[0].text) else [*repeated(opening), *piece] for piece in pieces]


def _prose(lines: Sequence[Line], _: Section) -> list[Piece]:
    return pack(lines, sizes.prose_size(" ".join(line.text[:100] for line in lines[:5])))


def _general(lines: Sequence[Line], section: Section) -> list[Piece]:
    """A numbered heading still heads prose, but a numbered paragraph is a clause."""
    return _prose(lines, section) if section.is_captioned else _clauses(lines, section)


def _clauses(lines: Sequence[Line], section: Section) -> list[Piece]:
    return whole(lines) if section.label and not section.label.is_division else _prose(lines, section)


def _procedures(lines: Sequence[Line], section: Section) -> list[Piece]:
    """Steps stay with what to prepare and what to beware of. Manuals also have chapters of faults and questions."""
    if _entry_starts(lines):
        return _entries(lines, section)
    if sum(cues.has_question_marker(line.words) for line in lines) > 1:
        return _pairs(lines, section)
    has_steps = any(line.is_item and line.label and line.label.style != BULLET for line in lines)
    return [list(lines)] if has_steps and total(lines) <= sizes.WHOLE else _general(lines, section)


def _entries(lines: Sequence[Line], section: Section) -> list[Piece]:
    starts = _entry_starts(lines)
    if not starts:
        return whole(lines) if section.head else _prose(lines, section)
    if len(starts) == 1 and section.head:
        return whole(lines)
    return _cut_at(starts, lines, section)


def _entry_starts(lines: Sequence[Line]) -> list[int]:
    """An entry starts with its code or, failing that, where a field comes round again."""
    starts: list[int] = []
    seen: set[cues.Field] = set()
    for place, line in enumerate(lines):
        field = cues.field_of(line.words)
        if field is None:
            continue
        if not starts or field in seen or (field == "code" and "remedy" in seen):
            is_named = place > 0 and field != "code" and _names_entry(lines[place - 1], seen)
            starts.append(place - is_named)
            seen = set()
        seen.add(field)
    if len(starts) > 1 or len(seen) > 1:
        return starts
    coded = [place for place, line in enumerate(lines) if cues.starts_with_code(line.text)]
    return coded if len(coded) > 2 and 4 * len(coded) > len(lines) else []


def _names_entry(line: Line, fields_above: set[cues.Field]) -> bool:
    if (
        cues.field_of(line.words)
        or line.verbatim
        or (line.is_item and fields_above and not cues.starts_with_code(line.words))
    ):
        return False
    return cues.starts_with_code(line.words) or not cues.is_finished(line.text)


def _pairs(lines: Sequence[Line], section: Section) -> list[Piece]:
    if section.head and cues.is_question(section.head.text):
        return whole(lines)
    starts = [place for place, line in enumerate(lines) if cues.has_question_marker(line.words)] or [
        place
        for place, (above, line) in enumerate(pairwise([Line(""), *lines[:-1]]))
        if cues.is_question(line.text) and not cues.is_question(above.text) and not cues.has_answer_marker(line.text)
    ]
    return _cut_at(starts, lines, section) if starts else _general(lines, section)


def _cut_at(starts: Sequence[int], lines: Sequence[Line], section: Section) -> list[Piece]:
    parts = (lines[start:end] for start, end in pairwise([*starts, len(lines)]))
    return [*_prose(lines[: starts[0]], section), *(piece for part in parts for piece in whole(part))]


SPLITTERS: dict[Kind, Splitter] = {
    "policy": _clauses,
    "fault": _entries,
    "manual": _procedures,
    "faq": _pairs,
    "general": _general,
}


def unmark_fields(lines: Sequence[Line]) -> None:
    """Where "Cause" and "Remedy" come round in entry after entry, they are fields and not sections."""
    fields = {line: cues.field_of(line.text) for line in lines}
    counts = Counter(filter(None, fields.values()))
    if sum(count > 1 for count in counts.values()) > 1:
        for line, field in fields.items():
            if field not in (None, "code") and not cues.starts_with_key(line.text):
                line.level = None
