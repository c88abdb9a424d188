"""Retouches OpenDocument files. anydoc prints what is hidden, and miscounts lists that resume at a deeper level."""

import io
import re
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

from lxml import etree

from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import BULLET, password_protected, raised, removals
from citewell.ingest.readers.numerals import spell_like
from citewell.ingest.readers.package import Element, Part, tag

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_SLIDES = "{urn:oasis:names:tc:opendocument:xmlns:presentation:1.0}"
_MANIFEST = "META-INF/manifest.xml"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_RAISED_POSITION = re.compile(r"super|[1-9]")

Levels = dict[int, Element]
Counters = dict[int, int]


def retouched_odf(data: bytes, *, has_numbering: bool) -> tuple[bytes, list[Removal]]:
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        if _MANIFEST in source.NameToInfo and b"encryption-data" in source.read(_MANIFEST):
            raise password_protected()
        trees = {name: Part(source, name).xml() for name in ("styles.xml", "content.xml") if name in source.NameToInfo}
        if has_numbering:
            _type_labels(list(trees.values()))
        _raise_superscripts(list(trees.values()))
        removed = _empty_unseen(trees["content.xml"])
        for name, tree in trees.items():
            for properties in tree.iterfind(f".//{_STYLE}text-properties[@{_TEXT}display='none']"):
                properties.set(f"{_STYLE}text-line-through-style", "solid")
            target.writestr(name, etree.tostring(tree))
        for other in source.namelist():
            if other not in trees and not other.startswith("Pictures/"):
                target.writestr(other, source.read(other))
    return copy.getvalue(), removed


def _raise_superscripts(trees: list[Element]) -> None:
    """A position is `super`, `sub` or a percentage. The content's own styles outrank those of the same name."""
    positions = {
        style.get(f"{_STYLE}name"): properties.get(f"{_STYLE}text-position", "")
        for tree in trees
        for style in tree.iter(f"{_STYLE}style")
        for properties in style.iter(f"{_STYLE}text-properties")
    }
    for span in trees[-1].iter(f"{_TEXT}span"):
        if span.text and _RAISED_POSITION.match(positions.get(span.get(f"{_TEXT}style-name"), "")):
            span.text = raised(span.text)


def _empty_unseen(content: Element) -> list[Removal]:
    unseen = {
        "comment": content.findall(".//{*}annotation"),
        "hidden sheet": _styled(content, f"{_TABLE}style-name", f"{_TABLE}display='false'"),
        "hidden column": [cell for table in content.iter(f"{_TABLE}table") for cell in _hidden_cells(table)],
        "hidden text": [
            *_styled(content, f"{_DRAWING}style-name", f"{_SLIDES}visibility='hidden'"),
            *content.iterfind(f".//{_TEXT}section[@{_TEXT}display='none']"),
            *content.iterfind(f".//{_TEXT}hidden-text[@{_TEXT}is-hidden='true']"),
        ],
    }
    removed = []
    for reason, elements in unseen.items():
        removed += removals((" ".join(map(str, element.itertext())) for element in elements), reason)
        for element in elements:
            # A cell keeps its place in the row, but not the value that its other attributes hold.
            extent = {name: value for name, value in element.items() if str(name).startswith(f"{_TABLE}number-")}
            element.clear(keep_tail=True)
            element.attrib.update(extent)
    return removed


def _styled(content: Element, attribute: str, setting: str) -> list[Element]:
    """The elements whose `attribute` names a style with this setting."""
    names = {style.get(f"{_STYLE}name") for style in content.iterfind(f".//{_STYLE}style/*[@{setting}]/..")}
    return [element for element in content.iterfind(f".//*[@{attribute}]") if element.get(attribute) in names]


