"""CSV and TSV, whatever the separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from citewell.errors import UnreadableFileError
from citewell.ingest import limits
from citewell.ingest.blocks import Reading, Removal, Row, Table
from citewell.ingest.readers.common import tidy
from citewell.ingest.readers.decoding import decode

# On a tie the first wins: commas also turn up inside cells, tabs hardly ever.
_SEPARATORS = "\t;|,"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?\n')
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 200_000

csv.field_size_limit(2**31 - 1)


def read(path: Path) -> Reading:
    text = decode(path.read_bytes())
    if declared := _DECLARED_SEPARATOR.match(text):
        table = read_table(text[declared.end() :], declared[1])
        return Reading([table], [Removal(declared[0].strip(), "names the separator")])
    return Reading([read_table(text, _separator(text[:_SAMPLE_CHARACTERS]))])


def read_table(text: str, separator: str) -> Table:
    rows, cells = [], 0
    for record in _records(text, separator):
        rows.append(Row(tuple(map(tidy, record))))
        cells += len(record)
        limits.ROWS.check(len(rows))
        limits.CELLS.check(cells)
    return Table(tuple(rows))


def _separator(sample: str) -> str:
    best = max(_SEPARATORS, key=lambda separator: _regularity(sample, separator))
    # A file typed by hand may have Chinese commas, which otherwise belong to the text.
    return "，" if best not in sample and _regularity(sample, "，") == 1 else best


def _regularity(sample: str, separator: str) -> float:
    """The share of rows that the separator cuts into the same number of cells, two or more."""
    rows = islice(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True), _SAMPLE_ROWS)
    widths = Counter(len(row) for row in rows if row)
    return max((count for width, count in widths.items() if width > 1), default=0) / max(widths.total(), 1)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # A quote that never closes swallows the rest of the file, and with it the empty line that is added here.
    reader = csv.reader(io.StringIO(f"{text}\n\n"), delimiter=separator, skipinitialspace=True)
    record: list[str] = []
    start = end = 0
    for record in reader:
        start, end = end + 1, reader.line_num
        if any(map(str.strip, record)):
            yield record
    if record:
        raise UnreadableFileError(
            f"A quotation mark in the row on line {start} never closes.",
            "Close or remove it, or save the file again from a spreadsheet.",
        )
