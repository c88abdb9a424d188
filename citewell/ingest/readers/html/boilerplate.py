"""Takes out of a web page what is not its content, and says what it took."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import HIDING_STYLE, removals

_NAVIGATION = "web navigation"
_CODE = ("script", "style", "template", "noscript", "svg", "iframe", "object")
_CONTROLS = {"nav", "select", "input", "dialog"}
_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "toolbar", "dialog", "doc-toc"}
_NAMES = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|navheader|navfooter|menu|sidebar|breadcrumbs?|crumbs?|toc|footer|cookies?"
    r"|share|social|pagination|pager|toolbar|topbar|skip|editsection|headerlink|noprint|sr-only|advert|ads)(?:$|[\s_-])"
)
_FOLDED = re.compile(r"tab(?!le)|panel|accordion|collaps|answer|faq|toggle")
_BOXES = {"div", "ul", "ol", "dl", "aside", "section", "header", "footer", "p", "table", "td"}
_MAIN = "//main | //*[@role='main']"


def strip_boilerplate(body: HtmlElement) -> tuple[HtmlElement, list[Removal]]:
    """The element that holds the content, and what was removed from in and around it."""
    removed = []
    for struck in list(body.iter("del", "s", "strike")):
        removed += removals([_spaced_text(struck)], "struck out")
        struck.drop_tree()
    for code in list(body.iter(*_CODE)):
        removed += removals([code.text_content()[:200]], "script or style")
        code.drop_tree()
    content = max(body.xpath(_MAIN), key=_length, default=body)
    if content is not body and _length(content) > 0.2 * (_length(body) - _linked_length(body)):
        content.drop_tree()
        content.tail = None
        removed += removals([_spaced_text(body)], _NAVIGATION)
    else:
        content = body
    prose = _length(content) - _linked_length(content)
    for element, reason in list(_unwanted(content, prose)):
        removed += removals([_spaced_text(element)], reason)
        element.drop_tree()
    return content, list(dict.fromkeys(removed))


def _unwanted(parent: HtmlElement, prose: int) -> Iterator[tuple[HtmlElement, str]]:
    for element in parent:
        reason = _reason(element)
        # Themes put names such as "has-sidebar" on the very element that wraps the content.
        if reason and _length(element) - _linked_length(element) <= prose / 2:
            yield element, reason
        else:
            yield from _unwanted(element, prose)


def _reason(element: HtmlElement) -> str | None:
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    if element.get("hidden") is not None or HIDING_STYLE.search(element.get("style", "")):
        # A closed tab or a folded answer is content that one click would show.
        return None if _FOLDED.search(f"{names} {element.get('role')}") else "hidden text"
    if element.tag in _CONTROLS or element.get("role") in _ROLES:
        return _NAVIGATION
    if element.tag in ("header", "footer") and not element.xpath("ancestor::article | ancestor::section | .//h1"):
        return _NAVIGATION
    if _NAMES.search(names) and not _is_titled_section(element):
        return _NAVIGATION
    return _NAVIGATION if element.tag in _BOXES and _is_link_list(element) else None


def _is_titled_section(element: HtmlElement) -> bool:
    """An id is often made from a heading, and "social-media" is then a part of the policy."""
    if element.tag in ("h1", "h2", "h3", "h4", "h5", "h6") or element.xpath("parent::h1 | parent::h2 | parent::h3"):
        return element.tag != "a" and "edit" not in element.get("class", "")
    titled = bool(element.xpath("h1 | h2 | h3 | h4")) and _linked_length(element) < 0.3 * _length(element)
    return titled and not _NAMES.search(element.get("class", "").lower())


def _is_link_list(element: HtmlElement) -> bool:
    """Links and little else, unless prose leads into them."""
    if len(element.findall(".//a[@href]")) < 3 or _linked_length(element) <= 0.85 * _length(element):
        return False
    lead = element.xpath("ancestor-or-self::*[preceding-sibling::*][1]/preceding-sibling::*[1][self::p]")
    is_cell = bool(element.xpath("ancestor-or-self::table[1]//th"))
    return not is_cell and not (
        lead
        and lead[0].text_content().rstrip().endswith((":", "：", ".", "。"))
        and element.xpath(".//a[not(starts-with(@href, '#'))]")
    )


def _length(element: HtmlElement) -> int:
    return sum(map(str.isalnum, element.text_content()))


def _linked_length(element: HtmlElement) -> int:
    return sum(map(_length, element.findall(".//a[@href]")))


def _spaced_text(element: HtmlElement) -> str:
    return " ".join(" ".join(element.itertext()).split())
