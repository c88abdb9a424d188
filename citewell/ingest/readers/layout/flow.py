"""Runs lines together into headings and paragraphs, from column to column and from page to page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from citewell.ingest.blocks import Block, Heading, Paragraph, Removal
from citewell.ingest.readers.common import looks_like_heading
from citewell.ingest.readers.layout.aligned import with_aligned_tables
from citewell.ingest.readers.layout.fonts import Fonts
from citewell.ingest.readers.layout.footnotes import Footnotes
from citewell.ingest.readers.layout.geometry import Line, PageTable, had_to_wrap, usual_gap
from citewell.ingest.readers.layout.pieces import ends_sentence, opens_item
from citewell.ingest.readers.layout.stitching import CONTINUED, OpenTable
from citewell.ingest.structure.labels import read_label
from citewell.ingest.structure.wrapping import rejoin

_LONGEST_CAPTION = 60


class Flow:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._blocks: list[Block] = []
        self._table: OpenTable | None = None
        self._notes = Footnotes(fonts.body_size)
        self.removed: list[Removal] = []

    def add_column(self, rows: Sequence[Line | PageTable], page: int) -> None:
        notes_start = self._notes.start_in(rows)
        body = self._continue_table(list(with_aligned_tables(rows[:notes_start])), page)
        lines = [row for row in body if isinstance(row, Line)]
        column = _Column(self._fonts, usual_gap(lines), max((line.right for line in lines), default=0))
        for index, part in enumerate(column.parts(body)):
            if not isinstance(part, PageTable):
                self._add(self._block(part, page), opens_column=index == 0)
            elif not (self._table and self._table.is_only_a_header and self._table.extend(part, page)):
                self._close_table()
                self._table = OpenTable(part, page)
        self._notes.add([row.text for row in rows[notes_start:]], page, len(self._blocks))

    def finished(self) -> list[Block]:
        self._close_table()
        return self._notes.placed_among(self._blocks)

    def _continue_table(self, body: list[Line | PageTable], page: int) -> list[Line | PageTable]:
        """What is left of a column once the rest of an open table, and its "continued" caption, are taken."""
        captioned = bool(body) and len(body[0].text) < _LONGEST_CAPTION and bool(CONTINUED.search(body[0].text))
        start = int(captioned and isinstance(body[0], Line))
        part = body[start] if start < len(body) else None
        if self._table is None or not isinstance(part, PageTable) or not self._table.extend(part, page):
            return body
        self.removed += [Removal(row.text, "caption of a continued table") for row in body[:start]]
        return body[start + 1 :]

    def _close_table(self) -> None:
        if self._table is not None:
            self._blocks.append(self._table.finished())
            self._table = None

    def _add(self, block: Heading | Paragraph, *, opens_column: bool) -> None:
        self._close_table()
        last = self._blocks[-1] if self._blocks and opens_column else None
        on_same_page = isinstance(last, Paragraph) and isinstance(block, Paragraph) and last.page == block.page
        if isinstance(last, Paragraph) and on_same_page and not ends_sentence(last.text):
            self._blocks[-1] = replace(last, text=f"{last.text}\n{block.text}")
        else:
            self._blocks.append(block)

    def _block(self, lines: list[Line], page: int) -> Heading | Paragraph:
        texts = [line.text for line in lines]
        if (level := self._fonts.heading_level(lines)) and looks_like_heading(text := reduce(rejoin, texts)):
            return Heading(text, level, page)
        return Paragraph("\n".join(texts), page, hard_wrapped=True)


@dataclass(frozen=True, slots=True)
class _Column:
    fonts: Fonts
    usual_gap: float
    right: float

    def parts(self, rows: Sequence[Line | PageTable]) -> list[list[Line] | PageTable]:
        """Its tables, and its lines grouped into paragraphs."""
        parts: list[list[Line] | PageTable] = []
        for row in rows:
            if isinstance(row, PageTable):
                parts.append(row)
            elif parts and isinstance(paragraph := parts[-1], list) and self._goes_on(paragraph, row):
                paragraph.append(row)
            else:
                parts.append([row])
        return parts

    def _goes_on(self, paragraph: list[Line], line: Line) -> bool:
        above = paragraph[-1]
        gap = line.top - above.bottom
        full = had_to_wrap(above, line, self.right - above.right)
        if ends_sentence(above.text) and (read_label(line.text) or not full):
            return False
        cut_short = full and not ends_sentence(above.text)
        if self.fonts.is_large(above) or self.fonts.is_large(line):
            alike = abs(line.size - above.size) < 0.1 * above.size and gap < line.size
            centred = abs(line.centre - above.centre) < 2 and abs(line.left - above.left) > 2
            return alike and (cut_short or centred or line.text[0].islower()) and not opens_item(line.text)
        spaced = gap > self.usual_gap + 0.35 * line.size
        if self.fonts.stands_out(above) or self.fonts.stands_out(line):
            # Bold words that wrap in the middle of a sentence make no heading.
            return cut_short and not spaced
        return not spaced or (cut_short and gap < self.usual_gap + 0.6 * line.size)
