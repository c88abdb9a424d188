"""The zip of XML parts that Word, PowerPoint and Excel files share (ECMA-376, part 2)."""

import posixpath
from typing import TypeAlias
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

Element: TypeAlias = etree._Element

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
# "Strict" files differ from ordinary ones, for our purposes, by these namespaces alone.
_STRICT = {
    b"purl.oclc.org/ooxml/wordprocessingml/main": b"schemas.openxmlformats.org/wordprocessingml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/relationships": (
        b"schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
}


class Part:
    """One file in the archive. `Part(archive)` is the package itself, from which all others are reached."""

    def __init__(self, archive: ZipFile, name: str = "") -> None:
        self.archive = archive
        self.name = name
        self._links: dict[str, tuple[str, str]] | None = None

    @classmethod
    def main(cls, archive: ZipFile) -> "Part":
        return cls(archive).related("officeDocument")[0]

    def xml(self) -> Element:
        """The part's tree, without the second copy of each drawing that is kept for older programs."""
        data = self.archive.read(self.name)
        for strict, ordinary in _STRICT.items():
            data = data.replace(strict, ordinary)
        root = etree.fromstring(data, _PARSER)
        etree.strip_elements(root, "{*}Fallback")
        return root

    def related(self, kind: str) -> list["Part"]:
        return [Part(self.archive, name) for its_kind, name in self._relationships().values() if its_kind == kind]

    def linked(self, source: Element, attribute: str = "id") -> "Part":
        return self.by_id(source.get(RELATIONSHIP + attribute, ""))

    def by_id(self, link: str) -> "Part":
        return Part(self.archive, self._relationships()[link][1])

    def diagram_lines(self, holder: Element) -> list[str]:
        """SmartArt keeps its words in a part of their own."""
        diagrams = (self.linked(link, "dm").xml() for link in holder.iter("{*}relIds"))
        return [text for diagram in diagrams for line in diagram.iter("{*}p") if (text := words(line))]

    def _relationships(self) -> dict[str, tuple[str, str]]:
        if self._links is None:
            folder, name = posixpath.split(self.name)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            self._links = {}
            for link in Part(self.archive, listing).xml() if listing in self.archive.NameToInfo else ():
                target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
                if target in self.archive.NameToInfo:
                    self._links[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], target)
        return self._links


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def words(element: Element) -> str:
    return "".join(node.text or "" for node in element.iter("{*}t", "{*}delText"))