def _hidden_cells(table: Element) -> Iterator[Element]:
    """Those that lie wholly in hidden columns."""
    columns = _with_columns(table.iter(f"{_TABLE}table-column"))
    hidden = [span for column, span in columns if column.get(f"{_TABLE}visibility") == "collapse"]
    for row in table.iter(f"{_TABLE}table-row") if hidden else ():
        for cell, span in _with_columns(row):
            reach = range(span.start, span.stop + int(cell.get(f"{_TABLE}number-columns-spanned", 1)) - 1)
            if sum(len(range(max(reach.start, h.start), min(reach.stop, h.stop))) for h in hidden) == len(reach):
                yield cell


def _with_columns(elements: Iterable[Element]) -> Iterator[tuple[Element, range]]:
    """One element stands for a run of like columns or cells."""
    span = range(0)
    for element in elements:
        span = range(span.stop, span.stop + int(element.get(f"{_TABLE}number-columns-repeated", 1)))
        yield element, span


def _type_labels(trees: list[Element]) -> None:
    content = trees[-1]
    etree.strip_elements(content, f"{_TEXT}tracked-changes")
    styles = {s.get(f"{_STYLE}name"): _levels(s) for tree in trees for s in tree.iter(f"{_TEXT}list-style")}
    outline = next((_levels(style) for tree in trees for style in tree.iter(f"{_TEXT}outline-style")), {})
    resumable: dict[str | None, Counters] = {}
    chapters: Counters = {}
    for element in list(content.iter(f"{_TEXT}list", f"{_TEXT}h")):
        if next(element.iterancestors(f"{_TEXT}list"), None) is not None:
            continue
        if tag(element) == "h":
            if element.get(f"{_TEXT}is-list-header") != "true":
                _type_label(element, int(element.get(f"{_TEXT}outline-level", 1)), outline, chapters)
            continue
        style = element.get(f"{_TEXT}style-name")
        resumed = style if element.get(f"{_TEXT}continue-numbering") == "true" else ""
        counters = resumable.get(element.get(f"{_TEXT}continue-list", resumed), {})
        resumable[style] = resumable[element.get(_XML_ID)] = counters
        _type_list(element, 1, styles.get(style, {}), counters)
    etree.strip_tags(content, f"{_TEXT}list", f"{_TEXT}list-item", f"{_TEXT}list-header")
    for tree in trees:
        etree.strip_elements(tree, f"{_TEXT}outline-style")


def _levels(style: Element) -> Levels:
    return {int(level.get(f"{_TEXT}level", 1)): level for level in style}


def _type_list(listing: Element, depth: int, levels: Levels, counters: Counters) -> None:
    for item in listing:
        if start := item.get(f"{_TEXT}start-value"):
            counters[depth] = int(start) - 1
        first = next((child for child in item if tag(child) in ("p", "h", "list")), None)
        if first is not None and tag(first) != "list" and tag(item) == "list-item":
            _type_label(first, depth, levels, counters)
        for inner in item.iterfind(f"{_TEXT}list"):
            _type_list(inner, depth + 1, levels, counters)


def _type_label(paragraph: Element, depth: int, levels: Levels, counters: Counters) -> None:
    for other, level in levels.items():
        start = int(level.get(f"{_TEXT}start-value", 1))
        if other > depth:
            counters.pop(other, None)
        else:
            counters[other] = counters[other] + (other == depth) if other in counters else start
    if depth in levels and "".join(map(str, paragraph.itertext())).strip():
        paragraph.text = f"{_label(depth, levels, counters)} {paragraph.text or ''}"


def _label(depth: int, levels: Levels, counters: Counters) -> str:
    level = levels[depth]
    if tag(level).endswith(("bullet", "image")):
        return BULLET
    shown = range(depth - int(level.get(f"{_TEXT}display-levels", 1)) + 1, depth + 1)
    spelled = (spell_like(counters[d], levels[d].get(f"{_STYLE}num-format", "")) for d in shown if d in levels)
    numbers = ".".join(filter(None, spelled))
    return level.get(f"{_STYLE}num-prefix", "") + numbers + level.get(f"{_STYLE}num-suffix", "")
