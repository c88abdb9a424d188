"""Takes from a PDF page what is drawn and not written: level and upright lines, and pictures."""

from collections.abc import Iterator
from ctypes import c_float, c_int
from dataclasses import dataclass, field
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from citewell.ingest.readers.layout.geometry import Box, bounds

_HAIRLINE = 0.02
_THICKEST_RULE = 3.0
_LONGEST_PATH = 4_000
_DEEPEST_FORM = 6

Point = tuple[float, float]


@dataclass(slots=True)
class Drawings:
    rules: list[Box] = field(default_factory=list)
    picture_area: float = 0
    curves: int = 0


def drawings_of(page: pdfium.PdfPage) -> Drawings:
    """Call this before reading the page's text, which it makes complete."""
    found = Drawings()
    objects = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw)))
    _gather(objects, pdfium.PdfMatrix(), found, _DEEPEST_FORM)
    return found


def _gather(objects: Iterator[raw.FPDF_PAGEOBJECT], outer: pdfium.PdfMatrix, found: Drawings, depth: int) -> None:
    for drawn in objects:
        kind = raw.FPDFPageObj_GetType(drawn)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            _give_width(drawn)
            continue
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(drawn, own)
        matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(drawn, matrix, found)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.picture_area += abs(matrix.a * matrix.d - matrix.b * matrix.c)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth:
            inner = (raw.FPDFFormObj_GetObject(drawn, index) for index in range(raw.FPDFFormObj_CountObjects(drawn)))
            _gather(inner, matrix, found, depth - 1)


def _give_width(text: raw.FPDF_PAGEOBJECT) -> None:
    """PDFium's text skips whatever has no width, such as a lone 无 in a font that is neither embedded nor installed."""
    left, right, other = c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(text, left, other, right, other)
    if right.value - left.value < _HAIRLINE:
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
        raw.FPDFPageObj_SetStrokeWidth(text, 1)
        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)  # Has it measured again.


def _add_path(path: raw.FPDF_PAGEOBJECT, matrix: pdfium.PdfMatrix, found: Drawings) -> None:
    """A rule is a stroke or a thin filled shape. Broad fills only shade cells, often a line of text at a time."""
    filled, stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    for outline in _outlines(path, matrix, found):
        corners = [Box(x, -y, x, -y) for x, y in outline]
        shapes = pairwise(corners) if stroked.value else [corners]
        boxes = (Box(*bounds(shape)) for shape in shapes)
        found.rules += [box for box in boxes if min(box.width, box.height) <= _THICKEST_RULE]


def _outlines(path: raw.FPDF_PAGEOBJECT, matrix: pdfium.PdfMatrix, found: Drawings) -> list[list[Point]]:
    """The straight stretches of a path."""
    outlines: list[list[Point]] = []
    x, y = c_float(), c_float()
    for index in range(min(raw.FPDFPath_CountSegments(path), _LONGEST_PATH)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        found.curves += kind == raw.FPDF_SEGMENT_BEZIERTO
        if kind != raw.FPDF_SEGMENT_LINETO or not outlines:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return [outline for outline in outlines if len(outline) > 1]
