"""Looks a property up as Word does: on the text itself, then along its chain of styles."""

import re
from collections.abc import Iterable, Iterator

from citewell.ingest.readers.package import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_HEADING_STYLE = re.compile(r"(?:heading|标题|標題) ?([1-9])")
_BODY_TEXT_LEVEL = 9


def value(parent: Element | None, name: str) -> str | None:
    """The `w:val` of a child; a bare switch such as `<w:b/>` is "true"."""
    child = None if parent is None else parent.find(W + name)
    return None if child is None else child.get(W + "val", "true")


def first_value(parents: Iterable[Element | None], name: str) -> str | None:
    return next((found for parent in parents if (found := value(parent, name)) is not None), None)


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


class Styles:
    def __init__(self, roots: list[Element]) -> None:
        self._styles = {style.get(W + "styleId"): style for root in roots for style in root.iter(W + "style")}
        self._inherited: dict[tuple[str | None, str], list[Element]] = {}

    def name(self, style_id: str | None) -> str:
        return (value(self._styles.get(style_id), "name") or "").lower()

    def lineage(self, style_id: str | None) -> Iterator[str]:
        seen = set()
        while style_id is not None and style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield style_id
            style_id = value(self._styles[style_id], "basedOn")

    def inherited(self, style_id: str | None, kind: str) -> list[Element]:
        """The `pPr` or `rPr` of a style and of its ancestors, nearest first."""
        if (style_id, kind) not in self._inherited:
            found = (self._styles[ancestor].find(W + kind) for ancestor in self.lineage(style_id))
            self._inherited[style_id, kind] = [properties for properties in found if properties is not None]
        return self._inherited[style_id, kind]

    def of_paragraph(self, own: Element | None) -> list[Element]:
        return [*([] if own is None else [own]), *self.inherited(value(own, "pStyle"), "pPr")]

    def of_run(self, own: Element | None, paragraph_style: str | None) -> list[Element | None]:
        return [own, *self.inherited(value(own, "rStyle"), "rPr"), *self.inherited(paragraph_style, "rPr")]

    def heading_level(self, own: Element | None) -> int | None:
        outline = first_value(self.of_paragraph(own), "outlineLvl")
        if outline is not None:
            return int(outline) + 1 if int(outline) < _BODY_TEXT_LEVEL else None
        named = _HEADING_STYLE.fullmatch(self.name(value(own, "pStyle")))
        return int(named[1]) if named else None
