"""Things on a page. Distances are in points, y grows downwards, and an "em" is the size of the text at hand."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Self

from citewell.ingest.readers.grid import Grid


@dataclass(slots=True, eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def turn(self, quarters: int) -> Self:
        """Moves the box as if the page were turned clockwise about its origin."""
        for _ in range(quarters % 4):
            self.left, self.top, self.right, self.bottom = -self.bottom, self.left, -self.top, self.right
        return self


@dataclass(slots=True, eq=False)
class Text(Box):
    """One character, or a piece of a line with no wide gap in it."""

    text: str
    size: float
    bold: bool = False


@dataclass(slots=True, eq=False)
class Line(Text):
    pieces: Sequence[Text] = ()


@dataclass(slots=True, eq=False)
class PageTable(Box):
    """As much of a table as is on one page. `edges` are the left sides of its columns."""

    grid: Grid
    edges: Sequence[float]
    bold_header: bool = False

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in dict.fromkeys(cell for row in self.grid for cell in row) if cell.text)


Item = Text | PageTable
Strip = tuple[float, float]


@dataclass(slots=True)
class Page:
    number: int
    box: Box
    items: list[Item] = field(default_factory=list)


_FIRST_WORD = re.compile(r"[!-~À-ɏ’“”]+|.[，。、；：）”]?", re.DOTALL)


def bounds(boxes: Iterable[Box]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def side_by_side(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.4 * min(one.height, other.height)


def lines_of(pieces: Iterable[Text]) -> list[Line]:
    rows: list[list[Text]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if rows and side_by_side(max(rows[-1][0], rows[-1][-1], key=lambda other: len(other.text)), piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [line_of(sorted(row, key=lambda piece: piece.left)) for row in rows]


def line_of(pieces: Sequence[Text]) -> Line:
    text = pieces[0].text
    for before, piece in pairwise(pieces):
        text += (" " if piece.left - before.right > 0.15 * piece.size else "") + piece.text
    main = max(pieces, key=lambda piece: len(piece.text))
    left, _, right, _ = bounds(pieces)
    bold = main.bold and all(piece.bold for piece in pieces if any(map(str.isalpha, piece.text)))
    return Line(left, main.top, right, main.bottom, text, main.size, bold, pieces)


def in_rows(items: Iterable[Item]) -> list[Line | PageTable]:
    """Lines and tables, top to bottom."""
    items = list(items)
    tables = [item for item in items if isinstance(item, PageTable)]
    rows: list[Line | PageTable] = [*lines_of(item for item in items if isinstance(item, Text)), *tables]
    return sorted(rows, key=lambda row: row.top)


def strips_of(pieces: Iterable[Text], known: Iterable[Strip] = ()) -> list[Strip]:
    """The stretches from left to right that hold text, each with half the narrowest gutter on both sides."""
    reaches = [(piece.left - 0.37 * piece.size, piece.right + 0.37 * piece.size) for piece in pieces]
    strips: list[Strip] = []
    for left, right in sorted([*known, *reaches]):
        if strips and left < strips[-1][1]:
            strips[-1] = (strips[-1][0], max(right, strips[-1][1]))
        else:
            strips.append((left, right))
    return strips


def usual_gap(rows: Sequence[Box]) -> float:
    """The space between the lines of one paragraph: the lower quartile, since other gaps are all wider."""
    gaps = sorted(gap for a, b in pairwise(rows) if (gap := b.top - a.bottom) > -0.2 * b.height)
    return gaps[len(gaps) // 4] if gaps else 0


def usual_size(texts: Iterable[Text]) -> float:
    return median([text.size for text in texts for _ in text.text[::8]] or [0])


def had_to_wrap(line: Text, following: Text, room: float) -> bool:
    """Whether the first word of the following line was too long for the room left on this one."""
    word = _FIRST_WORD.match(following.text)
    needed = following.width * len(word[0] if word else "") / len(following.text)
    return room < 1.2 * needed + line.size
