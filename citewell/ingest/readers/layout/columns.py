"""Puts a page in reading order by cutting it along the gutters between columns of prose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from citewell.ingest.readers.layout.geometry import Box, Item, Line, Text, bounds, lines_of, usual_gap
from citewell.text.folding import has_chinese

# A line of prose is at least this many ems long; the cells of a table are mostly shorter.
_PROSE = 9
_MOST_GUTTERS = 12
_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class _Cut:
    left: list[Item]
    right: list[Item]

    def merit(self) -> tuple[int, float]:
        """The most prose, and then the widest gutter, so that hanging labels stay with their text."""
        prose = min(len(_prose(self.left)), len(_prose(self.right)))
        return prose, bounds(self.right)[0] - bounds(self.left)[2]


def columns_of(items: list[Item], depth: int = 0) -> list[list[Item]]:
    """`items` come in the order in which they were drawn, and each column keeps that order."""
    order = {item: index for index, item in enumerate(items) if isinstance(item, Text)}
    gutters = _gutters(items) if depth < _DEEPEST else []
    cuts = [cut for x in gutters for cut in _cuts(items, x) if _parts_prose(cut, order)]
    if not cuts:
        return [items] if items else []
    cut = max(cuts, key=_Cut.merit)
    inside = {*cut.left, *cut.right}
    middle = Box(*bounds(inside)).middle
    above = [item for item in items if item not in inside and item.middle < middle]
    below = [item for item in items if item not in inside and item.middle >= middle]
    left, right = ([item for item in items if item in side] for side in (set(cut.left), set(cut.right)))
    return [column for part in (above, left, right, below) for column in columns_of(part, depth + 1)]


def _prose(items: Sequence[Item]) -> list[Text]:
    return [item for item in items if isinstance(item, Text) and item.width >= _PROSE * item.size]


def _gutters(items: list[Item]) -> list[float]:
    """Places just left of where lines begin, with room for a column further left."""
    prose = _prose(items)
    first_end = min((piece.right for piece in prose), default=float("inf"))
    starts = Counter(item.left // 3 * 3 - 1 for item in items if item.left > first_end)
    return [x for x, _ in starts.most_common(_MOST_GUTTERS)]


def _cuts(items: list[Item], x: float) -> Iterator[_Cut]:
    """One cut for each stretch of the page in which nothing crosses `x`."""
    zone: list[Item] = []
    floor = float("-inf")
    for item in sorted(items, key=lambda item: item.top):
        if item.left < x < item.right:
            yield from _cut([above for above in zone if above.middle < item.top], x, more_below=True)
            zone, floor = [], max(floor, item.bottom)
        elif item.middle > floor:
            zone.append(item)
    yield from _cut(zone, x, more_below=False)


def _cut(zone: list[Item], x: float, *, more_below: bool) -> Iterator[_Cut]:
    left, right = [item for item in zone if item.left < x], [item for item in zone if item.left >= x]
    if not (left and right):
        return
    if more_below:
        # A short heading under both columns belongs to the wide text that follows it.
        end = bounds(right)[3]
        for item in left:
            end = max(end, item.bottom) if item.top - end < 0.9 * item.height else end
        left = [item for item in left if item.top < end]
    if left:
        yield _Cut(left, right)


def _parts_prose(cut: _Cut, order: dict[Text, int]) -> bool:
    """Tells columns of prose, read one after the other, from the columns of a table, read row by row."""
    if len(_prose(cut.left)) < 2 or not _prose(cut.right):
        return False
    left, right = (lines_of(item for item in side if isinstance(item, Text)) for side in (cut.left, cut.right))
    if not (_mostly_prose(left) and _mostly_prose(right)):
        return False
    # Nearly every program draws a table row by row, and columns one after the other.
    if len(right) > 1 and max(order[p] for p in _prose(cut.left)) < min(order[p] for p in _prose(cut.right)):
        return True
    if len(left) < 3 or _rows_line_up(left, right):
        return False
    narrow, wide = sorted(Box(*bounds(side)).width for side in (left, right))
    if len(right) < 3:
        return _flows(left) and abs(right[0].top - left[0].top) < 2 * left[0].size and len(left) > 6
    return (narrow > 0.3 * wide and (_flows(left) or _flows(right))) or (narrow > 0.7 * wide and len(left) >= 10)


def _mostly_prose(lines: list[Line]) -> bool:
    pieces = [piece for line in lines for piece in line.pieces]
    return sum(piece.width for piece in _prose(pieces)) > 0.6 * sum(piece.width for piece in pieces)


def _flows(lines: list[Line]) -> bool:
    """Whether sentences run on from line to line."""
    edge = bounds(lines)[2]
    run_on = sum(
        following.text[0].islower() or (has_chinese(line.text[-2:]) and edge - line.right < 1.5 * line.size)
        for line, following in pairwise(lines)
    )
    return run_on >= max(2, 0.25 * len(lines))


def _rows_line_up(left: list[Line], right: list[Line]) -> bool:
    """In a table, each fresh start on the left has a fresh start level with it on the right."""
    gap = min(usual_gap(left), usual_gap(right))
    starts = [[b.top for a, b in pairwise(side) if b.top - a.bottom > gap + 0.3 * b.size] for side in (left, right)]
    return len(starts[0]) >= 2 and all(any(abs(top - other) < 2 for other in starts[1]) for top in starts[0])
