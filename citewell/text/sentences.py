"""Finds sentences as offsets, so that whatever is cut from a text is verbatim."""

import re
from typing import NamedTuple

_CLOSERS = "”’」』）)\\]\"'"
_END = re.compile(rf"[。！？]+[{_CLOSERS}]*|[.!?][{_CLOSERS}]*(?=[ \t]+[^\sa-z])|\n")
_NO_END = re.compile(
    r"(?:(?:^|[\s(])(?:e\.g|i\.e|vs|no|nos|mr|mrs|ms|dr|st|art|sec|fig|approx|inc|ltd|[a-z](?:\.[a-z])*)"
    r"|^\s*\(?(?:\d{1,3}(?:\.\d{1,3})*|[ivx]{1,4}))\.$",
    re.IGNORECASE,
)
_LOOKBACK = 20


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def sentence_spans(text: str) -> list[Span]:
    """A line break always ends a sentence; the dot of an abbreviation or a list number never does."""
    spans, start = [], 0
    for stop in _END.finditer(text):
        if stop.group() == "." and _NO_END.search(text[max(start, stop.end() - _LOOKBACK) : stop.end()]):
            continue
        spans.append(_trimmed(text, start, stop.end()))
        start = stop.end()
    spans.append(_trimmed(text, start, len(text)))
    return [span for span in spans if span.start < span.end]


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return Span(end - len(piece.lstrip()), start + len(piece.rstrip()))
