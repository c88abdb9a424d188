"""Builds a table from cells that may span rows and columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citewell.ingest import limits
from citewell.ingest.blocks import Block, Row, Table
from citewell.ingest.readers.common import plain_text

TALLEST_HEADER = 3
_LONGEST_CELL = 2_500
_WIDEST_SPAN = 1_000


@dataclass(eq=False, slots=True)
class Cell:
    """A merged cell is one object that sits in several places of a grid."""

    text: str = ""


Grid = list[list[Cell]]


@dataclass(frozen=True, slots=True)
class Span:
    """A cell as markup declares it: once, with its reach."""

    blocks: list[Block]
    rows: int = 1
    columns: int = 1


def table_blocks(rows: Sequence[Sequence[Span]], *, header_rows: int = 0, page: int | None = None) -> list[Block]:
    """A table that only frames or positions text is read as that text."""
    limits.ROWS.check(len(rows))
    filled = [[span for span in row if span.blocks] for row in rows]
    spans = [span for row in filled for span in row]
    widest = max(map(len, filled), default=0)
    holds_pages = len(rows) <= TALLEST_HEADER and any(len(plain_text(s.blocks)) > _LONGEST_CELL for s in spans)
    if widest <= 1 or holds_pages:
        return [block for span in spans for block in span.blocks]
    return [make_table(_spread(rows), header_rows=header_rows, pages=[page] * len(rows))]


def _spread(rows: Sequence[Sequence[Span]]) -> Grid:
    places: list[dict[int, Cell]] = [{} for _ in rows]
    placed = 0
    for top, row in enumerate(rows):
        left = 0
        for span in row:
            while left in places[top]:
                left += 1
            columns = range(left, left + min(max(span.columns, 1), _WIDEST_SPAN))
            reached = places[top : top + max(span.rows, 1)]
            placed += len(columns) * len(reached)
            limits.CELLS.check(placed)
            cell = Cell(plain_text(span.blocks))
            for place in reached:
                place.update(dict.fromkeys(columns, cell))
    width = max(max(place, default=0) for place in places) + 1
    limits.CELLS.check(width * len(rows))
    return [[place.get(column) or Cell() for column in range(width)] for place in places]


def make_table(grid: Grid, *, header_rows: int = 0, pages: Iterable[int | None] | None = None) -> Table:
    """`header_rows` is 0 where the format does not say."""
    grid = _without_idle_columns(grid)
    if not 0 < header_rows < len(grid):
        header_rows = _stacked_header_height(grid)
    header = tuple(map(_column_name, zip(*grid[:header_rows], strict=True)))
    rows = [Row(_texts(cells), page) for cells, page in zip(grid, pages or [None] * len(grid), strict=True)]
    return Table(tuple(row for row in rows[header_rows:] if any(row.cells)), header if any(header) else None)


def _without_idle_columns(grid: Grid) -> Grid:
    """Drops columns that add nothing: all their text belongs to merged cells that begin further left."""
    kept = [
        column
        for column in range(len(grid[0]))
        if any(row[column].text and (column == 0 or row[column] is not row[column - 1]) for row in grid)
    ]
    return [[row[column] for column in kept] for row in grid]


def _stacked_header_height(grid: Grid) -> int:
    """A header of several rows shows itself: some names reach down through it, beside one that groups columns."""
    top = grid[0]
    grouped = any(top[i] is top[i - 1] and top[i].text for i in range(1, len(top)))
    height = 1
    while height < len(grid) and any(above is below for above, below in zip(top, grid[height], strict=True)):
        height += 1
    return height if grouped and 1 < height <= TALLEST_HEADER and height < len(grid) else 0


def _column_name(cells: Sequence[Cell]) -> str:
    return " / ".join(dict.fromkeys(cell.text.replace("\n", " ") for cell in cells if cell.text))


def _texts(cells: Sequence[Cell]) -> tuple[str, ...]:
    """A cell across the whole table is a title or a note, not a value of each column."""
    if len(cells) > 1 and cells[0] is cells[-1]:
        return (cells[0].text, *[""] * (len(cells) - 1))
    return tuple(cell.text for cell in cells)
