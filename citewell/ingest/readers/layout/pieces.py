"""Strings characters together into pieces of lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from citewell.ingest.readers.common import raised
from citewell.ingest.readers.layout.geometry import Line, Text, had_to_wrap, side_by_side
from citewell.ingest.structure.labels import DOTTED, read_label
from citewell.ingest.structure.wrapping import rejoin

_LEADER = re.compile(r" ?\.{4,}")
_SENTENCE_END = re.compile(r"[.。!?！？][”’\"')）⁰¹²³⁴-⁹]*$")
# Gaps, in ems.
_WORD_GAP = 0.25
_CHINESE_WORD_GAP = 0.45
_PIECE_GAP = 0.75


def pieces_of(characters: Iterable[Text]) -> list[Text]:
    """Characters come in the order in which they were drawn; one that follows a space starts with that space."""
    runs: list[list[Text]] = []
    for character in characters:
        if runs and _follows(runs[-1][-1], character):
            runs[-1].append(character)
        else:
            runs.append([character])
    return [_piece(run) for run in runs]


def _follows(before: Text, character: Text) -> bool:
    em = max(before.size, character.size)
    return (
        character.left > before.left - 0.3 * em
        and character.left - before.right < _PIECE_GAP * em
        and (character.top == before.top or side_by_side(before, character))
    )


def _piece(run: list[Text]) -> Text:
    main = sorted(run, key=lambda character: character.size)[len(run) * 2 // 3]
    parts, before = [], run[0]
    for character in run:
        text = character.text.lstrip()
        if character.size < 0.9 * main.size and character.bottom < main.bottom - 0.25 * main.size:
            text = raised(text)
        parts.append(f" {text}" if _is_spaced(before, character) else text)
        before = character
    bold = main.bold and all(character.bold for character in run if character.text[-1].isalpha())
    right = max(character.right for character in run[-2:])
    return Text(run[0].left, main.top, right, main.bottom, "".join(parts).strip(), main.size, bold)


def _is_spaced(before: Text, character: Text) -> bool:
    gap = (character.left - before.right) / character.size
    if character.text[0] == " ":
        return True
    # Justified Chinese spreads its characters, and those gaps are no spaces.
    return gap > _WORD_GAP and (gap > _CHINESE_WORD_GAP or not (is_wide(before.text[-1]) or is_wide(character.text[0])))


def is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def cell_text(lines: Sequence[Line], width: float) -> str:
    """Undoes the wraps that a narrow cell forced, and keeps the line breaks that its author typed."""
    text = lines[0].text if lines else ""
    for line, following in pairwise(lines):
        text = rejoin(text, following.text) if wraps_in_cell(line, following, width) else f"{text}\n{following.text}"
    return _LEADER.sub("", text)


def wraps_in_cell(line: Line, following: Line, width: float) -> bool:
    room = width - line.width - line.size
    return had_to_wrap(line, following, room) and not (opens_item(following.text) or _LEADER.search(line.text))


def opens_item(text: str) -> bool:
    """A number such as 2.5 or 30 at the start of a line is as likely a quantity, and does not count."""
    label = read_label(text)
    if label is None or label.style == DOTTED or len(text) <= len(label.printed) + 1:
        return False
    return not label.printed.isdecimal() or text[len(label.printed)] in ".．"


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-8:]) is not None
