"""Markdown: its words without its markup."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from citewell.ingest import limits
from citewell.ingest.blocks import Heading, Paragraph, Reading, Removal, Row, Table
from citewell.ingest.readers.common import BOLD_HEADING_LEVEL, BULLET, HIDING_STYLE, looks_like_heading, raised, tidy
from citewell.ingest.readers.decoding import decode
from citewell.ingest.readers.html import read_html
from citewell.text.folding import HAN

_NESTING = limits.Limit(60, "levels of nested lists and quotations")
_OPTIONS = {"maxNesting": _NESTING.most + 2}
# Most paragraphs hold no markup, so the costly inline pass is run only on those that may.
_BLOCKS = MarkdownIt("commonmark", _OPTIONS).enable("table")
_BLOCKS.core.ruler.disable("inline")
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_MARKUP = re.compile(r"[*_`\[<&\\~]|  \n")

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n((?:#.*\n)*[\w-]+[ \t]*[:=].*\n(?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)"
)
_FRONT_TITLE = re.compile(r"^title[ \t]*[:=](.*)", re.IGNORECASE | re.MULTILINE)
_UNSPACED_HEADING = re.compile(rf"^(#{{1,6}})(?=[{HAN}])", re.MULTILINE)
_HEADING_ANCHOR = re.compile(r" \{#[\w-]+\}$")
_ALL_BOLD = re.compile(r"\*\*[^*\n]+\*\*|__[^_\n]+__")
_ANCHOR_LINK = re.compile(r"\[[^\n\]]+\]\(#[^\s)]*\)")
# CommonMark leaves these stars in place when Chinese punctuation touches them.
_LEFTOVER_BOLD = re.compile(rf"\*\*([^*\n]{{1,200}})\*\*(?=[{HAN}\w])|(?<=[{HAN}])\*\*([^*\n]{{1,200}})\*\*")
_LINE_TAG = re.compile(r"</?(?:br|p|li|div)\b", re.IGNORECASE)
# Any other tag, such as <your name>, is a placeholder that the author meant to be read.
_STYLE_TAG = re.compile(
    r"</?(?:a|b|i|u|s|ins|em|strong|span|font|sup|sub|small|big|mark|kbd|code|center|img|ul|ol|nobr)\b[^-_]",
    re.IGNORECASE,
)
_OPENING_TAG = re.compile(r"<(\w+)")
_CLOSING_TAG = re.compile(r"</\w+>")
_HIDDEN_ATTRIBUTE = re.compile(r"\shidden[\s=>]", re.IGNORECASE)
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_PROSE = re.compile(r"。|(?:[A-Za-z,]+ ){6}[a-z]+\.(?:\s|$)")
_HARD_BREAK = "\u2028"


def read(path: Path) -> Reading:
    return read_markdown(decode(path.read_bytes()))


def read_markdown(text: str) -> Reading:
    reading = Reading([])
    if front := _FRONT_MATTER.match(text):
        reading.title = _front_title(front[2])
        reading.removed.append(Removal(front[2].strip(), "front matter"))
        text = text[front.end() :]
    _Reader(reading).read(_UNSPACED_HEADING.sub(r"\1 ", text))
    return reading


def _front_title(front_matter: str) -> str | None:
    if not (found := _FRONT_TITLE.search(front_matter)):
        return None
    with suppress(yaml.YAMLError):
        if isinstance(title := yaml.load(found[1], yaml.BaseLoader), str):
            return title
    return found[1].strip() or None


@dataclass(slots=True)
class _List:
    printed: str = ""
    number: int = 0

    def marker(self, item: Token) -> str:
        """A list typed as 1. 1. 1. counts up, as it does on screen. Any other number stays as typed."""
        if not item.info:
            return BULLET
        self.number = self.number + 1 if item.info == self.printed else int(item.info)
        self.printed = item.info
        return f"{self.number}{item.markup}"


class _Reader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._links: dict[str, Any] = {}
        self._lists: list[_List] = []
        self._marker = ""

    def read(self, text: str) -> None:
        tokens = iter(_BLOCKS.parse(text, self._links))
        for token in tokens:
            _NESTING.check(token.level)
            self._follow_lists(token)
            self._read_block(token, tokens)
        for name, link in self._links.get("references", {}).items():
            self._remove(f"[{name}]: {link['href']} {link['title']}", "a link's target")

    def _follow_lists(self, token: Token) -> None:
        if token.type.endswith("_list_open"):
            self._lists.append(_List())
        elif token.type.endswith("_list_close"):
            self._lists.pop()
        elif token.type == "list_item_open":
            self._marker += f"{self._lists[-1].marker(token)} "
        elif token.type == "list_item_close" and self._marker:
            self._add_text("")

    def _read_block(self, token: Token, rest: Iterator[Token]) -> None:
        match token.type:
            case "heading_open":
                text = self._words(_HEADING_ANCHOR.sub("", next(rest).content))
                self._reading.blocks.append(
                    Heading(self._take_marker() + " ".join(text.splitlines()), int(token.tag[1]))
                )
            case "inline":
                self._read_paragraph(token.content)
            case "table_open":
                self._read_table(rest)
            case "html_block":
                self._read_html(token.content)
            case "code_block" if _PROSE.search(token.content[:2_000]):  # Prose that was merely indented.
                self._read_paragraph(token.content.strip())
            case "fence" | "code_block":
                self._remove(token.info, "the language of a code block")
                self._reading.blocks.append(Paragraph(token.content.strip("\n"), verbatim=True))

    def _read_paragraph(self, source: str) -> None:
        text = self._words(source)
        if self._lists and _ANCHOR_LINK.fullmatch(source):
            self._remove(self._take_marker() + text, "table of contents")
        elif not self._lists and _ALL_BOLD.fullmatch(source) and looks_like_heading(text):
            self._reading.blocks.append(Heading(text, BOLD_HEADING_LEVEL))
        else:
            for part in text.split(_HARD_BREAK):
                self._add_text(part)

    def _add_text(self, text: str) -> None:
        indent = "  " * (len(self._lists) - bool(self._marker))
        self._reading.blocks.append(Paragraph(indent + self._take_marker() + text, hard_wrapped="\n" in text))

    def _take_marker(self) -> str:
        marker, self._marker = self._marker, ""
        return marker

    def _read_table(self, tokens: Iterator[Token]) -> None:
        rows: list[list[str]] = []
        while (token := next(tokens)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(tidy(self._words(token.content).replace(_HARD_BREAK, "\n")))
        header, *body = map(tuple, rows)
        self._reading.blocks.append(Table(tuple(map(Row, body)), header if any(header) else None))

    def _read_html(self, source: str) -> None:
        for comment in _COMMENT.findall(source):
            self._remove(comment, "a comment")
        if markup := _COMMENT.sub("", source).strip():
            page = read_html(markup)
            self._reading.blocks += page.blocks
            self._reading.removed += page.removed

    def _words(self, source: str) -> str:
        if not _MARKUP.search(source):
            return source
        tokens = iter(_INLINE.parseInline(source, self._links)[0].children or [])
        closings = set(_CLOSING_TAG.findall(source))
        return "".join(self._token_words(token, tokens, closings) for token in tokens)

    def _token_words(self, token: Token, rest: Iterator[Token], closings: set[str]) -> str:
        match token.type:
            case "text":
                return _LEFTOVER_BOLD.sub(r"\1\2", token.content)
            case "softbreak" | "hardbreak":
                return "\n" if token.type == "softbreak" else _HARD_BREAK
            case "html_inline":
                return self._tag_words(token.content, rest, closings)
            case "image":
                self._remove(token.content, "an image")
            case "s_open":
                self._remove(_text_of(takewhile(lambda inner: inner.type != "s_close", rest)), "struck out")
            case _:
                return token.content
        return ""

    def _tag_words(self, tag: str, rest: Iterator[Token], closings: set[str]) -> str:
        """A tag that never closes encloses nothing."""
        opening = _OPENING_TAG.match(tag)
        closing = f"</{opening[1]}>" if opening else ""
        inside = takewhile(lambda inner: inner.content != closing, rest) if closing in closings else None
        if tag.startswith("<!--"):
            self._remove(tag.removeprefix("<!--").removesuffix("-->"), "a comment")
        elif inside and closing.lower() in ("</s>", "</del>", "</strike>"):
            self._remove(_text_of(inside), "struck out")
        elif inside and (HIDING_STYLE.search(tag) or _HIDDEN_ATTRIBUTE.search(tag)):
            self._remove(_text_of(inside), "hidden text")
        elif inside and closing.lower() == "</sup>":
            return raised(_text_of(inside))
        elif _LINE_TAG.match(tag):
            return _HARD_BREAK
        elif not _STYLE_TAG.match(tag):
            return tag
        return ""

    def _remove(self, text: str, reason: str) -> None:
        if text.strip():
            self._reading.removed.append(Removal(text.strip(), reason))


def _text_of(tokens: Iterator[Token]) -> str:
    return "".join(token.content for token in tokens if token.type != "html_inline")
