"""Counts out Word's automatic numbers, which a file stores only as rules (ECMA-376, 17.9)."""

import re

from citewell.ingest.readers.common import BULLET
from citewell.ingest.readers.numerals import spell
from citewell.ingest.readers.package import Element
from citewell.ingest.readers.word.styles import Styles, W, first_value, is_on, value

_PLACEHOLDER = re.compile(r"%([1-9])")
_SYMBOL_FONT = re.compile("[\ue000-\uf8ff]")


class Numbering:
    def __init__(self, roots: list[Element], styles: Styles) -> None:
        self._styles = styles
        self._definitions = {e.get(W + "abstractNumId"): e for root in roots for e in root.iter(W + "abstractNum")}
        self._lists = {e.get(W + "numId"): e for root in roots for e in root.iter(W + "num")}
        self._shared = {value(e, "styleLink"): e for e in self._definitions.values()}
        # Lists that share a definition share its counters, until one of them orders a restart.
        self._counters: dict[Element, dict[int, int]] = {}
        self._restarts = {
            (list_id, _depth(override)): int(start)
            for list_id, instance in self._lists.items()
            for override in instance.iter(W + "lvlOverride")
            if (start := value(override, "startOverride"))
        }

    def next_label(self, properties: Element | None) -> str:
        """Counts a paragraph and returns what Word prints before it; empty if it is in no list."""
        marks = [found.find(W + "numPr") for found in self._styles.of_paragraph(properties)]
        list_id = first_value(marks, "numId")
        if (definition := self._definition(list_id)) is None:
            return ""
        levels = {
            _depth(level): level for level in (*definition.iter(W + "lvl"), *self._lists[list_id].iter(W + "lvl"))
        }
        depth = self._depth_of(properties, marks, levels)
        if depth not in levels:
            return ""
        counters = self._counters.setdefault(definition, {})
        _advance(counters, levels, depth)
        counters[depth] = self._restarts.pop((list_id, depth), counters[depth])
        return _label(counters, levels, depth)

    def _definition(self, list_id: str | None) -> Element | None:
        definition = self._definitions.get(value(self._lists.get(list_id), "abstractNumId"))
        borrowed = value(definition, "numStyleLink")
        return self._shared.get(borrowed, definition) if borrowed else definition

    def _depth_of(self, properties: Element | None, marks: list[Element | None], levels: dict[int, Element]) -> int:
        """A paragraph's own depth wins; else the level that names its style does."""
        own = value(None if properties is None else properties.find(W + "numPr"), "ilvl")
        if own is not None:
            return int(own)
        by_style = {value(level, "pStyle"): depth for depth, level in levels.items()}
        named = (by_style[style] for style in self._styles.lineage(value(properties, "pStyle")) if style in by_style)
        return next(named, int(first_value(marks, "ilvl") or 0))


def _depth(level: Element) -> int:
    return int(level.get(W + "ilvl", 0))


def _start(level: Element | None) -> int:
    return int(value(level, "start") or 0)


def _advance(counters: dict[int, int], levels: dict[int, Element], depth: int) -> None:
    counters[depth] = counters[depth] + 1 if depth in counters else _start(levels[depth])
    for other, level in levels.items():
        if other < depth:
            counters.setdefault(other, _start(level))
        elif other > depth and depth < int(value(level, "lvlRestart") or other):
            counters.pop(other, None)


def _label(counters: dict[int, int], levels: dict[int, Element], depth: int) -> str:
    level = levels[depth]
    template = value(level, "lvlText") or ""
    if value(level, "numFmt") == "bullet" or _SYMBOL_FONT.search(template):
        return f"{BULLET} " if template.strip() else ""

    def number(placeholder: re.Match[str]) -> str:
        shown = int(placeholder[1]) - 1
        number_format = value(levels.get(shown), "numFmt") or "decimal"
        if is_on(value(level, "isLgl")) and number_format != "decimalZero":
            number_format = "decimal"
        return spell(counters.get(shown, _start(levels.get(shown))), number_format)

    label = _PLACEHOLDER.sub(number, template).strip()
    return label if label.endswith(("、", "）")) else f"{label}\t"
