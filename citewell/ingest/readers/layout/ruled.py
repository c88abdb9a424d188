"""Reads tables by the lines drawn around their cells."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from citewell.ingest.readers.grid import Cell
from citewell.ingest.readers.layout.geometry import Box, Item, Line, PageTable, Text, bounds, lines_of
from citewell.ingest.readers.layout.nets import SNAP, Net, clusters, drawn_nets, implied_nets, straightened
from citewell.ingest.readers.layout.pieces import cell_text, pieces_of, wraps_in_cell

Place = tuple[int, int]


def items_of(characters: list[Text], strokes: Sequence[Box], page: Box) -> list[Item]:
    """The ruled tables of a page, and the pieces of text outside them."""
    across, down = straightened(strokes)
    drawn, characters = _take_tables(drawn_nets(across, down), characters, page)
    pieces = pieces_of(characters)
    implied, characters = _take_tables(implied_nets(across, pieces), characters, page)
    return [*drawn, *implied, *(pieces_of(characters) if implied else pieces)]


def _take_tables(nets: Iterable[Net], characters: list[Text], page: Box) -> tuple[list[PageTable], list[Text]]:
    tables = []
    for net in nets:
        lattice = _Lattice(net, characters)
        if lattice.is_table(page):
            unruled = lattice.unruled_rows()
            tables.append((_Lattice([*net, *unruled], characters) if unruled else lattice).table())
            characters = [character for character in characters if not lattice.holds(character)]
    return tables, characters


class _Lattice:
    """Every line extended across the whole table. Its places merge into cells wherever no line parts them."""

    def __init__(self, net: Net, characters: list[Text]) -> None:
        self._box = box = Box(*bounds(net))
        self._xs = clusters([box.left, box.right, *(rule.left for rule in net if rule.height)])
        self._ys = clusters([box.top, box.bottom, *(rule.top for rule in net if rule.width)])
        self._corner = self._corners(net)
        self._cells = {first: self._between(first, last) for last, first in self._corner.items()}
        held: defaultdict[Place, list[Text]] = defaultdict(list)
        for character in filter(self.holds, characters):
            held[self._corner[_slot(self._ys, character.middle), _slot(self._xs, character.centre)]].append(character)
        self._lines = {place: lines_of(pieces_of(inside)) for place, inside in sorted(held.items())}

    def holds(self, text: Text) -> bool:
        return self._ys[0] < text.middle < self._ys[-1] and self._xs[0] < text.centre < self._xs[-1]

    def is_table(self, page: Box) -> bool:
        """Not a chart, a wiring diagram or a frame round the page."""
        filled_rows = Counter(row for row, _ in self._lines)
        if max(filled_rows.values(), default=0) < 2 or len(self._lines) < 0.15 * len(self._cells):
            return False
        if sum(cell.width * cell.height for cell in self._cells.values()) > 1.1 * self._box.width * self._box.height:
            return False
        holds_the_page = (
            c.width > 0.9 * self._box.width and c.height > 0.4 * page.height for c in self._cells.values()
        )
        return not any(holds_the_page)

    def unruled_rows(self) -> list[Box]:
        """Rules for a table that has one under its header and none between its rows."""
        if len(self._ys) > 4:
            return []
        last = max(row for row, _ in self._lines)
        columns = [(lines, self._cells[place].width) for place, lines in self._lines.items() if place[0] == last]
        tops = [line.top for line in columns[0][0][1:] if _opens_row(line, columns)]
        return [Box(self._box.left, top, self._box.right, top) for top in tops]

    def table(self) -> PageTable:
        cells = {place: Cell(cell_text(self._lines.get(place, []), box.width)) for place, box in self._cells.items()}
        columns = range(len(self._xs) - 1)
        rows = [[cells[self._corner[row, column]] for column in columns] for row in range(len(self._ys) - 1)]
        bold = {(row == 0, line.bold) for (row, _), lines in self._lines.items() for line in lines}
        bold_header = (True, True) in bold and (True, False) not in bold and (len(rows) == 1 or (False, False) in bold)
        return PageTable(*bounds([self._box]), rows, self._xs[:-1], bold_header)

    def _corners(self, net: Net) -> dict[Place, Place]:
        """For each place, the top left place of its cell."""
        walls = {(row, _slot(self._xs, r.left)) for r in net for row in _covered(self._ys, r.top, r.bottom)}
        roofs = {(_slot(self._ys, r.top), column) for r in net for column in _covered(self._xs, r.left, r.right)}
        corner: dict[Place, Place] = {}
        for row, column in product(range(len(self._ys) - 1), range(len(self._xs) - 1)):
            if column and (row, column) not in walls:
                corner[row, column] = corner[row, column - 1]
            elif row and (row, column) not in roofs:
                corner[row, column] = corner[row - 1, column]
            else:
                corner[row, column] = (row, column)
        return corner

    def _between(self, first: Place, last: Place) -> Box:
        return Box(self._xs[first[1]], self._ys[first[0]], self._xs[last[1] + 1], self._ys[last[0] + 1])


def _opens_row(line: Line, columns: list[tuple[list[Line], float]]) -> bool:
    """Level with it, every column has a line, or most have and its own is no mere wrap."""
    fresh = [
        not wraps_in_cell(above, level, width) or (above.text.isascii() and " " not in above.text)
        for lines, width in columns
        for above, level in pairwise(lines)
        if abs(level.top - line.top) < SNAP
    ]
    return len(fresh) > max(1, len(columns) / 2) and (fresh[0] or (len(fresh) == len(columns) and any(fresh)))


def _slot(edges: list[float], position: float) -> int:
    return bisect(edges, position) - 1


def _covered(edges: list[float], start: float, end: float) -> Iterator[int]:
    return (index for index, (low, high) in enumerate(pairwise(edges)) if start < (low + high) / 2 < end)
