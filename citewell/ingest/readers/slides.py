"""Reads PPTX: each slide is a page, under its title."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from citewell.ingest import limits
from citewell.ingest.blocks import Block, Heading, Paragraph, Reading
from citewell.ingest.readers.common import BULLET, looks_like_heading, plain_text, raised, removals, tidy
from citewell.ingest.readers.grid import Span, table_blocks
from citewell.ingest.readers.numerals import spell
from citewell.ingest.readers.package import Element, Part, tag, words

_FURNITURE = {"ftr": "running footer", "hdr": "running header", "dt": "running footer", "sldNum": "page number"}
_NUMERALS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circleNum": "decimalEnclosedCircle",
    "ea1": "chineseCounting",
}
_PUNCTUATION = {"ParenBoth": "({}) ", "ParenR": "{}) ", "Plain": "{} "}
_TRUE = ("1", "true")
_LINE_HEIGHT = 180_000  # Half a centimetre, in the units of DrawingML.


def read(path: Path) -> Reading:
    reading = Reading([])
    with ZipFile(path) as archive:
        deck = Part.main(archive)
        slides = deck.xml().findall("{*}sldIdLst/{*}sldId")
        limits.PAGES.check(len(slides))
        for page, link in enumerate(slides, start=1):
            _read_slide(deck.linked(link), page, reading)
    reading.removed = list(dict.fromkeys(reading.removed))
    return reading


def _read_slide(part: Part, page: int, reading: Reading) -> None:
    slide = part.xml()
    reading.removed += removals(_apply_type_styles(slide), "struck out")
    titles: list[str] = []
    body: list[Block] = []
    for shape in _shapes(slide.find("{*}cSld/{*}spTree")):
        blocks = list(_shape_blocks(part, shape, page))
        role = _role(shape)
        if slide.get("show") in ("0", "false") or any(map(_is_hidden, (shape, *shape.iterancestors()))):
            reading.removed += removals([plain_text(blocks)], "hidden text")
        elif role in _FURNITURE:
            reading.removed += removals([plain_text(blocks)], _FURNITURE[role])
        elif role in ("title", "ctrTitle"):
            titles += plain_text(blocks).splitlines()
        else:
            body += blocks
    if page == 1 and titles:
        reading.title = " ".join(titles)
    reading.blocks += [Heading(" ".join(titles), 1, page), *body] if titles else _titled_by_first_line(body)
    reading.removed += removals(_speaker_notes(part), "speaker notes")
    comments = (node for comments in part.related("comments") for node in comments.xml().iter("{*}text", "{*}t"))
    reading.removed += removals((node.text or "" for node in comments), "comment")


def _apply_type_styles(slide: Element) -> Iterator[str]:
    """Raises superscripts, and takes out and yields what is struck through."""
    for style in slide.iterfind(".//{*}r/{*}rPr"):
        for text in style.itersiblings("{*}t"):
            if style.get("strike", "noStrike") != "noStrike":
                yield words(text)
                text.text = ""
            elif not style.get("baseline", "0").startswith(("0", "-")):
                text.text = raised(words(text))


def _titled_by_first_line(body: list[Block]) -> list[Block]:
    """Many decks use a plain text box for the title."""
    if len(body) > 1 and isinstance(first := body[0], Paragraph) and looks_like_heading(first.text):
        return [Heading(first.text.replace("\n", " "), 1, first.page), *body[1:]]
    return body


def _shapes(group: Element | None) -> Iterator[Element]:
    """Top to bottom, since the file's own order is the order of stacking."""
    for shape in sorted([] if group is None else group, key=_position):
        if tag(shape) in ("grpSp", "AlternateContent", "Choice"):
            yield from _shapes(shape)
        elif tag(shape) in ("sp", "graphicFrame"):
            yield shape


def _position(shape: Element) -> tuple[int, int]:
    """A placeholder that takes its place from the layout has none of its own, and comes first."""
    offset = shape.find(".//{*}xfrm/{*}off")
    return (-1, -1) if offset is None else (int(offset.get("y", 0)) // _LINE_HEIGHT, int(offset.get("x", 0)))


def _is_hidden(shape: Element) -> bool:
    return any(properties.get("hidden") in _TRUE for properties in shape.iterfind("*/{*}cNvPr"))


def _role(shape: Element) -> str | None:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return None if placeholder is None else placeholder.get("type")


def _shape_blocks(part: Part, shape: Element, page: int) -> Iterator[Block]:
    if (table := shape.find(".//{*}tbl")) is not None:
        rows = [list(_spans(row, page)) for row in table.iter("{*}tr")]
        yield from table_blocks(rows, page=page)
    else:
        yield from (Paragraph(line, page) for line in (*_lines(shape), *part.diagram_lines(shape)))


def _spans(row: Element, page: int) -> Iterator[Span]:
    for cell in row.iter("{*}tc"):
        if cell.get("hMerge") not in _TRUE and cell.get("vMerge") not in _TRUE:
            blocks: list[Block] = [Paragraph(line, page) for line in _lines(cell)]
            yield Span(blocks, int(cell.get("rowSpan", 1)), int(cell.get("gridSpan", 1)))


def _lines(holder: Element) -> Iterator[str]:
    counters: dict[int, Iterator[int]] = {}
    for paragraph in holder.iter("{*}p"):
        pieces = ("\n" if tag(node) == "br" else node.text or "" for node in paragraph.iter("{*}t", "{*}br"))
        if text := tidy("".join(pieces)):
            yield _label(paragraph, counters) + text


def _label(paragraph: Element, counters: dict[int, Iterator[int]]) -> str:
    properties = paragraph.find("{*}pPr")
    depth = 0 if properties is None else int(properties.get("lvl", 0))
    numbered = paragraph.find("{*}pPr/{*}buAutoNum")
    for ended in [other for other in counters if other > depth or (other == depth and numbered is None)]:
        del counters[ended]
    if numbered is None:
        return "" if paragraph.find("{*}pPr/{*}buChar") is None else f"{BULLET} "
    scheme = numbered.get("type", "")
    number = next(counters.setdefault(depth, count(int(numbered.get("startAt", 1)))))
    numerals = next((name for prefix, name in _NUMERALS.items() if scheme.startswith(prefix)), "decimal")
    template = next((shape for suffix, shape in _PUNCTUATION.items() if scheme.endswith(suffix)), "{}. ")
    return template.format(spell(number, numerals))


def _speaker_notes(slide: Part) -> list[str]:
    shapes = (shape for notes in slide.related("notesSlide") for shape in notes.xml().iter("{*}sp"))
    return [line for shape in shapes if _role(shape) == "body" for line in _lines(shape)]
