"""Finds tables that have no lines between their cells, by the blank strips that run down through their rows."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from citewell.ingest.readers.grid import Cell
from citewell.ingest.readers.layout.geometry import Line, PageTable, Strip, Text, bounds, lines_of, strips_of
from citewell.ingest.readers.layout.pieces import cell_text

_FEWEST_ROWS = 3
_WIDEST_ROW_GAP = 2.5
_HANGING_LABEL = re.compile(
    r"\W|[(（]?\w{1,4}[.)）、]|\w?\d*(?:\.\d+)+\.?|\d{1,2}|第.{1,12}|(?:article|section|step) \S+|.{1,30}[:：]",
    re.IGNORECASE,
)
_LEADS_TO_PAGE = re.compile(r"(?:[.…·] ?){3}\w{1,4}$")
_CLAUSE = re.compile(r"第[\s\d零〇一二三四五六七八九十百千]+[条條章节節]")


def with_aligned_tables(rows: Sequence[Line | PageTable]) -> Iterator[Line | PageTable]:
    start = 0
    while start < len(rows):
        run, strips = _aligned_run(rows[start:])
        if _is_table(run, strips):
            yield _table(run, strips)
        else:
            yield from rows[start : start + (len(run) or 1)]
        start += len(run) or 1


def _aligned_run(rows: Sequence[Line | PageTable]) -> tuple[list[Line], list[Strip]]:
    run: list[Line] = []
    strips: list[Strip] = []
    for line in rows:
        if isinstance(line, PageTable) or (run and line.top - run[-1].bottom > _WIDEST_ROW_GAP * line.size):
            break
        widened = strips_of(line.pieces, strips)
        if len(widened) < max(2, len(strips)) or (run and line.size > 1.15 * run[0].size):
            break
        run.append(line)
        strips = widened
    while run and run[-1].right < strips[1][0]:
        run.pop()
    return run, strips


def _is_table(run: list[Line], strips: list[Strip]) -> bool:
    """Clauses with hanging labels and tables of contents line up too, and are left as lines."""
    rows = [line.pieces for line in run if len(line.pieces) > 1]
    if len(rows) < _FEWEST_ROWS or any(_CLAUSE.match(line.text) for line in run):
        return False
    if sum(bool(_LEADS_TO_PAGE.search(line.text[-12:])) for line in run) > len(rows) / 2:
        return False
    labelled = sum(bool(_HANGING_LABEL.fullmatch(row[0].text)) for row in rows)
    pages = [int(row[-1].text) for row in rows if re.fullmatch(r"\d{1,4}", row[-1].text)]
    is_contents = len(pages) == len(rows) and pages == sorted(pages) and len(strips) <= 3
    # Justified prose has wide gaps too, but not in line after line.
    used = Counter(bisect(strips, (piece.left, 0)) for row in rows for piece in row)
    columns = sum(count >= max(_FEWEST_ROWS, len(rows) / 3) for count in used.values())
    return not is_contents and (columns > 2 or (columns == 2 and labelled < len(rows) / 2))


def _table(run: list[Line], strips: list[Strip]) -> PageTable:
    edges = [left for left, _ in strips]
    grid = []
    for row in _rows(run, strips):
        columns: list[list[Text]] = [[] for _ in strips]
        for piece in (piece for line in row for piece in line.pieces):
            columns[bisect(edges, piece.left) - 1].append(piece)
        grid.append(
            [Cell(cell_text(lines_of(c), right - left)) for c, (left, right) in zip(columns, strips, strict=True)]
        )
    return PageTable(*bounds(run), grid, edges, run[0].bold and not run[-1].bold)


def _rows(run: list[Line], strips: list[Strip]) -> list[list[Line]]:
    """Rows are parted by wider gaps than the lines of a wrapped cell; failing that, each starts in the first column."""
    gaps = [line.top - above.bottom for above, line in pairwise(run)]
    wide = [gap > min(gaps) + 0.25 * run[0].size and gap > 0 for gap in gaps]
    spaced = sum(wide) >= 2 and not all(len(line.pieces) == len(strips) for line in run)
    rows = [[run[0]]]
    for line, after_wide_gap in zip(run[1:], wide, strict=True):
        in_first_column = line.left < strips[1][0]
        if after_wide_gap if spaced else in_first_column and (len(line.pieces) > 1 or after_wide_gap):
            rows.append([])
        rows[-1].append(line)
    return rows
