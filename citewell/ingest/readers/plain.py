"""Plain text. Its layout is all the markup it has: blank lines, underlines and tabs."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from citewell.ingest.blocks import Block, Heading, Paragraph, Reading, Row, Table
from citewell.ingest.readers.common import looks_like_heading, removals, tidy
from citewell.ingest.readers.decoding import decode
from citewell.ingest.readers.delimited import read_table
from citewell.ingest.structure.labels import read_label

_RULE = re.compile(r"([-=_*~#─━═—])\1{2,}")
_UNDERLINE_LEVELS = {"=": 1, "-": 2, "~": 3}
_FEWEST_COLUMNS_AMID_PROSE = 3


def read(path: Path) -> Reading:
    text = decode(path.read_bytes()).replace("\f", "\n")
    lines = [line.rstrip(" ") for line in text.split("\n")]
    if _is_saved_sheet(lines):
        return Reading([read_table(text, "\t")])
    runs = (list(run) for filled, run in groupby(lines, key=lambda line: bool(line.strip())) if filled)
    return Reading([block for run in runs for block in _blocks(run)], removals(filter(_is_rule, lines), "a ruled line"))


def _blocks(lines: list[str]) -> Iterator[Block]:
    """Of lines with no blank one between them."""
    if len(lines) > 2 and _is_rule(lines[0]) and _underlines(lines[2], lines[1]):
        lines = lines[1:]
    if len(lines) > 1 and _underlines(lines[1], lines[0]):
        yield Heading(lines[0].strip(), _UNDERLINE_LEVELS[lines[1].strip()[0]])
        lines = lines[2:]
    for (ruled, tabular), group in groupby(lines, key=lambda line: (_is_rule(line), _is_row(line))):
        run = list(group)
        if tabular and len(run) > 1:
            yield Table(tuple(Row(tuple(map(tidy, line.split("\t")))) for line in run))
        elif not ruled:
            yield Paragraph("\n".join(run), hard_wrapped=True)


def _is_rule(line: str) -> bool:
    return _RULE.fullmatch(line.strip()) is not None


def _underlines(line: str, above: str) -> bool:
    return _is_rule(line) and line.strip()[0] in _UNDERLINE_LEVELS and looks_like_heading(above.strip())


def _is_row(line: str) -> bool:
    return "\t" in line and sum(bool(cell.strip()) for cell in line.split("\t")) >= _FEWEST_COLUMNS_AMID_PROSE


def _is_saved_sheet(lines: list[str]) -> bool:
    """What a spreadsheet saves as text has a tab in nearly every line, and not merely after a label."""
    filled = [line.strip() for line in lines if line.strip()]
    tabbed = [line for line in filled if "\t" in line]
    if len(tabbed) < max(2, 0.8 * (len(filled) - 2)):
        return False
    return sum(_is_row(line) or not read_label(line) for line in tabbed) >= 0.8 * len(tabbed)
