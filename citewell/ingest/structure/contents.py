"""Removes tables of contents, whose lines would otherwise pass for the headings that they point to."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from citewell.ingest.blocks import Removal
from citewell.ingest.readers.common import plain_text
from citewell.ingest.structure import cues
from citewell.ingest.structure.lines import Line

_DOTS = " .·…_-．。⋯"
_PAGE = re.compile(r"(?:(?<!\d)\d{1,4}|(?<=[ .…])(?:[ivx]{1,5}|[IVX]{1,5}))[ )）-]{0,2}$")
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_ENTRY = 400
_LONGEST_INTERRUPTION = 2
_FEWEST_ENTRIES = 3


def remove_contents(lines: list[Line]) -> tuple[list[Line], list[Removal]]:
    finder = _Finder(lines)
    kept, removed, place = [], [], 0
    while place < len(lines):
        end, found = finder.scan(place)
        if found:
            texts = (plain_text([line.table]) if line.table else line.text for line in lines[place:end])
            removed.append(Removal("\n".join(texts), "table of contents"))
        else:
            kept += lines[place:end]
        place = end
    return kept, removed


def _key(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def _split_page(text: str) -> tuple[str, str, str]:
    """The caption, the leader and the page number; the last two may be empty."""
    page = _PAGE.search(text, max(len(text) - 8, 0))
    before = text[: page.start()] if page else text
    caption = before.rstrip(_DOTS)
    return caption, before[len(caption) :], page[0] if page else ""


def _has_leader(text: str) -> bool:
    _, leader, page = _split_page(text)
    return bool(page) and (len(leader.replace(" ", "")) >= 4 or "…" in leader)


class _Finder:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines

    @cached_property
    def _last_places(self) -> dict[str, int]:
        short = ((place, line) for place, line in enumerate(self._lines) if len(line.text) <= _LONGEST_ENTRY)
        return {key: place for place, line in short for key in (_key(line.text), _key(line.words)) if key}

    def scan(self, start: int) -> tuple[int, bool]:
        """The end of the stretch that starts here, and whether it is a table of contents."""
        if cues.is_contents_title(self._lines[start].text):
            end = self._end_of_titled(start + 1)
            # The reader may have taken the entries out already.
            return end, end > start + 1 or any(line.level for line in self._lines[end : end + 1])
        end = start
        while end < len(self._lines) and _has_leader(self._lines[end].text):
            end += 1
        # A price list has leaders too, but its lines do not come back as headings.
        found = end - start >= _FEWEST_ENTRIES and 2 * sum(map(self._recurs, range(start, end))) >= end - start
        return max(end, start + 1), found

    def _end_of_titled(self, start: int) -> int:
        if start < len(self._lines) and (table := self._lines[start].table):
            return start + 1 if _pages_ascend([" ".join(row.cells).strip() for row in table.rows]) else start
        end, entries, seen = start, 0, set()
        for place in range(start, len(self._lines)):
            line = self._lines[place]
            key = _key(line.text)
            leader = _has_leader(line.text)
            if place - end > _LONGEST_INTERRUPTION or line.table or (not leader and key in seen):
                break
            if leader or self._recurs(place) or self._is_numbered_page(place):
                end, entries = place + 1, entries + 1
                seen |= {key, _key(_split_page(line.text)[0])} if line.words else set()
            elif cues.is_finished(line.text) or line.level:
                break
        return end if entries >= _FEWEST_ENTRIES - 1 else start

    def _recurs(self, place: int) -> bool:
        line = self._lines[place]
        if len(line.text) > _LONGEST_ENTRY or line.text.endswith(("。", "；")):
            return False
        texts = (line.text, line.words, _split_page(line.text)[0], _split_page(line.words)[0])
        return any(self._last_places.get(_key(text), 0) > place for text in texts)

    def _is_numbered_page(self, place: int) -> bool:
        """An entry whose heading was reworded still stands among others that end in page numbers."""
        return self._lines[place].level is None and _pages_ascend(
            [line.text for line in self._lines[place - 1 : place + 1]]
        )


def _pages_ascend(texts: Sequence[str]) -> bool:
    pages = [int(page) for text in texts if (page := _split_page(text)[2]).isdecimal()]
    return len(pages) >= max(2, 0.8 * len(texts)) and all(a <= b for a, b in pairwise(pages))
