"""Finds the title, and the headings that nothing marks but the way they are typed."""

import re
from collections.abc import Sequence

from citewell.ingest.readers.common import BOLD_HEADING_LEVEL
from citewell.ingest.structure import cues, sizes
from citewell.ingest.structure.labels import Rank
from citewell.ingest.structure.lines import Line, Seam
from citewell.text.folding import squash

COMPILED_TITLE_LEVEL = 0
CAPITALS_LEVEL = BOLD_HEADING_LEVEL + 1
LONE_LINE_LEVEL = BOLD_HEADING_LEVEL + 2

_LONGEST_HEADING = 40
_LONGEST_TITLE = 60
_COVER_LINES = 12
_CAPITALS = re.compile(r"[A-Z]{3}[A-Z ,&/()'’-]{1,70}\??|[A-Z]{1,2} [A-Z][A-Z ,&/()'’-]{3,70}\??")
_LONE_LINE = re.compile(r"[^\W\d_a-z][^\d:：=/\\<>{}\[\]()_.]{1,59}")
_NAMES_RULES = re.compile(
    r"(?:法|[办辦]法|[规規][定则則程章范範]|[条條]例|[细細准準通守][则則]|制度|章程|要[点點]|[学學][则則]|Policy|Rules|Regulations|Act|Bylaws)$"
)
_STOCK_HEADING = re.compile(
    r"introduction|overview|purpose|scope|summary|background|general|preface|foreword|abstract"
    r"|前言|引言|概述|目的|总则|简介|背景|摘要"
)


def demote_false_headings(lines: Sequence[Line]) -> None:
    """A heading never carries body text, and a warning sign or a lead-in belongs to the text around it."""
    for line in lines:
        if line.level is None:
            continue
        is_sentence = line.text.endswith(("。", "；")) or sizes.size(line.text) > _LONGEST_HEADING
        is_sign = cues.is_warning(line.text) and len(line.text) < 12
        stressed = (
            line.level >= BOLD_HEADING_LEVEL and not line.label and (is_sign or cues.has_answer_marker(line.text))
        )
        if is_sentence or stressed or not any(map(str.isalnum, line.text)):
            line.level = None


def take_title(lines: list[Line], declared: str | None) -> str | None:
    """The line that holds the title is taken out of `lines`, unless it also heads a section."""
    if declared:
        if len(lines) > 1 and not lines[0].opens and squash(lines[0].text) == squash(declared):
            del lines[0]
        return declared
    place = _title_place(lines)
    if place is None:
        return None
    line = lines[place]
    peers = [other for other in lines if other.level == line.level and other is not line and not other.label]
    if line.level is None or not peers or lines[place + 1] is peers[0]:
        del lines[place]
    return line.text


def _title_place(lines: Sequence[Line]) -> int | None:
    top = min((line.level for line in lines if line.level is not None), default=None)
    if len(lines) < 2 or lines[0].opens:
        return None
    if lines[0].is_plain and _is_title_line(lines[0].text) and top != 1:
        return 0
    for place, line in enumerate(lines[: min(_COVER_LINES, len(lines) - 1)]):
        if line.level is not None and line.level == top:
            alone = sum(other.level == top for other in lines) == 1
            is_title = not line.label and not _STOCK_HEADING.fullmatch(squash(line.text))
            if is_title and (place == 0 or alone) and (alone or top == 1 or lines[place + 1].level is not None):
                return place
            break
        if line.opens or line.text.endswith(("。", ".")):
            break
    return 0 if lines[0].is_plain and _is_title_line(lines[0].text) else None


def _is_title_line(text: str) -> bool:
    marked = cues.field_of(text) or cues.has_question_marker(text) or _STOCK_HEADING.fullmatch(squash(text[:40]))
    spoken = cues.is_finished(text.rstrip(")）")) or re.search("[。，]", text)
    return sizes.size(text) <= _LONGEST_TITLE and not spoken and not marked


def find_typed_headings(lines: Sequence[Line]) -> None:
    _find_compiled_titles(lines)
    for above, line, below in _with_neighbours(lines):
        shouting = any(other.is_plain and other.text.isupper() and len(other.text) > 50 for other in (above, below))
        if line.is_plain and _CAPITALS.fullmatch(line.text) and not shouting and _may_head(line, above):
            line.level = CAPITALS_LEVEL
    if sum(line.level is not None for line in lines) < 2:
        lone = [line for above, line, below in _with_neighbours(lines) if _is_lone_line(above, line, below)]
        for line in lone if len(lone) > 1 else []:
            line.level = LONE_LINE_LEVEL


def _with_neighbours(lines: Sequence[Line]) -> "zip[tuple[Line, Line, Line]]":
    return zip([Line("."), *lines], lines, lines[1:], strict=False)


def _may_head(line: Line, above: Line) -> bool:
    is_sign = cues.is_warning(line.text) and " " not in line.text
    return (
        not is_sign
        and len(line.text.split()) <= 10
        and (line.seam is not Seam.LINE_END or not cues.is_lead_in(above.text))
    )


def _is_lone_line(above: Line, line: Line, below: Line) -> bool:
    """A few words with no full stop, after one paragraph has ended and before another."""
    if not (line.is_plain and _LONE_LINE.fullmatch(line.text) and cues.is_caption(line.text)):
        return False
    if (
        cues.is_question(line.text)
        or cues.field_of(line.text)
        or cues.is_warning(line.text)
        or cues.is_lead_in(above.text)
    ):
        return False
    return (cues.is_finished(above.text) or line.seam is not Seam.LINE_END) and cues.is_finished(below.text)


def _find_compiled_titles(lines: Sequence[Line]) -> None:
    """Where articles start again from one, the name of the next set of rules stands a little above."""
    starts = [
        place
        for place, line in enumerate(lines)
        if line.opens and line.label and line.label.rank is Rank.ARTICLE and line.label.path == (1,)
    ]
    titles = [title for place in starts if (title := _rules_name(lines, place))]
    if len(starts) > 1 and (len(titles) > 1 or (titles and titles[0] is not lines[0])):
        for title in titles:
            title.level = COMPILED_TITLE_LEVEL if title.level is None else title.level


def _rules_name(lines: Sequence[Line], first_article: int) -> Line | None:
    for line in reversed(lines[max(first_article - 4 * _COVER_LINES, 0) : first_article]):
        if line.opens and line.label and not line.label.is_division:
            break
        if not line.opens and _NAMES_RULES.search(line.text[-20:]) and _is_title_line(line.text):
            return line
    return None
