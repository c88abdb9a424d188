"""Works out what a table is (a list of records, a form, or mere layout) and turns its rows into lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from citewell.ingest.blocks import Block, Paragraph, Removal, Row, Table
from citewell.ingest.readers.common import removals
from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import Rank, read_label
from citewell.ingest.structure.lines import Line

_SAMPLE_ROWS = 50
_LONGEST_COLUMN_NAME = 20
_LONGEST_NAME = 6
_LONGEST_FORM = 20
_LONGEST_PREAMBLE = 10
_NUMERIC = re.compile(r"[-+$€£¥]?\d[\d.,:/ %-]*|0x[\da-fA-F]+")
_CODE_CELL = re.compile(r"[A-Za-z]{0,6}[-_]?\d[\w-]{0,9}", re.ASCII)
_YEAR = re.compile(r"(?:19|20)\d\d")
_QUESTION_COLUMN = re.compile(
    r"q|(?:standard )?questions?|query|(?:标准|標準|常见|常見|用户)?[问問][题題]?|提[问問]", re.IGNORECASE
)
_ANSWER_COLUMN = re.compile(r"a|answers?|reply|response|(?:标准|標準)?(?:答案?|回答|[回答][复覆]|解答)", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")


def settle_tables(blocks: Sequence[Block], removed: list[Removal]) -> Iterator[Block]:
    """Each table comes out with its header found, and with what is not a record turned into paragraphs."""
    for block in blocks:
        if isinstance(block, Table):
            yield from _settle(block, removed)
        else:
            yield block


def _settle(table: Table, removed: list[Removal]) -> Iterator[Block]:
    rows = [Row(table.header), *table.rows] if table.header else table.rows
    rows = [row for row in rows if any(row.cells)]
    preamble = 0 if table.header else _preamble_length(rows)
    yield from map(_as_paragraph, rows[:preamble])
    rows = rows[preamble:]
    has_header = bool(table.header) or _starts_with_header(rows)
    if _is_layout(rows):
        yield from map(_as_paragraph, rows)
    elif _is_form(rows, has_header=has_header):
        yield from (_as_paragraph(row, ": ") for row in rows)
    elif has_header and len(rows) > 1:
        yield _without_idle_cells(Table(tuple(rows[1:]), rows[0].cells), removed)
    else:
        yield _without_idle_cells(Table(tuple(rows)), removed)


def _filled(cells: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, cells)))


def _as_paragraph(row: Row, separator: str = " ") -> Paragraph:
    first, *rest = _filled(row.cells) or [""]
    return Paragraph(separator.join([first.rstrip(":：") if rest and separator != " " else first, *rest]), row.page)


def _preamble_length(rows: Sequence[Row]) -> int:
    """A title, a date or a note above the header fills far fewer cells than a row of the table."""
    counts = [len(_filled(row.cells)) for row in rows[:_SAMPLE_ROWS]]
    usual = max(Counter(count for count in counts if count > 1).items(), key=lambda pair: pair[::-1], default=(1, 0))[0]
    full = (place for place, count in enumerate(counts[:_LONGEST_PREAMBLE]) if count > 1 and 2 * count > usual)
    return next(full, 0)


def _is_layout(rows: Sequence[Row]) -> bool:
    """One column of text, or articles beside their labels."""
    filled = [_filled(row.cells) for row in rows]
    if any(len(cells) > 2 for cells in filled):
        return False
    pairs = [cells for cells in filled if len(cells) == 2]
    labels = [label for first, _ in pairs if (label := read_label(first)) and label.printed == first.rstrip(".")]
    return sum(label.rank is not Rank.ITEM and not label.printed[0].isdecimal() for label in labels) >= 0.8 * len(pairs)


def _is_form(rows: Sequence[Row], *, has_header: bool) -> bool:
    """Names down the left and values down the right, as in a table that holds one fault or a document's details."""
    filled = [_filled(row.cells) for row in rows]
    if len(rows) > _LONGEST_FORM or any(len(cells) > 2 for cells in filled):
        return False
    names = [cells[0] for cells in filled]
    if len({cues.field_of(name) for name in names} - {None}) > 1 or all(map(cues.is_lead_in, names)):
        return True
    return not has_header and all(cues.is_caption(name) and _is_name(name) for name in names)


def _is_name(cell: str) -> bool:
    return not cues.is_question(cell) and not any(map(str.isdecimal, cell)) and sizes.size(cell) <= _LONGEST_NAME


def _starts_with_header(rows: Sequence[Row]) -> bool:
    """The first row names the columns unless it looks like the rows beneath it."""
    if len(rows) < 2:
        return False
    first = rows[0].cells
    if _pair_columns(first) or sum(cues.field_of(cell) is not None for cell in first) > 1:
        return True
    columns = list(zip_longest(*(row.cells for row in rows[1:_SAMPLE_ROWS]), fillvalue=""))
    if len(first) == len(columns) == 2 and len(first[1].split()) > 4 and not _is_numeric(columns[1]):
        return False
    return not any(_is_value(cell, column) for cell, column in zip(first, columns, strict=False) if cell)


