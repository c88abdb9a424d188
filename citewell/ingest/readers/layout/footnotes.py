"""Moves each footnote to the end of the paragraph that refers to it, so that it stays with its clause."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from citewell.ingest.blocks import Block, Paragraph
from citewell.ingest.readers.common import raised
from citewell.ingest.readers.layout.geometry import Line, PageTable
from citewell.ingest.readers.layout.pieces import ends_sentence

_SMALLER = 0.93
_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|\d{1,3}(?= ?[^\d\s.,、)）])|[*†‡①-⑳]|\[\d{1,3}\]")
_FURTHEST_REFERENCE = 200


class Footnotes:
    def __init__(self, body_size: float) -> None:
        self._body_size = body_size
        # Each note, with the number of blocks that had been read when it was met.
        self._notes: list[tuple[Paragraph, int]] = []

    def start_in(self, column: Sequence[Line | PageTable]) -> int:
        """Where the small type at the foot of a column begins, if it holds notes or the rest of one."""
        start = len(column)
        while start and isinstance(line := column[start - 1], Line) and line.size < _SMALLER * self._body_size:
            start -= 1
        small = column[start:]
        if not (start and small and isinstance(column[start - 1], Line)):
            return len(column)
        set_off = small[0].top - column[start - 1].bottom > 0.5 * small[0].height
        goes_on = set_off and self._is_unfinished() and small[0].text[0].islower()
        return (
            start if goes_on or any(_MARK.match(row.text) for row in (small if set_off else small[:1])) else len(column)
        )

    def add(self, lines: Sequence[str], page: int, blocks_read: int) -> None:
        for index, line in enumerate(lines):
            mark = _MARK.match(line)
            unfinished = self._is_unfinished()
            if (mark and (index == 0 or not unfinished or not mark[0].isascii())) or not (index or unfinished):
                self._notes.append((Paragraph(line, page, hard_wrapped=True), blocks_read))
            else:
                note, met = self._notes[-1]
                self._notes[-1] = (replace(note, text=f"{note.text}\n{line}"), met)

    def placed_among(self, blocks: Sequence[Block]) -> list[Block]:
        after: defaultdict[int, list[Block]] = defaultdict(list)
        for note, met in self._notes:
            place = _reference(note, blocks, max(met, 1))
            while place + 1 < len(blocks) and _runs_into(blocks[place], blocks[place + 1]):
                place += 1
            after[place].append(note)
        return [block for place, own in enumerate(blocks) for block in (own, *after[place])]

    def _is_unfinished(self) -> bool:
        return bool(self._notes) and not ends_sentence(self._notes[-1][0].text)


def _reference(note: Paragraph, blocks: Sequence[Block], met: int) -> int:
    """The block that holds the note's mark; failing that, the last one above the note."""
    mark = _MARK.match(note.text)
    for place in range(met - 1, max(met - _FURTHEST_REFERENCE, -1), -1) if mark else ():
        block = blocks[place]
        if mark and isinstance(block, Paragraph) and block.page == note.page and raised(mark[0]) in block.text:
            return place
    return met - 1


def _runs_into(block: Block, following: Block) -> bool:
    if not (isinstance(block, Paragraph) and isinstance(following, Paragraph)):
        return False
    return not ends_sentence(block.text) and (block.page != following.page or following.text[0].islower())
