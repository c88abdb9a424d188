"""Reads DOCX from its XML, since no library both accepts tracked changes and prints 第七章 as Word does."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from citewell.ingest.blocks import Block, Paragraph, Reading, Removal
from citewell.ingest.readers.common import plain_text, removals, text_block, tidy
from citewell.ingest.readers.grid import Span, table_blocks
from citewell.ingest.readers.package import Element, Part, tag, words
from citewell.ingest.readers.word.numbering import Numbering
from citewell.ingest.readers.word.runs import CONTENTS, DELETED, Runs, Words, ends_paragraph
from citewell.ingest.readers.word.styles import Styles, W, is_on, value

_PARTS_LEFT_OUT = {"header": "running header", "footer": "running footer", "comments": "comment"}


def read(path: Path) -> Reading:
    with ZipFile(path) as archive:
        return _Document(Part.main(archive)).read()


class _Document:
    def __init__(self, part: Part) -> None:
        self._part = part
        self._styles = Styles(self._trees("styles"))
        self._numbering = Numbering(self._trees("numbering"), self._styles)
        notes = [note for tree in self._trees("footnotes") + self._trees("endnotes") for note in tree]
        self._runs = Runs(self._styles, {(tag(note), note.get(W + "id")): note for note in notes})
        self._removed: list[Removal] = []
        self._title: str | None = None

    def read(self) -> Reading:
        blocks = list(self._blocks(self._part.xml()))
        for kind, reason in _PARTS_LEFT_OUT.items():
            self._removed += removals((words(p) for tree in self._trees(kind) for p in tree.iter(W + "p")), reason)
        return Reading(blocks, self._removed, self._title)

    def _trees(self, kind: str) -> list[Element]:
        return [part.xml() for part in self._part.related(kind)]

    def _blocks(self, parent: Element) -> Iterator[Block]:
        gathered = Words()
        for child in _outermost(parent, "p", "tbl"):
            if tag(child) == "tbl":
                yield from self._table(child)
                continue
            properties = child.find(W + "pPr")
            self._runs.gather(child, value(properties, "pStyle"), gathered)
            if ends_paragraph(properties, gathered):
                yield from self._paragraph(gathered, properties)
                gathered = Words()
        yield from self._paragraph(gathered, None)

    def _paragraph(self, gathered: Words, properties: Element | None) -> Iterator[Block]:
        for reason, text in gathered.left_out.items():
            self._removed += removals([text], reason)
        style = self._styles.name(value(properties, "pStyle"))
        label = self._numbering.next_label(properties)
        # A number that stands alone, as terms in a standard have, still opens its clause.
        text = _tidy_line(label + gathered.text) if gathered.text.strip() or _is_dotted(label) else ""
        if text and style == "title":
            self._title = self._title or " ".join(text.split())
            yield text_block(text, level=1)
        elif text and style.startswith("toc ") and text[-1].isdigit():
            self._removed.append(Removal(tidy(text), CONTENTS))
        elif text:
            yield text_block(text, level=self._styles.heading_level(properties), bold=gathered.all_bold)
        yield from self._attachments(gathered)

    def _attachments(self, gathered: Words) -> Iterator[Block]:
        """Text boxes and notes follow the paragraph that they are anchored in."""
        for drawing in gathered.drawings:
            for box in _outermost(drawing, "txbxContent"):
                yield from self._blocks(box)
            yield from map(Paragraph, self._part.diagram_lines(drawing))
        for mark, note in gathered.notes:
            yield Paragraph(f"{mark} {plain_text(self._blocks(note))}")

    def _table(self, table: Element) -> list[Block]:
        rows: list[list[Span]] = []
        merging: dict[int, tuple[list[Span], int]] = {}
        header_rows = 0
        for row in _outermost(table, "tr"):
            properties = row.find(W + "trPr")
            if value(properties, "del"):
                self._removed += removals([" ".join(map(words, row))], DELETED)
                continue
            header_rows += is_on(value(properties, "tblHeader")) and header_rows == len(rows)
            rows.append(self._row(row, int(value(properties, "gridBefore") or 0), merging))
        return table_blocks(rows, header_rows=header_rows)

    def _row(self, row: Element, column: int, merging: dict[int, tuple[list[Span], int]]) -> list[Span]:
        """`merging` says, for each column, where the cell is that a vertical merge would lengthen."""
        spans = [Span([], columns=column)] if column else []
        for cell in _outermost(row, "tc"):
            properties = cell.find(W + "tcPr")
            span = Span(list(self._blocks(cell)), columns=int(value(properties, "gridSpan") or 1))
            if value(properties, "vMerge") not in (None, "restart") and column in merging:
                above, place = merging[column]
                above[place] = replace(above[place], rows=above[place].rows + 1)
            else:
                merging[column] = (spans, len(spans))
                spans.append(span)
            column += span.columns
        return spans


def _outermost(parent: Element, *names: str) -> Iterator[Element]:
    """Looks through content controls and other wrappers."""
    for child in parent:
        if tag(child) in names:
            yield child
        else:
            yield from _outermost(child, *names)


def _tidy_line(text: str) -> str:
    """The first tab stays, as the sign that what comes before it is a label."""
    return "\t".join(filter(None, map(tidy, text.strip().split("\t", 1))))


def _is_dotted(label: str) -> bool:
    return "." in label.strip(". \t") or label.startswith("第")
