"""Fits lines into passages of a given size, keeping a list with its lead-in and its exception."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import BULLET
from citewell.ingest.structure.lines import Line
from citewell.text.sentences import sentence_spans

Piece = list[Line]

_LONGEST_ASIDE = 8  # Lines that may come between two items of one list.
_LEAST_ROOM = 80
_PAUSES = ("；", "; ", "，", ", ", "、", " ")


@dataclass(slots=True)
class _Bundle:
    """Lines that are read together: a paragraph or a lead-in, the items that follow, and what qualifies them."""

    lead: Piece = field(default_factory=list)
    items: list[Piece] = field(default_factory=list)
    tail: Piece = field(default_factory=list)

    @property
    def lines(self) -> Piece:
        return [*self.lead, *(line for item in self.items for line in item), *self.tail]


def total(lines: Sequence[Line]) -> int:
    return sum(sizes.size(line.text) for line in lines)


def repeated(lines: Sequence[Line]) -> Piece:
    """Copies that set the scene in a later piece, and so do not decide its page."""
    return [replace(line, page=None) for line in lines]


def pack(lines: Sequence[Line], target: int, *, most: int = sizes.WHOLE) -> list[Piece]:
    """Pieces of about `target` units. A list may stretch one to `most`; past that it is split."""
    # Characters are far cheaper to count than units, and never fewer.
    if sum(len(line.text) for line in lines) <= target or total(lines) <= target:
        return [list(lines)] if lines else []
    pieces: list[Piece] = []
    loose: list[Piece] = []
    for bundle in _bundles(lines):
        if total(bundle.lines) <= (most if bundle.items else min(most, target * 3 // 2)):
            loose.append(bundle.lines)
        elif bundle.items:
            pieces += [*_merge(loose, target, most), *_split_list(bundle, most)]
            loose = []
        else:
            loose += _split_paragraphs(bundle.lines, target, most)
    return [*pieces, *_merge(loose, target, most)]


def _merge(parts: Sequence[Piece], target: int, most: int) -> list[Piece]:
    """Neighbours are joined up to the target, and a crumb joins its neighbour even past it."""
    pieces: list[Piece] = []
    filled = 0
    for place, part in enumerate(parts):
        size = total(part)
        crumb = filled < sizes.CRUMB or (size < sizes.CRUMB and place == len(parts) - 1)
        if pieces and filled + size <= (most + sizes.CRUMB if crumb else target):
            pieces[-1] += part
            filled += size
        else:
            pieces.append(list(part))
            filled = size
    return pieces


def _bundles(lines: Sequence[Line]) -> Iterator[_Bundle]:
    bundle = _Bundle()
    for place, line in enumerate(lines):
        if line.is_item and not bundle.tail and not _starts_another_list(bundle, line):
            if bundle.items and not _is_sibling(line, bundle.items[0][0]):
                bundle.items[-1].append(line)
            else:
                bundle.items.append([line])
        elif bundle.items and not bundle.tail and not line.is_item and _is_aside(lines, place, bundle.items[0][0]):
            bundle.items[-1].append(line)
        elif bundle.items and not line.is_item and (cues.is_exception(line.text) or cues.is_warning(line.text)):
            bundle.tail.append(line)
        elif not bundle.items and (not bundle.lead or _clings(bundle.lead[-1], line)):
            bundle.lead.append(line)
        else:
            yield bundle
            bundle = _Bundle(items=[[line]]) if line.is_item else _Bundle([line])
    yield bundle


def _is_sibling(line: Line, first: Line) -> bool:
    if line.label is None or first.label is None or line.label.style != first.label.style:
        return False
    return len(line.label.path) <= len(first.label.path) and line.indent <= first.indent + 1


def _starts_another_list(bundle: _Bundle, line: Line) -> bool:
    return (
        bool(bundle.items)
        and _is_sibling(line, bundle.items[0][0])
        and line.label is not None
        and line.label.path == (1,)
    )


def _is_aside(lines: Sequence[Line], place: int, first: Line) -> bool:
    """Whether an unlabelled line belongs to the item above it: it is indented, it is code, or the list goes on."""
    line = lines[place]
    if line.verbatim or line.indent > first.indent + 1 or cues.is_lead_in(lines[place - 1].text):
        return True
    following = next(
        (other.label for other in lines[place : place + _LONGEST_ASIDE] if _is_sibling(other, first)), None
    )
    return following is not None and following.style != BULLET and not following.is_first


def _clings(above: Line, line: Line) -> bool:
    """Whether one of two neighbouring paragraphs would mislead, or say nothing, without the other."""
    captioned = cues.is_caption(above.text) and not cues.is_finished(above.text) and cues.is_finished(line.text)
    introduced = captioned or cues.is_lead_in(above.text) or cues.is_question(above.text) or cues.is_warning(above.text)
    qualifies = cues.is_exception(line.text) and not line.text[0].islower()
    return introduced or qualifies or line.verbatim or cues.field_of(line.text) in ("cause", "remedy")


def _split_list(bundle: _Bundle, most: int) -> list[Piece]:
    """Every piece holds the lead-in and the exception, or as much of them as can be repeated."""
    lead, tail = ending(bundle.lead, sizes.LEAD_IN), beginning(bundle.tail, sizes.EXCEPTION)
    room = most - total(lead) - total(tail)
    if room < _LEAST_ROOM:
        return _split_paragraphs(bundle.lines, most, most)
    parts = [part for item in bundle.items for part in _split_item(item, room)]
    pieces = [
        [*repeated(lead), *piece, *repeated(tail)] for piece in _merge(parts, _even(sum(map(total, parts)), room), room)
    ]
    before = _split_paragraphs(bundle.lead, most, most) if lead != bundle.lead else []
    after = _split_paragraphs(bundle.tail, most, most) if tail != bundle.tail else []
    return [*before, *pieces, *after]


def _split_item(item: Piece, room: int) -> list[Piece]:
    if total(item) <= room:
        return [item]
    return pack([replace(item[0], label=None), *item[1:]], room, most=room)


def _split_paragraphs(lines: Sequence[Line], target: int, most: int) -> list[Piece]:
    longest = min(most, target * 3 // 2)
    parts = [[part] for line in lines for part in ([line] if sizes.size(line.text) <= longest else _cut(line, target))]
    return _merge(parts, target, most)


def _even(size: int, target: int) -> int:
    """A limit that shares `size` evenly, so that the last piece is no scrap."""
    return min(target, ceil(1.15 * size / ceil(size / target)))


def _cut(line: Line, target: int) -> Iterator[Line]:
    """Between sentences where there are any."""
    limit = _even(sizes.size(line.text), target)
    start = end = filled = 0
    for span_start, span_end in _short_spans(line.text, target):
        size = sizes.size(line.text[end:span_end])
        exception = filled + size <= target and cues.is_exception(line.text[span_start:span_end])
        if filled and filled + size > limit and not exception:
            yield replace(line, text=line.text[start:end])
            start, filled = span_start, 0
        end, filled = span_end, filled + size
    yield replace(line, text=line.text[start:end])


def _short_spans(text: str, longest: int) -> Iterator[tuple[int, int]]:
    """Sentences, with any that is too long cut at a pause, or failing that anywhere."""
    for start, end in sentence_spans(text):
        while start < end:
            stop = min(end, start + sizes.most_characters(longest))
            while sizes.size(text[start:stop]) > longest:
                stop = start + (stop - start) * 3 // 4
            if stop < end:
                pauses = (text.rfind(pause, (start + stop) // 2, stop) for pause in _PAUSES)
                stop = next((place + 1 for place in pauses if place >= 0), stop)
            yield start, stop
            start = stop + text.startswith(" ", stop)


def beginning(lines: Sequence[Line], limit: int) -> Piece:
    """The first lines that fit the limit, else the first sentence if that does."""
    return _fitting(lines, limit) or _sentence(lines, 0, limit)


def ending(lines: Sequence[Line], limit: int) -> Piece:
    return _fitting(lines[::-1], limit)[::-1] or _sentence(lines, -1, limit)


def _fitting(lines: Sequence[Line], limit: int) -> Piece:
    fitting = []
    for line in lines:
        limit -= sizes.size(line.text)
        if limit < 0:
            break
        fitting.append(line)
    return fitting


def _sentence(lines: Sequence[Line], place: int, limit: int) -> Piece:
    if not lines:
        return []
    line = lines[place]
    return _fitting([replace(line, text=sentence_spans(line.text)[place].of(line.text))], limit)