def _is_numeric(column: Sequence[str]) -> bool:
    return all(any(map(str.isdecimal, cell)) for cell in column if cell)


def _is_value(cell: str, column: Sequence[str]) -> bool:
    if sizes.size(cell) > _LONGEST_COLUMN_NAME or re.search(r"[。，！]|(?:\w+ ){3}\w+\.$", cell):
        return True
    filled = [value for value in column if value]
    if _YEAR.fullmatch(cell):
        return all(map(_YEAR.fullmatch, filled))
    if _NUMERIC.fullmatch(cell) or (filled and 2 * filled.count(cell) > len(filled)):
        return True
    return any(
        test(cell) and 2 * sum(map(test, filled)) > len(filled) for test in (cues.starts_with_code, cues.is_question)
    )


def _without_idle_cells(table: Table, removed: list[Removal]) -> Table:
    """Drops the header where it comes again, and a column that is another column's HTML source."""
    rows = [row for row in table.rows if row.cells != table.header] or list(table.rows)
    sample = rows[:_SAMPLE_ROWS]
    copies = {
        column for column, cell in enumerate(rows[0].cells) if cell.startswith("<") and _is_markup_copy(sample, column)
    }
    if copies:
        copied = (cell for row in rows for column, cell in enumerate(row.cells) if column in copies)
        removed += removals(copied, "an HTML copy of another cell")
        rows = [
            replace(row, cells=tuple("" if column in copies else cell for column, cell in enumerate(row.cells)))
            for row in rows
        ]
    used = copies | {column for row in rows if not _is_note(row) for column, cell in enumerate(row.cells) if cell}
    unused = (name for column, name in enumerate(table.header or ()) if column not in used)
    removed += removals(unused, "the name of an empty column")
    return Table(tuple(rows), table.header)


def _is_note(row: Row) -> bool:
    """A note or a subtitle across the table, which is no value of the first column."""
    return len(row.cells) > 2 and not any(row.cells[1:]) and not any(map(str.isdecimal, row.cells[0][:6]))


def _is_markup_copy(rows: Sequence[Row], column: int) -> bool:
    def opening(cell: str) -> str:
        return "".join(_TAG.sub("", cell[:500]).split())[:20]

    marked = [row.cells for row in rows if column < len(row.cells) and row.cells[column].startswith("<")]
    copied = sum(sum(opening(cell) == opening(cells[column]) for cell in cells) > 1 for cells in marked)
    return 2 * copied > len(rows)


def _pair_columns(header: Sequence[str]) -> tuple[int, int] | None:
    question = next((place for place, name in enumerate(header) if _QUESTION_COLUMN.fullmatch(name)), None)
    answer = next((place for place, name in enumerate(header) if _ANSWER_COLUMN.fullmatch(name)), None)
    return None if question is None or answer is None else (question, answer)


def question_columns(table: Table) -> tuple[int, int] | None:
    """Where the questions and the answers are, if the table is an FAQ."""
    if table.header:
        return _pair_columns(table.header)
    rows = table.rows[:_SAMPLE_ROWS]
    return (
        (0, 1) if 2 * sum(len(row.cells) > 1 and cues.is_question(row.cells[0]) for row in rows) > len(rows) else None
    )


def row_lines(table: Table) -> Iterator[list[Line]]:
    """Each row as "header: cell" lines, or as a question and its answer."""
    pair = question_columns(table) or ()
    names = {column: " ".join(name.split()).rstrip(":：") for column, name in enumerate(table.header or ())}
    coded = not pair and _is_code_list(table)
    for row in table.rows:
        if coded and len(row.cells) == len(names):
            yield _lines([f"{' / '.join(names.values())}: {' '.join(row.cells).strip()}"], row)
            continue
        unnamed = (0,) if _is_note(row) else pair
        texts = [row.cells[column] for column in unnamed if column < len(row.cells)]
        for column, cell in enumerate(row.cells):
            if cell and column not in unnamed:
                texts.append(f"{names[column]}: {cell}" if names.get(column) else cell)
        yield _lines(texts, row)


def _is_code_list(table: Table) -> bool:
    """A code and its meaning share one line, so that whatever quotes the meaning shows the code."""
    if not table.header or len(table.header) != 2 or not all(table.header):
        return False
    rows = table.rows[:_SAMPLE_ROWS]
    return 2 * sum(_CODE_CELL.fullmatch(row.cells[0]) is not None for row in rows) > len(rows)


def _lines(texts: Sequence[str], row: Row) -> list[Line]:
    return [Line(line, row.page) for text in texts for line in text.split("\n") if line.strip()]
