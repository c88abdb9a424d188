"""Corrects the headings that a format marks, and finds those that nothing marks but the way they are typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from citewell.ingest.readers.common import BOLD_HEADING_LEVEL, LONGEST_HEADING
from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import Rank
from citewell.ingest.structure.lines import Line, Seam
from citewell.ingest.structure.titles import is_title_like

COMPILED_TITLE_LEVEL = 0
_CAPITALS_LEVEL = BOLD_HEADING_LEVEL + 1
_LONE_LINE_LEVEL = BOLD_HEADING_LEVEL + 2
_HALF_A_LEVEL = 0.5

_LONGEST_PREAMBLE = 50
_CAPITAL_WORD = r"(?:[A-Z][A-Z'’-]+|A|I|&|\([A-Z][A-Z ]+\))"
_CAPITALS = re.compile(rf"(?=.{{4,80}}$){_CAPITAL_WORD}(?:(?:,? | ?/ ?|(?=\()){_CAPITAL_WORD}){{0,9}}\??")
_LONE_LINE = re.compile(r"[^\W\d_a-z][^\d:：=/\\<>{}\[\]()_.]{1,59}")


def settle_headings(lines: Sequence[Line]) -> None:
    for line in lines:
        if line.level is not None and _is_body_text(line, line.level):
            line.level = None
    _find_compiled_titles(lines)
    _find_capitals(lines)
    _find_lone_lines(lines)


def settle_levels(lines: Sequence[Line]) -> None:
    """Fonts and careless styles often give a heading and its subheadings the same level."""
    _sink_unnumbered(lines)
    for level, group in groupby(lines, key=lambda line: None if line.label else line.level):
        stacked = list(group)
        if level is None or len(stacked) < 2:
            continue
        *listed, _, last = stacked
        last.level = level + _HALF_A_LEVEL / 2
        for line in listed:  # Many headings in a row are a list in large type.
            line.level = None


def _is_body_text(heading: Line, level: float) -> bool:
    """A heading never carries a sentence, and a warning sign belongs to the text around it."""
    text = heading.text
    if text.endswith(("。", "；")) or sizes.size(text) > LONGEST_HEADING or not any(map(str.isalnum, text)):
        return True
    return level >= BOLD_HEADING_LEVEL and (cues.is_sign(text) or cues.has_answer_marker(text))


def _with_neighbours(lines: Sequence[Line]) -> Iterator[tuple[Line, Line, Line]]:
    yield from zip([Line("."), *lines], lines, lines[1:], strict=False)


def _find_capitals(lines: Sequence[Line]) -> None:
    for above, line, below in _with_neighbours(lines):
        if not (line.is_plain and _CAPITALS.fullmatch(line.text)) or cues.is_sign(line.text):
            continue
        # Commands, their output and disclaimers are in capitals too, but several lines at a time.
        amid_capitals = (line.seam is Seam.LINE_END and above.level is None and above.text.isupper()) or (
            below.is_plain and below.text.isupper() and not _CAPITALS.fullmatch(below.text) and len(below.text) > 20
        )
        if not amid_capitals and not (line.seam is Seam.LINE_END and cues.is_lead_in(above.text)):
            line.level = _CAPITALS_LEVEL


def _find_lone_lines(lines: Sequence[Line]) -> None:
    """The weakest sign, so it counts only where it recurs and the document has hardly any other headings."""
    if sum(line.level is not None for line in lines) < 3:
        lone = [line for above, line, below in _with_neighbours(lines) if _is_lone_line(above, line, below)]
        for line in lone if len(lone) > 1 else []:
            line.level = _LONE_LINE_LEVEL


def _is_lone_line(above: Line, line: Line, below: Line) -> bool:
    """A few words with no full stop, after one paragraph has ended and before another."""
    if not (line.is_plain and _LONE_LINE.fullmatch(line.text) and cues.is_caption(line.text)):
        return False
    if cues.is_question(line.text) or cues.field_of(line.text) or cues.is_sign(line.text):
        return False
    after_paragraph = cues.is_finished(above.text) or line.seam is not Seam.LINE_END
    before_paragraph = cues.is_finished(below.text) and not cues.field_of(below.text)
    return after_paragraph and before_paragraph and not cues.is_lead_in(above.text)


def _find_compiled_titles(lines: Sequence[Line]) -> None:
    """Where articles start again from one, the name of the next set of rules stands a little above."""
    starts = [
        place
        for place, line in enumerate(lines)
        if line.opens and line.label and line.label.rank is Rank.ARTICLE and line.label.path == (1,)
    ]
    for place in starts if len(starts) > 1 else []:
        title = _name_above(lines, place)
        if title and title.level is None:
            title.level = COMPILED_TITLE_LEVEL


def _name_above(lines: Sequence[Line], first_article: int) -> Line | None:
    for line in reversed(lines[max(first_article - _LONGEST_PREAMBLE, 0) : first_article]):
        if line.opens and line.label and not line.label.is_division:
            break
        if not line.opens and cues.names_document(line.text) and is_title_like(line.text):
            return line
    return None


def _sink_unnumbered(lines: Sequence[Line]) -> None:
    """If unnumbered headings come between "2 Setup" and "3 Use" at their level, all such are subheadings."""
    levels: dict[float, list[Line]] = {}
    for line in lines:
        if line.level is not None:
            levels.setdefault(line.level, []).append(line)
    for level, headings in levels.items():
        numbered = [(place, line.label) for place, line in enumerate(headings) if line.label and line.opens]
        gaps = [(start + 1, end, later.follows(label)) for (start, label), (end, later) in pairwise(numbered)]
        between = [line for start, end, in_turn in gaps if in_turn for line in headings[start:end]]
        for line in [*between, *headings[numbered[-1][0] + 1 :]] if between else []:
            line.level = level + _HALF_A_LEVEL
