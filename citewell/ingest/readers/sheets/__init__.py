"""Reads workbooks: each visible sheet as its titles, tables and notes."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import python_calamine as calamine

from citewell.ingest import limits
from citewell.ingest.blocks import Block, Heading, Reading
from citewell.ingest.readers.common import removals, text_block
from citewell.ingest.readers.grid import Cell, Grid, make_table
from citewell.ingest.readers.sheets.appearance import Appearance, appearances
from citewell.ingest.readers.sheets.formats import shown

_MOST_TITLE_ROWS = 3
_DEFAULT_NAME = re.compile(
    r"(?:(?:work)?sheet|工作表|表格?|table|page|tabelle|feuil|hoja|foglio|planilha|лист|シート) ?\d*(?: ?\(\d+\))?",
    re.IGNORECASE,
)


def read(path: Path) -> Reading:
    reading = Reading([])
    looks = appearances(path)
    # From the bytes, because given a path calamine would trust its extension.
    with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        grids = {}
        for sheet in sheets:
            look = looks.get(sheet.name, Appearance())
            grid = _grid(book.get_sheet_by_name(sheet.name, load_merged_cells=True), look)
            reading.removed += removals(look.comments, "comment")
            if sheet.visible == calamine.SheetVisibleEnum.Visible:
                reading.removed += removals(_take_columns(grid, look.hidden_columns), "hidden column")
                grids[sheet.name] = grid
            else:
                reading.removed += removals((" | ".join(_values(row)) for row in grid), "hidden sheet")
    for name, grid in grids.items():
        blocks = list(_blocks(grid))
        # "Sheet2" says nothing, but it does end the heading before it.
        named = not _DEFAULT_NAME.fullmatch(name) or any(isinstance(block, Heading) for block in reading.blocks)
        reading.blocks += [Heading(name, 1), *blocks] if named and blocks else blocks
    reading.title = _title(reading.blocks, path)
    return reading


def _title(blocks: list[Block], path: Path) -> str | None:
    """A tab's name is too often "Data" or some program's default to name the whole workbook."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    if not any(heading.level == 1 for heading in headings):
        return None
    has_one_title_row = [heading.level == 1 for heading in headings] == [True, False] and headings == blocks[:2]
    return headings[1].text if has_one_title_row else path.stem


def _grid(sheet: calamine.CalamineSheet, look: Appearance) -> Grid:
    """An empty row has no cells."""
    limits.ROWS.check(sheet.total_height)
    limits.CELLS.check(sheet.total_height * sheet.total_width)
    grid = [
        [Cell(shown(value, look.formats.get((row, column), ""))) for column, value in enumerate(values)]
        if values.count("") < len(values)
        else []
        for row, values in enumerate(sheet.to_python(skip_empty_area=False))
    ]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        for cells in grid[top : bottom + 1] if top < len(grid) and grid[top] else ():
            cells[left : right + 1] = [grid[top][left] for _ in cells[left : right + 1]]
    return grid


def _take_columns(grid: Grid, columns: set[int]) -> list[str]:
    taken = []
    for row in grid if columns else ():
        kept = [cell for column, cell in enumerate(row) if column not in columns]
        visible = set(kept)  # A merged cell may lie in both kinds of column.
        taken.append(" | ".join(_values([cell for cell in row if cell not in visible])))
        row[:] = kept
    return taken


def _values(row: list[Cell]) -> list[str]:
    return [cell.text for cell in dict.fromkeys(row) if cell.text]


def _blocks(grid: Grid) -> Iterator[Block]:
    """Empty rows end a table only where a title follows them; otherwise they are just spacing."""
    table: Grid = []
    for filled, group in groupby(grid, key=lambda row: any(cell.text for cell in row)):
        rows = list(group) if filled else []
        titles = next((index for index, row in enumerate(rows) if len(_values(row)) > 1), len(rows))
        if table and titles and not _has_own_columns(rows[titles:], table):
            titles = 0
        if table and titles:
            yield make_table(table)
            table = []
        for index, row in enumerate(rows[:titles]):
            yield text_block(_values(row)[0], bold=index == 0 and titles <= _MOST_TITLE_ROWS)
        table += rows[titles:]
    if table:
        yield make_table(table)


def _has_own_columns(rows: Grid, table: Grid) -> bool:
    """Whether the rows under a title open with a header, unlike a group of rows within one table."""
    if not rows:
        return True
    first, names = _values(rows[0]), _values(table[0])
    all_words = not any(character.isdigit() for text in first for character in text)
    return (
        first == names or len(first) != len(names) or (all_words and any(map(str.isdigit, "".join(_values(rows[-1])))))
    )
