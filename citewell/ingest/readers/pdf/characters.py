"""Takes each character from a PDF page, with its place, its type and the way that it runs."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, c_uint, create_string_buffer
from dataclasses import dataclass, field
from functools import lru_cache

import pypdfium2 as pdfium
from pypdfium2 import raw

from citewell.ingest.readers.common import BULLET, symbol
from citewell.ingest.readers.layout.geometry import Box, Text
from citewell.ingest.readers.layout.pieces import is_wide

_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|simhei|[-,]bd?$", re.IGNORECASE)
_OUTLINED = raw.FPDF_TEXTRENDERMODE_FILL_STROKE
_SPACES = {0x20, 0x0D, 0x0A, 0x09, 0xA0, 0x3000}
_LINE_END_HYPHENS = (0x02, 0xFFFE, 0xAD)
_MOST_SLANT = math.radians(10)
_WATERMARK_SIZE = 28


@dataclass(slots=True)
class PageCharacters:
    """`turned[n]` holds the text that reads level once the page is turned `n` quarters, placed as it then is."""

    turned: defaultdict[int, list[Text]] = field(default_factory=lambda: defaultdict(list))
    left_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    unmapped: int = 0

    @property
    def count(self) -> int:
        return sum(map(len, self.turned.values()))


@dataclass(frozen=True, slots=True)
class _Style:
    quarters: int
    baseline: float
    size: float
    bold: bool
    font: str
    is_watermark: bool
    is_unmapped: bool


def characters_of(page: pdfium.PdfPage, visible: Box) -> PageCharacters:
    found = PageCharacters()
    with closing(page.get_textpage()) as text_page:
        for character, style in _characters(text_page.raw):
            _place(character, style, visible, found)
    return found


def _characters(handle: raw.FPDF_TEXTPAGE) -> Iterator[tuple[Text, _Style]]:
    """A style is looked up once for each run of text, since that takes many calls."""
    rect = raw.FS_RECTF()
    run, style, before, space_at = None, None, " ", None
    for index in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in _SPACES:
            space_at = index if space_at is None else space_at
            continue
        drawn_by = raw.FPDFText_GetTextObject(handle, index)
        raw.FPDFText_GetLooseCharBox(handle, index, rect)
        if style is None or bytes(drawn_by) != run:
            run, style = bytes(drawn_by), _style(handle, index, drawn_by, rect)
        if 0xD800 <= code <= 0xDBFF:
            code = 0x10000 + ((code & 0x3FF) << 10) + (raw.FPDFText_GetUnicode(handle, index + 1) & 0x3FF)
        if letter := _letter(code, style.font):
            text = f" {letter}" if space_at is not None and _is_space(handle, space_at, before, letter) else letter
            yield Text(rect.left, -rect.top, rect.right, -rect.bottom, text, style.size, style.bold), style
            before, space_at = letter, None


def _is_space(handle: raw.FPDF_TEXTPAGE, index: int, before: str, after: str) -> bool:
    """PDFium adds spaces where it sees gaps, which is right between words and wrong in Chinese."""
    return not ((is_wide(before[-1]) or is_wide(after[0])) and raw.FPDFText_IsGenerated(handle, index) == 1)


def _place(character: Text, style: _Style, visible: Box, found: PageCharacters) -> None:
    found.unmapped += style.is_unmapped
    if style.is_watermark:
        found.left_out["watermark"].append(character.text)
    elif character.bottom < visible.top or character.top > visible.bottom:
        found.left_out["outside the page"].append(character.text)
    else:
        # Fonts state heights too freely to compare, so each character is one em tall on its baseline.
        character.turn(style.quarters)
        character.top, character.bottom = style.baseline - 0.8 * style.size, style.baseline + 0.2 * style.size
        found.turned[style.quarters].append(character)


@lru_cache(maxsize=20_000)
def _letter(code: int, font: str) -> str:
    if code in _LINE_END_HYPHENS:
        return "-"
    if code > 0x10FFFF or unicodedata.category(chr(code)) in ("Cc", "Cs", "Cf", "Zs"):
        return ""
    if 0xF000 <= code <= 0xF0FF:
        return symbol(font, code) or BULLET
    # Ligatures, and the radicals that some programs write in place of the characters that they look like.
    if 0xFB00 <= code <= 0xFB06 or 0x2F00 <= code <= 0x2FDF or 0xF900 <= code <= 0xFAFF:
        return unicodedata.normalize("NFKC", chr(code))
    return chr(code)


def _style(handle: raw.FPDF_TEXTPAGE, index: int, drawn_by: raw.FPDF_PAGEOBJECT, rect: raw.FS_RECTF) -> _Style:
    matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetCharOrigin(handle, index, x, y)
    size = raw.FPDFText_GetFontSize(handle, index)
    angle = math.atan2(matrix.b, matrix.a) + (math.pi if size < 0 else 0)
    quarters = round(angle / (math.pi / 2))
    size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    if size < 2:  # Bitmap fonts state no real size.
        size = max(rect.top - rect.bottom, rect.right - rect.left, 1)
    name = create_string_buffer(128)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    bold = bool(_BOLD_NAME.search(name.value)) or raw.FPDFTextObj_GetTextRenderMode(drawn_by) == _OUTLINED
    slanted = abs(angle - quarters * math.pi / 2) > _MOST_SLANT
    baseline = Box(x.value, -y.value, x.value, -y.value).turn(quarters).top
    font = name.value.decode("latin-1").rpartition("+")[2]
    is_unmapped = raw.FPDFText_HasUnicodeMapError(handle, index) == 1
    return _Style(quarters % 4, baseline, size, bold, font, slanted or _is_faint(handle, index, size), is_unmapped)


def _is_faint(handle: raw.FPDF_TEXTPAGE, index: int, size: float) -> bool:
    """Nearly transparent, or large and pale grey."""
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    raw.FPDFText_GetFillColor(handle, index, red, green, blue, alpha)
    pale = all(170 < part.value < 245 for part in (red, green, blue)) or 0 < alpha.value < 160
    return 0 < alpha.value < 80 or (pale and size >= _WATERMARK_SIZE)
