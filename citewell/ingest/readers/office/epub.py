"""Retouches an EPUB. Of the ways to hide text, anydoc heeds only `display: none`, and does not say what that hid."""

import io
from contextlib import suppress
from zipfile import ZipFile

from lxml import etree

from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import HIDING_STYLE, removals
from citewell.ingest.readers.package import Element

_PAGES = (".xhtml", ".html", ".htm", ".xml")
_LENIENT = etree.XMLParser(resolve_entities=False, recover=True)


def retouched_epub(data: bytes) -> tuple[bytes, list[Removal]]:
    copy, hidden = io.BytesIO(), []
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.lower().endswith(".css"):
                content = HIDING_STYLE.sub("display:none", content.decode("latin-1")).encode("latin-1")
            elif name.lower().endswith(_PAGES):
                with suppress(etree.XMLSyntaxError):
                    page = etree.fromstring(content, _LENIENT)
                    if page is not None and (texts := _hide(page)):
                        content = etree.tostring(page.getroottree())
                        hidden += texts
            target.writestr(name, content)
    return copy.getvalue(), removals(hidden, "hidden text")


def _hide(page: Element) -> list[str]:
    """The texts of the elements that are hidden, which are marked so that anydoc passes over them."""
    hidden = [e for e in page.iter("{*}*") if e.get("hidden") is not None or HIDING_STYLE.search(e.get("style", ""))]
    for element in hidden:
        element.set("style", "display:none")
    return ["".join(map(str, element.itertext())) for element in hidden]
