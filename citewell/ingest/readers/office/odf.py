"""Retouches OpenDocument text. anydoc miscounts lists that resume at a deeper level, so labels are typed in here."""

import io
from zipfile import ZipFile

from lxml import etree

from citewell.ingest.readers.common import BULLET
from citewell.ingest.readers.numerals import spell
from citewell.ingest.readers.package import Element, Part, tag

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# OpenDocument names a format by how it starts counting.
_FORMATS = {
    "": "none",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "一": "chineseCounting",
    "壹": "chineseLegalSimplified",
    "甲": "ideographTraditional",
    "子": "ideographZodiac",
    "①": "decimalEnclosedCircle",
}

Levels = dict[int, Element]
Counters = dict[int, int]


def retouched_odt(data: bytes) -> bytes:
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        trees = {name: Part(source, name).xml() for name in ("styles.xml", "content.xml") if name in source.NameToInfo}
        _type_labels(list(trees.values()))
        for name, tree in trees.items():
            for properties in tree.iterfind(f".//{_STYLE}text-properties[@{_TEXT}display='none']"):
                properties.set(f"{_STYLE}text-line-through-style", "solid")
            target.writestr(name, etree.tostring(tree))
        for other in source.namelist():
            if other not in trees and not other.startswith("Pictures/"):
                target.writestr(other, source.read(other))
    return copy.getvalue()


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
    formats = {d: _FORMATS.get(levels[d].get(f"{_STYLE}num-format", "")[:1], "decimal") for d in shown if d in levels}
    numbers = ".".join(filter(None, (spell(counters[d], number_format) for d, number_format in formats.items())))
    return level.get(f"{_STYLE}num-prefix", "") + numbers + level.get(f"{_STYLE}num-suffix", "")
