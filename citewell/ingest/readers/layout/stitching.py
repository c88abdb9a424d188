"""Joins the parts of a table that runs over several pages."""

import re
from bisect import bisect
from collections.abc import Sequence

from citewell.ingest.blocks import Table
from citewell.ingest.readers.grid import TALLEST_HEADER, Cell, Grid, make_table
from citewell.ingest.readers.layout.geometry import PageTable
from citewell.ingest.structure.wrapping import rejoin
from citewell.text.folding import squash

CONTINUED = re.compile(r"[续續][上前]?表|[(（]\s*(?:[续續]|cont)|\bcontinued\b", re.IGNORECASE)
_DRIFT = 8.0


class OpenTable:
    """A table that the next page may yet add to."""

    def __init__(self, first: PageTable, page: int) -> None:
        self._latest = first
        self._grid = list(first.grid)
        self._pages = [page] * len(first.grid)
        self._header_rows = int(first.bold_header)

    @property
    def is_only_a_header(self) -> bool:
        return len(self._grid) == 1

    def extend(self, part: PageTable, page: int) -> bool:
        """Adds the part if it has this table's columns, and says whether it did."""
        rows = self._in_our_columns(part)
        if rows is None:
            return False
        repeated = self._repeated_rows(rows)
        if part.bold_header and not repeated:
            return False
        self._header_rows = repeated or self._header_rows
        rows = rows[repeated:]
        if rows and len(self._grid) > max(self._header_rows, 1):
            rows = _mend_break(self._grid[-1], rows)
        self._latest = part if len(part.edges) == len(self._latest.edges) else self._latest
        self._grid += rows
        self._pages += [page] * len(rows)
        return True

    def finished(self) -> Table:
        return make_table(self._grid, header_rows=self._header_rows, pages=self._pages)

    def _in_our_columns(self, part: PageTable) -> Grid | None:
        # Facing pages have different margins, so columns are measured from the table's own left side.
        ours, theirs = ([edge - table.edges[0] for edge in table.edges] for table in (self._latest, part))
        if len(ours) == len(theirs) and (self.is_only_a_header or self._repeated_rows(part.grid)):
            return part.grid
        drift = _DRIFT if len(ours) != len(theirs) else 3 * _DRIFT
        if not all(any(abs(edge - our) < drift for our in ours) for edge in theirs):
            return None
        if len(ours) == len(theirs):
            return part.grid
        if abs(part.width - self._latest.width) > _DRIFT:
            return None
        return [[row[bisect(theirs, edge + _DRIFT) - 1] for edge in ours] for row in part.grid]

    def _repeated_rows(self, rows: Grid) -> int:
        pairs = list(zip(self._grid[:TALLEST_HEADER], rows, strict=False))
        return next((i for i, (ours, theirs) in enumerate(pairs) if _words(ours) != _words(theirs)), len(pairs))


def _words(row: Sequence[Cell]) -> list[str]:
    return [squash(cell.text) for cell in row]


def _mend_break(last: list[Cell], rows: Grid) -> Grid:
    """Empty cells at the start of a page are the rest of the cells above: a merged one, or a whole row cut in two."""
    first = rows[0]
    blank = next((column for column, cell in enumerate(first) if cell.text), len(first))
    if not blank:
        return rows
    rest = dict(zip(first, last, strict=True))
    if not _is_cut_row(last, first, blank):
        rest = {cell: rest[cell] for cell in first[:blank]}
        return [[rest.get(cell, cell) for cell in row] for row in rows]
    for cell, above in rest.items():
        above.text = rejoin(above.text, cell.text) if above.text and cell.text else above.text or cell.text
    return [[rest.get(cell, cell) for cell in row] for row in rows[1:]]


def _is_cut_row(last: list[Cell], first: list[Cell], blank: int) -> bool:
    """A new row under a merged cell fills two or more of the columns that follow it, and each afresh."""
    filled = [(above.text, cell.text) for above, cell in zip(last[blank:], first[blank:], strict=True) if above.text]
    return len(filled) < 2 or any(not text or text[0].islower() for _, text in filled)
