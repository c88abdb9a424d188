"""Reads a web page as a browser would show it, less the site around it."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml.html import HtmlElement, HTMLParser, document_fromstring

from citewell.errors import TooLargeError
from citewell.ingest.blocks import Block, Paragraph, Reading
from citewell.ingest.readers.common import BULLET, raised, text_block, tidy
from citewell.ingest.readers.decoding import decode_as_declared
from citewell.ingest.readers.grid import Span, table_blocks
from citewell.ingest.readers.html.boilerplate import strip_boilerplate
from citewell.ingest.readers.numerals import spell_like
from citewell.text.folding import HAN

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "tr", "ul"),
}
_LONGEST_LISTING = 4_000
_SOURCE_WRAP = re.compile(rf"(?<=[{HAN}，。；：、])[ \t]*\n\s*(?=[{HAN}])")


def read(path: Path) -> Reading:
    return read_html(decode_as_declared(path.read_bytes()))


def read_html(markup: str) -> Reading:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows the closing tags too.
    page = document_fromstring(re.sub(r"(?i)</(?:body|html)>", "", markup).encode() + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise TooLargeError("The page's tags nest too deeply.", "Save it again from a browser.")
    content, removed = strip_boilerplate(page.body if page.body is not None else page)
    headings = [tidy(heading.text_content()) for heading in content.iter("h1")]
    title = headings[0] if len(headings) == 1 else tidy(page.findtext("head/title") or "")
    return Reading(list(_blocks(content)), removed, " ".join(title.split()) or None)


def _blocks(element: HtmlElement, label: str = "") -> Iterator[Block]:
    """`label` is a list item's bullet or number, which goes before the first text in it."""
    if element.tag == "table":
        yield from _table(element)
    elif element.tag == "pre":
        yield from _preformatted(element)
    else:
        labels = _labels(element)
        for part in _parts(element):
            if isinstance(part, HtmlElement):
                blocks = list(_blocks(part, labels.get(part, label)))
            else:
                blocks = _text_blocks(part, label, element)
            yield from blocks
            label = "" if blocks else label


def _parts(element: HtmlElement) -> Iterator[HtmlElement | list[tuple[str, bool]]]:
    """Child blocks, and between them each stretch of text as pieces that are bold or not."""
    pieces: list[tuple[str, bool]] = []
    for found in _walk(element, bold=element.tag in ("dt", "summary")):
        if isinstance(found, HtmlElement):
            yield from (pieces, found)
            pieces = []
        else:
            pieces.append(found)
    yield pieces


def _walk(element: HtmlElement, *, bold: bool) -> Iterator[HtmlElement | tuple[str, bool]]:
    yield _flowed(element.text), bold
    for child in element:
        if child.tag in _BLOCKS:
            yield child
        elif child.tag == "br":
            yield "\n", bold
        elif child.tag == "sup":
            yield raised(_flowed(child.text_content())), bold
        else:
            yield from _walk(child, bold=bold or child.tag in ("b", "strong"))
        yield _flowed(child.tail), bold


def _flowed(text: str | None) -> str:
    return _SOURCE_WRAP.sub("", text or "").replace("\n", " ")


def _text_blocks(pieces: list[tuple[str, bool]], label: str, holder: HtmlElement) -> list[Block]:
    text = tidy("".join(text for text, _ in pieces))
    bold = all(bold for text, bold in pieces if text.strip())
    return [text_block(label + text, level=_HEADINGS.get(str(holder.tag)), bold=bold)] if text else []


def _preformatted(element: HtmlElement) -> list[Block]:
    """Code, unless the tag merely wraps a whole plain-text document."""
    for line_break in element.iter("br"):
        line_break.text = "\n"
    text = element.text_content().strip("\n")
    is_prose = element.find("code") is None and len(text) > _LONGEST_LISTING
    return [Paragraph(text, hard_wrapped=is_prose, verbatim=not is_prose)] if text.strip() else []


def _labels(element: HtmlElement) -> dict[HtmlElement, str]:
    if element.tag != "ol" or "none" in element.get("style", ""):
        return dict.fromkeys(element.findall("li"), f"{BULLET} " if element.tag == "ul" else "")
    labels, number = {}, _number(element, "start", 1) - 1
    for item in element.findall("li"):
        number = _number(item, "value", number + 1)
        labels[item] = f"{spell_like(number, element.get('type') or '1')}. "
    return labels


def _number(element: HtmlElement, attribute: str, default: int) -> int:
    digits = re.match(r"\s*(\d{1,6})", element.get(attribute, ""))
    return int(digits[1]) if digits else default


def _table(table: HtmlElement) -> Iterator[Block]:
    rows = [cells for row in _own(table, "tr") if (cells := list(_own(row, "td", "th")))]
    spans = [
        [
            Span(list(_blocks(cell)), _number(cell, "rowspan", 1) or len(rows), _number(cell, "colspan", 1))
            for cell in row
        ]
        for row in rows
    ]
    is_header = [all(cell.tag == "th" or cell.xpath("parent::tr/parent::thead") for cell in row) for row in rows]
    positions_text = table.get("role") == "presentation" or bool(table.xpath(".//h1 | .//h2"))
    for row in list(_own(table, "tr")):
        row.drop_tree()
    table.tag = "div"
    yield from _blocks(table)  # Its caption, and any text that strayed outside the rows.
    if positions_text:
        yield from (block for row in spans for span in row for block in span.blocks)
    else:
        yield from table_blocks(spans, header_rows=[*is_header, False].index(False))


def _own(parent: HtmlElement, *tags: str) -> Iterator[HtmlElement]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag != "table":
            yield from _own(child, *tags)
