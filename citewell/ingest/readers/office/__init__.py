"""Reads DOC, PPT, RTF, OpenDocument and EPUB through anydoc, which works on this machine alone."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import anydoc

from citewell.errors import TooLargeError
from citewell.ingest.blocks import Block, Heading, Paragraph, Reading, Removal
from citewell.ingest.readers.common import BULLET, password_protected, plain_text, raised, removals, text_block, tidy
from citewell.ingest.readers.grid import Span, table_blocks
from citewell.ingest.readers.numerals import spell
from citewell.ingest.readers.office.doc import retouched_doc
from citewell.ingest.readers.office.epub import retouched_epub
from citewell.ingest.readers.office.odf import retouched_odf
from citewell.ingest.readers.office.ppt import retouched_ppt
from citewell.ingest.readers.office.retouch import retouched_rtf, spelled

_NUMERALS = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}


def read(path: Path) -> Reading:
    data = path.read_bytes()
    file_format = anydoc.format_from_bytes(data)
    data, removed = _retouched(data, file_format)
    try:
        document = anydoc.to_document(data)
    except anydoc.EncryptedError as error:
        raise password_protected() from error
    except anydoc.ResourceLimitError as error:
        raise TooLargeError(f"The file is over the limit {error.limit}.", "Split it into smaller files.") from error
    converter = _Converter(document, italic_is_raised=file_format in ("doc", "rtf"))
    blocks: list[Block] = []
    for source in document.blocks:
        if file_format in ("ppt", "odp") and source.kind == "block_quote":  # How anydoc gives a slide's notes.
            removed += removals([plain_text(converter.blocks([source]))], "speaker notes")
        else:
            blocks += converter.blocks([source])
    removed += removals(converter.unseen, "hidden, deleted or struck out")
    removed += removals(converter.contents, "table of contents")
    # A workbook's headings are its tabs, which do not name the whole.
    has_tabs = file_format == "ods" and any(isinstance(block, Heading) for block in blocks)
    return Reading(blocks, removed, path.stem if has_tabs else None)


def _retouched(data: bytes, file_format: str | None) -> tuple[bytes, list[Removal]]:
    match file_format:
        case "doc":
            return retouched_doc(data)
        case "ppt":
            return retouched_ppt(data)
        case "rtf":
            return retouched_rtf(data), []
        case "odt" | "ods" | "odp":
            return retouched_odf(data, has_numbering=file_format == "odt")
        case "epub":
            return retouched_epub(data)
    return data, []


class _Converter:
    def __init__(self, document: anydoc.Document, *, italic_is_raised: bool) -> None:
        self._italic_is_raised = italic_is_raised
        self._notes = {note.id: (raised(str(number)), note) for number, note in enumerate(document.notes, start=1)}
        self.unseen: list[str] = []
        self.contents: list[str] = []

    def blocks(self, sources: Iterable[anydoc.Block], label: str = "") -> Iterator[Block]:
        for source in sources:
            if source.list is not None:
                yield from self._list(source.list)
            elif source.table is not None:
                yield from table_blocks([list(self._spans(row)) for row in source.table.grid])
            elif source.blocks is not None:
                yield from self.blocks(source.blocks, label)
            elif source.text:
                yield Paragraph(source.text, verbatim=True)
            else:
                yield from self._paragraph(source, label)
            label = ""

    def _paragraph(self, source: anydoc.Block, label: str) -> Iterator[Block]:
        inlines = list(_flattened(source.content or []))
        self.unseen.append("".join(inline.text or "" for inline in inlines if _is_struck(inline)))
        inlines = [inline for inline in inlines if not _is_struck(inline)]
        text = tidy("".join(map(self._text, inlines)))
        if text and (label or text[-1].isdigit()) and _only_points_inwards(source):
            self.contents.append(text)
        elif text:
            bold = all(inline.style.bold for inline in inlines if inline.style and (inline.text or "").strip())
            yield text_block(spelled(label + text), level=source.level, bold=bold)
        for mark, note in (self._notes.pop(inline.note_id) for inline in inlines if inline.note_id in self._notes):
            yield Paragraph(f"{mark} {plain_text(self.blocks(note.blocks))}")

    def _text(self, inline: anydoc.Inline) -> str:
        if inline.note_id in self._notes:
            return self._notes[inline.note_id][0]
        if inline.kind == "checkbox":
            return "☑" if inline.checked else "☐"
        if self._italic_is_raised and inline.style and inline.style.italic:
            return raised(inline.text or "")
        return "\n" if inline.kind == "line_break" else inline.text or ""

    def _list(self, source: anydoc.List) -> Iterator[Block]:
        for number, item in enumerate(source.items, start=source.start):
            counted = f"{spell(number, _NUMERALS.get(source.marker, 'decimal'))}."
            label = BULLET if source.marker == "bullet" else item.marker_label or counted
            yield from self.blocks(item.blocks, f"{label} ")

    def _spans(self, row: list[anydoc.CellSlot]) -> Iterator[Span]:
        for cell in (slot.cell for slot in row if slot.cell is not None):
            yield Span(list(self.blocks(cell.blocks)), cell.row_span, cell.col_span)


def _only_points_inwards(paragraph: anydoc.Block) -> bool:
    """Whether all its words are a link to another place in the document."""
    worded = [i for i in paragraph.content or [] if i.content or any(map(str.isalpha, i.text or ""))]
    targets = [inline.target.kind if inline.target else None for inline in worded]
    return paragraph.level is None and set(targets) == {"anchor"}


def _is_struck(inline: anydoc.Inline) -> bool:
    return inline.style is not None and inline.style.strike


def _flattened(inlines: Iterable[anydoc.Inline]) -> Iterator[anydoc.Inline]:
    for inline in inlines:
        yield from _flattened(inline.content) if inline.content is not None else [inline]
