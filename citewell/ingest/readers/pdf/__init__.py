"""Reads a PDF a page at a time, keeping only the placed text of each, and sends scanned pages to OCR."""

from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from citewell.ingest import limits
from citewell.ingest.blocks import Reading, Removal
from citewell.ingest.readers import ocr
from citewell.ingest.readers.common import UNREAD_PAGE, has_ocr, password_protected, removals
from citewell.ingest.readers.layout import read_pages
from citewell.ingest.readers.layout.geometry import Box, Page, bounds
from citewell.ingest.readers.layout.pieces import pieces_of
from citewell.ingest.readers.layout.ruled import items_of
from citewell.ingest.readers.pdf.characters import PageCharacters, characters_of
from citewell.ingest.readers.pdf.drawings import Drawings, drawings_of

# A scan may carry a line of real text, such as a page number or the scanner's name.
_STAMP_CHARACTERS = 50
_CAPTION_CHARACTERS = 300
_INSIDE_MARGINS = 0.78
_LARGE_PICTURE = 0.3
_OUTLINED_TEXT_CURVES = 3_000
# PDFium keeps every object that it has parsed until the file is closed.
_PAGES_PER_OPENING = 200


def read(path: Path) -> Reading:
    with closing(_open(path)) as document:
        count = len(document)
    limits.PAGES.check(count)
    pages: dict[int, Page] = {}
    scanned: list[int] = []
    removed: list[Removal] = []
    for first in range(0, count, _PAGES_PER_OPENING):
        with closing(_open(path)) as document:
            for index in range(first, min(first + _PAGES_PER_OPENING, count)):
                with closing(document[index]) as source:
                    if page := _typeset_page(source, index + 1, removed):
                        pages[index] = page
                    else:
                        scanned.append(index)
    # A cover or a diagram must not cost a typed document its place; a scan fails, and says what to install.
    if len(scanned) < sum(bool(page.items) for page in pages.values()) and not has_ocr():
        removed += [Removal(f"(page {index + 1})", UNREAD_PAGE) for index in scanned]
    else:
        limits.SCANNED_PAGES.check(len(scanned))
        pages |= {index: _scanned_page(path, index, removed) for index in scanned}
    return read_pages([pages[index] for index in sorted(pages)], removed)


def _open(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise password_protected() from error
        raise


def _typeset_page(source: pdfium.PdfPage, number: int, removed: list[Removal]) -> Page | None:
    """None if the page's words can only be had from its picture."""
    left, bottom, right, top = source.get_bbox()
    box = Box(left, -top, right, -bottom)
    drawings = drawings_of(source)
    characters = characters_of(source, box)
    if _is_scan(characters, drawings, box):
        return None
    if characters.count < _CAPTION_CHARACTERS and drawings.picture_area > _LARGE_PICTURE * box.width * box.height:
        removed.append(Removal(f"(page {number})", "large picture; any words in it are not read"))
    for reason, letters in characters.left_out.items():
        removed += removals(["".join(letters)], reason)
    quarters = max(characters.turned, key=lambda quarters: len(characters.turned[quarters]), default=0)
    level = characters.turned.pop(quarters, [])
    sideways = [piece.turn(quarters - way) for way, texts in characters.turned.items() for piece in pieces_of(texts)]
    box.turn(quarters)
    body = Box(*bounds(level or [box]))
    for piece in sideways:
        if body.left < piece.centre < body.right or abs(piece.centre - box.centre) < _INSIDE_MARGINS * box.width / 2:
            level.append(piece)
        else:
            removed.append(Removal(piece.text, "rotated margin text"))
    return Page(number, box, items_of(level, [rule.turn(quarters) for rule in drawings.rules], box))


def _is_scan(characters: PageCharacters, drawings: Drawings, box: Box) -> bool:
    count = characters.count
    if characters.unmapped > max(count / 2, _STAMP_CHARACTERS):
        return True
    covered = drawings.picture_area / (box.width * box.height or 1)
    if count == 0:
        return covered > _LARGE_PICTURE or drawings.curves > _OUTLINED_TEXT_CURVES
    return count < _STAMP_CHARACTERS and covered > 0.55


def _scanned_page(path: Path, index: int, removed: list[Removal]) -> Page:
    with closing(_open(path)) as document:
        source = document[index]
        picture = source.render(scale=ocr.PIXELS / max(source.get_size())).to_pil()
        return ocr.read_page(picture, index + 1, removed)
